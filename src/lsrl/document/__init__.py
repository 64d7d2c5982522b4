"""Reports as plain data, and the one number formatter."""
