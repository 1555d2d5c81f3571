"""Cloud, masks, and whether a model suits some imagery."""
