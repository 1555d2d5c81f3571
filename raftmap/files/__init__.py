"""Paths, text, tables and pictures on disk, and safe outputs."""
