"""What comes from outside: lists and the shop, messages that are there already, and undoing."""
