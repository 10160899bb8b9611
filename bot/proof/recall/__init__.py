"""Finding who was told a value that proved wrong, and putting it right."""
