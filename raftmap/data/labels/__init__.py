"""Reading labels in the forms that users bring."""
