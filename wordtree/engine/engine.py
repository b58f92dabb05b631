"""The engine in the game's terms: words and positions in; verdicts, totals and trees out."""

from wordtree.engine.questions.entries import Entries
from wordtree.engine.questions.estimates import Estimates
from wordtree.engine.questions.losses import Losses
from wordtree.engine.questions.risks import Risks
from wordtree.engine.questions.totals import Totals


class Engine(Totals, Losses, Entries, Risks, Estimates):
    """The questions of one game. They share a memo, so each makes the next faster.

    A question takes all the cores that it can use. Asked as part of a job of `each`, `submit` or
    `within`, it keeps to that job's core.
    """
