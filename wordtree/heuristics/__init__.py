"""Ways to play that are not the optimum: rules of thumb, and the lowest score."""
