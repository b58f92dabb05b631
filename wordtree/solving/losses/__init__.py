"""What to tell a player when a win cannot be forced: why not, and how to lose the least."""
