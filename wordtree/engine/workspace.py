"""All the memory that a search uses, allocated before it starts."""

import math
import mmap
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtree.engine.board.lexicon import Spelling, bitsets, make_lexicon
from wordtree.engine.board.matrix import label_count, padded
from wordtree.engine.board.memo import SET_BYTES, SET_CHUNKS
from wordtree.engine.board.state import (
    RARE,
    Core,
    CoreStore,
    Frame,
    Neighbours,
    RawPosition,
    Table,
    Worker,
)
from wordtree.engine.runtime.machine import LANES
from wordtree.engine.runtime.structs import slot_count
from wordtree.engine.totals.neighbours import GROUP_SIZE, GROUPS
from wordtree.engine.totals.shortlist import GRADES
from wordtree.engine.tuning import Tuning
from wordtree.engine.verdict.learning import LIST_LENGTH, LISTS_PER_ANSWER

UNLIMITED = 1 << 62  # Nodes.

_EAGER_BYTES = 256 << 20
_FRAMES_PER_GUESS = 4  # A position, its copy on the root table, a trap, and the witnesses.


def _zeros(*shape: int, dtype: Any = np.int64) -> NDArray[Any]:
    """Zeros that start on a cache line. The system lends the memory only when it is first used."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + LANES, np.uint8)
    start = -memory.ctypes.data % LANES
    return memory[start : start + size].view(dtype).reshape(shape)


def _sparse_zeros(*shape: int, dtype: Any = np.int64) -> NDArray[Any]:
    """Zeros of which few are ever used. NumPy would have the system lend 2 MB at a time."""
    count = math.prod(shape)
    memory = mmap.mmap(-1, count * np.dtype(dtype).itemsize + 1)
    return np.frombuffer(memory, dtype, count).reshape(shape)


def _memo(size: int) -> NDArray[Any]:
    """A small memo is soon used all over, and is fastest if taken at once, in large pages."""
    shape = max(1, size // SET_BYTES), SET_CHUNKS
    if size > _EAGER_BYTES:
        return _sparse_zeros(*shape)
    memo = _zeros(*shape)
    memo.fill(0)
    return memo


class Workspace:
    """What the threads of one game share. The root table's labels are left to `fill_root`."""

    def __init__(
        self,
        words: Sequence[str],
        answer_count: int,
        demand_sets: int,
        max_guesses: int,
        memo_bytes: int,
        tuning: Tuning,
    ) -> None:
        """`demand_sets` is 0 for normal mode, 1 for hard and 2 for ultra."""
        spelling, self.tuning = Spelling(words), tuning
        self.answer_count, self.word_count = answer_count, len(words)
        self.label_count = label_count(spelling.length)
        self.most_buckets: int = min(3**spelling.length, answer_count)
        stride = padded.py_func(len(words))  # type: ignore[attr-defined]
        self.column_chunks = (stride + 511) // 512 * 8 + 8
        self.lexicon = make_lexicon(spelling, answer_count, stride)
        self.width = self.lexicon.feature_bits.shape[1]
        self.demand_chunks = demand_sets * self.width
        self.having = _zeros(len(self.lexicon.weights), self.column_chunks)
        self.having[:] = bitsets(self.lexicon.weights, self.column_chunks)
        self.labels = _zeros(answer_count, stride, dtype=np.uint8)
        self.memo = _memo(memo_bytes)
        self.stop = _zeros(1)
        # A guess that splits a position rules out an answer and settles a feature. Other guesses
        # are played only on witnesses, and with more guesses than that left there are none.
        self.depth = min(max_guesses, answer_count, spelling.feature_count + 1)

    def new_position(self) -> RawPosition:
        """A position to search from, with a worker of its own."""
        answers, features = self.answer_count, len(self.lexicon.weights)
        labels, tuning = self.label_count, self.tuning
        worker = Worker(
            lexicon=self.lexicon,
            memo=self.memo,
            stop=self.stop,
            root=self._root_table(),
            cores=self._core_store(),
            core=self._core(),
            node_limit=UNLIMITED,
            has_rare=self.most_buckets >= RARE,
            pairwise_size=tuning.pairwise_size,
            neighbour_size=tuning.neighbour_size,
            shortlist_work=tuning.shortlist_work,
            shortlist_size=tuning.shortlist_size,
            label_of=_zeros(answers, dtype=np.uint16),
            stamps=_zeros(labels),
            counts=_zeros(labels),
            seen_labels=_zeros(labels),
            labels_by_size=_zeros(labels),
            next_place=_zeros(labels),
            last_with_label=_zeros(labels),
            unknown_buckets=_zeros(labels),
            earlier_labels=_zeros(256 * LANES, dtype=np.uint8),
            members=_zeros((answers + 63) // 64),
            legal=_zeros(self.column_chunks),
            rule=_zeros(2 * self.width),
            having_rows=_zeros(3 * features + 1),
            patterns=_zeros(answers, LANES, dtype=np.uint16),
            label_sizes=_zeros(labels, LANES, dtype=np.uint8),
            new_labels=_zeros(labels, LANES, dtype=np.uint8),
            feature_weights=_zeros(features),
            weighed_columns=_zeros(self.word_count),
            place_of_weight=_zeros(self.lexicon.features.shape[1] * GRADES),
            ordered_columns=_zeros(self.word_count),
            source_columns=_zeros(self.word_count),
            rivals=_zeros(self.column_chunks),
            family_counts=_zeros(self.lexicon.families.size, dtype=np.uint32),
        )
        frame = Frame()
        for _ in range(_FRAMES_PER_GUESS * (self.depth + 1)):
            frame = self._frame(worker, frame)
        return self._position(worker, frame)

    def _position(self, worker: Worker, frame: Frame) -> RawPosition:
        return RawPosition(table=worker.root, frame=frame, demands=_zeros(self.demand_chunks))

    def _frame(self, worker: Worker, deeper: Frame) -> Frame:
        answers = self.answer_count
        return Frame(
            worker=worker,
            deeper=deeper,
            buckets=_zeros(self.most_buckets, slot_count(RawPosition)),
            bucket_answers=_zeros(2 * answers, dtype=np.uint32),
            bucket_demands=_zeros(self.most_buckets, self.demand_chunks),
            part=self._position(worker, deeper),
            part_answers=_zeros(answers + 1, dtype=np.uint32),
            live=_zeros(self.column_chunks),
            at_most=_zeros(self.labels.shape[1], dtype=np.uint8),
            candidates=_zeros(max(self.word_count, self.lexicon.families.size)),
            held=_zeros(self.tuning.held_cores),
            held_rules=_zeros(self.tuning.held_cores, 2 * self.width),
            witnesses=_zeros((answers + 63) // 64),
        )

    def _core(self) -> Core:
        answers = _zeros(self.answer_count, dtype=np.uint32)
        return Core(answers=answers, demands=_zeros(self.demand_chunks))

    def _core_store(self) -> CoreStore:
        kept = self.tuning.kept_cores
        return CoreStore(
            answers=_sparse_zeros(kept, self.tuning.largest_core, dtype=np.uint32),
            sizes=_zeros(kept),
            guesses_left=_zeros(kept),
            demands=_sparse_zeros(kept, self.demand_chunks),
            listed=_zeros(self.answer_count * LISTS_PER_ANSWER),
            lists=_sparse_zeros(self.answer_count * LISTS_PER_ANSWER, 3 * LIST_LENGTH),
        )

    def _neighbours(self) -> Neighbours:
        return Neighbours(
            counts=_zeros(GROUPS),
            demand_keys=_zeros(GROUPS, 2),
            most_buckets=_zeros(GROUPS, GROUP_SIZE),
            members=_sparse_zeros(GROUPS * GROUP_SIZE * ((self.answer_count + 63) // 64)),
        )

    def _root_table(self) -> Table:
        spare = Table()
        for size in reversed(self.tuning.shortlist_bytes):
            spare = Table(
                words=_zeros(self.word_count, dtype=np.uint32),
                having=_zeros(*self.having.shape),
                telling=_zeros(self.width),
                neighbours=self._neighbours(),
                room=_zeros(min(size, self.labels.size), dtype=np.uint8),
                spare=spare,
            )
        return Table(
            rows=self.answer_count,
            columns=self.word_count,
            scanned=self.word_count,
            labels=self.labels,
            words=np.arange(self.word_count, dtype=np.uint32),
            having=self.having,
            telling=np.full(self.width, -1, np.int64),
            neighbours=self._neighbours(),
            spare=spare,
        )
