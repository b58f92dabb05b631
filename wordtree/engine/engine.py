"""The engine in the game's terms: words and positions in; verdicts, totals and trees out."""

from collections.abc import Callable
from typing import Literal

from wordtree.engine.board.state import EVERY_GUESS
from wordtree.engine.questions.entries import Entries
from wordtree.engine.questions.estimates import Estimates
from wordtree.engine.questions.losses import Losses
from wordtree.engine.questions.risks import Risks
from wordtree.engine.questions.totals import Totals
from wordtree.engine.runtime.jit import make_ready
from wordtree.engine.tasks.entries import perform_entries
from wordtree.engine.tasks.estimates import measure_buckets, rate_guesses
from wordtree.engine.tasks.losses import perform_losses
from wordtree.engine.tasks.pairs import total_pairs, weigh_pairs
from wordtree.engine.tasks.risks import perform_risk

Subject = Literal["estimates", "losses", "pairs", "sheets"]

_ENTRIES: dict[Subject, list[Callable[..., object]]] = {
    "estimates": [measure_buckets, rate_guesses],
    "losses": [perform_losses],
    "pairs": [total_pairs, weigh_pairs],
    "sheets": [perform_entries, perform_risk, measure_buckets, rate_guesses],
}


class Engine(Totals, Losses, Entries, Risks, Estimates):
    """The questions of one game. They share a memo, so each makes the next faster.

    A question takes all the cores that it can use. Asked as part of a job of `each`, `submit` or
    `within`, it keeps to that job's core.
    """

    EVERY_GUESS = EVERY_GUESS  # The width at which a beam search is exact.

    def prepare(self, subject: Subject) -> None:
        """Load or compile what a subject's questions need, so that no time limit has to pay for it.

        Verdicts and totals are ready from the start. The rest would be compiled at first use.
        """
        for entry in _ENTRIES[subject]:
            make_ready(entry)
