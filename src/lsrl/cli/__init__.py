"""The lsrl command."""
