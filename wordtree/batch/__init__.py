"""Every opener of a game, overnight."""
