"""One function for each topic, from a `Draw` to a `Question`."""
