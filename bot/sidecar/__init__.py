"""Rasa: its environment, its model, its process and the actions that it calls."""
