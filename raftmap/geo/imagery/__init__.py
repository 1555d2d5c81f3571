"""Reading imagery, and telling which of it was observed."""
