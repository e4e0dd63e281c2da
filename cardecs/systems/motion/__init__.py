"""How cards, chips and boxes get to where they rest."""
