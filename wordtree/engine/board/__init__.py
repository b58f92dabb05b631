"""What every search stands on: patterns, buckets, legal guesses and the memo."""
