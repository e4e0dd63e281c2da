"""One person playing: advice, saves and settings round a Table. No Panda3D."""
