"""Training DeepLab v3+."""
