"""Shop exports and price lists, to prices."""
