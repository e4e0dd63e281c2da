"""What keeps the stage in step with the rules, and makes the actions that no hand does."""
