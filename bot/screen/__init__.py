"""The safety screen: what needs a person, whatever else the message asks."""
