"""Imagery as it is delivered: products of many files, and files on a server."""
