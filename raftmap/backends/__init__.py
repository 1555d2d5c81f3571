"""The libraries that run networks, and the hardware that they run on."""
