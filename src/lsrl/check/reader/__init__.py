"""One reader of sentences: from a student's text to what it says about the two variables."""
