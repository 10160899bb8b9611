"""Training: recipes, their data, batches, losses, the loop and its checkpoints."""
