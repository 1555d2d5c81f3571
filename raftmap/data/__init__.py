"""Labels, splits and records."""
