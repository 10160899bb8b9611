"""The commands that bring knowledge in, and take it out."""
