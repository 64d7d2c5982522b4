"""The page, served locally or built as a static folder."""
