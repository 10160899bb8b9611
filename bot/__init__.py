"""The assistant: its dialogue, its edges to Rasa, Meta and Slack, and its command line."""
