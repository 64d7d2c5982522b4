"""A line known from rounded numbers: what follows from them, and whether they agree."""
