"""The search, compiled by Numba. `docs/architecture.md` is the map."""
