"""Running models: tiling, engines and mosaic runs."""
