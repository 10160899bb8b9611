"""Exports to messages, messages to exchanges, exchanges to passages."""
