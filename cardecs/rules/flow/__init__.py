"""A game's order of play as one value: its steps, its questions, and what runs them."""
