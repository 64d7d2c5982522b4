"""The page as a static folder, which runs lsrl in the browser on Pyodide."""
