"""Programs that sit at a table: the Python SDK, the command line and the web page."""
