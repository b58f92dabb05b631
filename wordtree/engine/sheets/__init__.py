"""The fewest entries that a position needs."""
