"""The searches for a sheet: the fewest entries that never lose, and the least risk."""
