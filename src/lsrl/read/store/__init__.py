"""A table in memory: its columns of cells, however they are kept."""
