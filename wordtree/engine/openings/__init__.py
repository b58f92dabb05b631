"""Openings of two words, in normal mode."""
