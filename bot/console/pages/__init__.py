"""HTML for the console and its reports. A report's file has no script and loads nothing."""
