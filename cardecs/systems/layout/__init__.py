"""Where each card rests, and what the camera frames."""
