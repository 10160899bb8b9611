"""What `serve` does to customers' messages while everything around it fails."""
