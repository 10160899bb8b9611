"""What runs a reader's model: ONNX Runtime or PyTorch."""
