"""A user's word lists, weights and past answers, in the forms that people really have."""

from wordtree.formats.lists.figures import read_answers, read_past, read_weights
from wordtree.formats.lists.words import read_list

__all__ = ["read_answers", "read_list", "read_past", "read_weights"]
