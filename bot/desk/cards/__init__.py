"""What waits for an agent, and what she can do with it."""
