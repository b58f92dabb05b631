"""Help for a player: advice on a position, the review of a game, and sheets."""
