"""What runs a network on a window of pixels."""
