"""From an intent to a decision, through Rasa's rules."""
