"""The networks in PyTorch, their tensors and their weights."""
