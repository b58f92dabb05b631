"""Other programs' trees."""
