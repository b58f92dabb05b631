"""The search for the best openings."""
