"""Finding, giving out and erasing customers' words."""
