"""The commands that set up and run the desk."""
