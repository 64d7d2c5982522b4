"""Least squares, computed quickly or exactly."""
