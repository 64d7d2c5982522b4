"""From the bytes of a file to its rows, its header and its columns of cells."""
