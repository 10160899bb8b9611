"""The store, and the way from a question to a fact or the reason that there is none."""
