"""Measurements beside another solver, and checks against published tables."""
