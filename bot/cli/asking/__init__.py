"""The commands that try the bot, and send nothing."""
