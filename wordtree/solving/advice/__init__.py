"""Advice during a game, and the review of a finished one."""
