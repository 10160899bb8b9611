"""BertNet, the extractive reader, and its training. It knows nothing of brands' stores."""
