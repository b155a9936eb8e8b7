"""An evaluation as a table, and as a web page."""
