"""Text, files and arrays, turned into numbers."""
