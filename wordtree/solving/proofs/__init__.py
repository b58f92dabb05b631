"""Writing out what a search has found as a proof that the verifier can check."""
