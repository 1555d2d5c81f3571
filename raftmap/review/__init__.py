"""`review`: a local page for labelling a sample blind."""
