"""A declarative ECS framework for card games."""
