"""Files that hold trees."""
