"""Documents, laid out for a medium. A renderer escapes and arranges; it never words."""
