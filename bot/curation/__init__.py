"""Changing what the bot knows, as the commands, the console and Slack all do."""
