"""Numbers only: nothing here is rounded or worded."""
