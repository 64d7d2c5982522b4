"""Marking a whole class: its file in, a gradebook and a summary out."""
