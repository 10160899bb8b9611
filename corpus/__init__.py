"""The labelled inboxes that the models learn from. It also runs in Rasa's Python 3.10."""
