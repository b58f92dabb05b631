"""A user's word lists, weights and past answers, in the forms that people really have."""

from wordtree.formats.lists.past import read_past
from wordtree.formats.lists.weights import read_answers, read_weights
from wordtree.formats.lists.words import read_list

__all__ = ["read_answers", "read_list", "read_past", "read_weights"]
