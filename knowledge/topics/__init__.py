"""One module for each topic. `registry` finds them."""
