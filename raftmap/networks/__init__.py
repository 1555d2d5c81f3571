"""Keras networks, their weights and their exported forms."""
