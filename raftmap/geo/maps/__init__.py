"""Reading and writing rasters of classes, and finding their objects."""
