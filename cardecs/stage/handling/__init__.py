"""From a pixel or a key to the card, pile or command that it means."""
