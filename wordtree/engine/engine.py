"""The engine in the game's terms: words and positions in; verdicts, totals and trees out."""

from typing import Literal

from wordtree.engine.board.state import EVERY_GUESS
from wordtree.engine.questions.entries import EntryQuestions
from wordtree.engine.questions.estimates import EstimateQuestions
from wordtree.engine.questions.losses import LossQuestions
from wordtree.engine.questions.risks import RiskQuestions
from wordtree.engine.questions.totals import TotalQuestions
from wordtree.engine.runtime.jit import make_ready

Subject = Literal["estimates", "losses", "pairs", "sheets"]


class Engine(TotalQuestions, LossQuestions, EntryQuestions, RiskQuestions, EstimateQuestions):
    """The questions of one game. They share a memo, so each makes the next faster.

    A question takes all the cores that it can use. Asked as part of a job of `each`, `submit` or
    `within`, it keeps to that job's core.
    """

    EVERY_GUESS = EVERY_GUESS  # The width at which a beam search is exact.

    def prepare(self, subject: Subject) -> None:
        """Load or compile what a subject's questions need, so that no time limit has to pay for it.

        Verdicts and totals are ready from the start. The rest would be compiled at first use.
        """
        make_ready(subject)
        if subject == "sheets":
            make_ready("estimates")  # A sheet's openers are tried in the order of those.
