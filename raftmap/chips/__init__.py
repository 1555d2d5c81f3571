"""Cutting a mosaic into chips for labelling."""
