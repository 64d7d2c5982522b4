"""The verdict on a residual plot, and the points that stand out."""
