"""The least total of a position, and the tree that has it."""
