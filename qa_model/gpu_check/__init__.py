"""Checking and timing the GPU path on seeded weights: `python -m qa_model.gpu_check`."""
