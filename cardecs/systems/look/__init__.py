"""What is printed on each card, and how it bends."""
