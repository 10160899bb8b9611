"""From a customer's messages to a reply or a card, and from replies to history."""
