"""Prepared datasets as they are stored."""
