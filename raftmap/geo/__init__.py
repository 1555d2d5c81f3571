"""Windows, raster and vector files, and ground area."""
