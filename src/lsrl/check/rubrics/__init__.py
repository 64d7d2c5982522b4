"""The rubrics: for each kind of answer, a table of rules over what the reader finds."""
