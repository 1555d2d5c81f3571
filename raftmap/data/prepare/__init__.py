"""From labels to a dataset with a validation split."""
