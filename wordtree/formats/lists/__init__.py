"""A user's lists, weights and past answers. `docs/lists.md` states how they are read."""
