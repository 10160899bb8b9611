"""Reading the brand's shop, and keeping up with it."""
