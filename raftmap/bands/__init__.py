"""What the bands of imagery mean, and making one kind of imagery look like another."""
