"""The Slack edge: cards, their buttons, and Bolt over Socket Mode."""
