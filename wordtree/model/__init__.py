"""The game and its strategies, in plain Python."""
