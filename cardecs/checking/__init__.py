"""The conformance check: what must hold of any game, tried on seeded random play."""
