"""Whole mosaics to maps, on one machine or many."""
