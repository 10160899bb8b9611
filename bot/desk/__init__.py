"""The path from a stored event to a reply or a draft. Nothing here imports Meta or Slack."""
