"""The questions that a `Solver` answers."""
