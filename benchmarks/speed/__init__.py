"""Speed and scale, as ratios within one run."""
