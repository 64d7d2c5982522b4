"""From a column of cells to numbers, with every choice on the way recorded."""
