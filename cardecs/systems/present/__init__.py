"""What is written to the scene graph."""
