"""The searches for sheets: the smallest that never loses, and the safest of a chosen size."""
