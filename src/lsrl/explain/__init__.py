"""Results, worded and drawn as documents."""
