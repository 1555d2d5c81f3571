"""From maps to figures. Nothing here loads TensorFlow."""
