"""The dialogs that open over a table."""
