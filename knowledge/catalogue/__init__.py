"""An account's products, with all their names and variants."""
