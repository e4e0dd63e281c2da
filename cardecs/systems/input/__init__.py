"""What the pointer and the keys do."""
