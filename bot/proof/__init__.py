"""What shows that the bot is right: the replay, earned autonomy, recall and reports."""
