"""Tests and intervals for the slope, in words and plots."""
