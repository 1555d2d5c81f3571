"""Samples, references and error-adjusted hectares."""
