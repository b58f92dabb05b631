"""Every opener of a game, in one run that can be resumed."""
