"""Calculations as a student writes them."""
