"""A student's written answer, read and held against a rubric."""
