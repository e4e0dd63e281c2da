"""What runs for a game's author: their own systems, the inspector, and their errors."""
