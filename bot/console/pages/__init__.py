"""HTML for the console and the replay's report. It has no scripts and loads nothing."""
