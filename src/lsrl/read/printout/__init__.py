"""Other programs' regression output, read by its labels and checked by its arithmetic."""

from lsrl.read.printout.reader import read_printout

__all__ = ["read_printout"]
