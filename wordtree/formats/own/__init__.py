"""The JSON files that wordtree writes: trees, sheets and proofs."""
