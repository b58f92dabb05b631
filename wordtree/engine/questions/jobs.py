"""The engine's threads and memory, and how a question or a longer job gets to use them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, TypeVarTuple

import numpy as np

from wordtree.engine.board.buckets import prepare
from wordtree.engine.board.matrix import fill_root
from wordtree.engine.board.state import RARE, RawPosition
from wordtree.engine.numbering import Numbering
from wordtree.engine.runtime.jit import make_ready
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.runtime.threads import Crew
from wordtree.engine.tuning import Tuning
from wordtree.engine.workspace import UNLIMITED, Workspace
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.proof import Lemma

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Setup(NamedTuple):
    """A position, and how a task is to see it."""

    at: Position | Lemma
    weighted: bool = False  # Otherwise every word weighs 1.
    free_play: bool = False  # It then includes the words that only the player may pick.
    idle: int = 0  # So many guesses may rule out no word, as those of an opening may.
    width: int = 0  # That of a beam search.


class Jobs(Crew[RawPosition]):
    """The threads of one game. Each has a position of its own, from which it searches."""

    def __init__(self, game: Game, threads: int, memo_bytes: int, tuning: Tuning | None = None):
        self.game, self.threads = game, threads
        make_ready("search", threads)
        self._numbering = numbering = Numbering(game)
        self._workspace = workspace = Workspace(numbering, memo_bytes, tuning or Tuning())
        self._most_buckets = workspace.most_buckets
        super().__init__((workspace.new_position() for _ in range(threads)), workspace.stop)
        try:
            self._ask_all(Setup(start_of(game)), fill_root, self._new_turns())
        except BaseException:
            self.close(wait=False)
            raise
        if (highest := int(workspace.labels.max())) != RARE:
            self._most_buckets = highest + 1
        for own in self._owns:
            own.frame.worker.most_buckets = self._most_buckets

    def close(self, wait: bool = True) -> None:
        """Stop every search. Once they have stopped, the memory is given back."""
        super().close(wait)
        if wait:
            vars(self).pop("_workspace", None)

    def within(self, effort: int | None, job: Callable[[], T]) -> T:
        """Do a job, but raise StoppedError if it takes more nodes than this."""

        def limited(own: RawPosition) -> T:
            worker = own.frame.worker
            before = worker.node_limit
            worker.node_limit = min(before, worker.nodes + (effort or UNLIMITED))
            try:
                return job()
            finally:
                worker.node_limit = before

        return self._alone(limited)

    @property
    def nodes(self) -> int:
        """Return the guesses tried so far."""
        return sum(own.frame.worker.nodes for own in self._owns)

    def _ask(
        self, setup: Setup, task: Callable[[RawPosition, *Arguments], T], *arguments: *Arguments
    ) -> T:
        """Do a task on one thread, and return its result."""
        return self._alone(lambda own: task(self._placed(own, setup), *arguments))

    def _ask_all(
        self, setup: Setup, task: Callable[[RawPosition, *Arguments], T], *arguments: *Arguments
    ) -> T | None:
        """Do a task on every thread. The first result that is not None ends it, and is returned."""
        return self.share(lambda own: task(self._placed(own, setup), *arguments))

    def _placed(self, own: RawPosition, setup: Setup) -> RawPosition:
        """Set up a thread's own position, and return it ready to search."""
        at = setup.at
        others = at.others if setup.free_play and isinstance(at, Position) else ()
        own.rows = rows = self._numbering.rows(at.answers, others)
        # A position never needs more guesses than it has words, apart from the idle ones.
        own.guesses_left = min(at.guesses_left, len(rows) + 1 + setup.idle)
        own.demands, own.width = self._numbering.demands(at), setup.width
        prepare(own, setup.weighted)
        return own

    def _new_turns(self) -> Ints:
        """Return an empty bitset, in which threads can claim any guess or bucket of a task."""
        return np.zeros(self._workspace.column_chunks + 2 * self._most_buckets // 64, np.int64)

    def _new_results(self) -> Ints:
        """Return a zero for each guess."""
        return np.zeros(len(self._numbering.words), np.int64)
