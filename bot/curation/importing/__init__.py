"""Importing a file or recent threads, for the command line and the console."""
