"""All the memory that a search uses, allocated before it starts."""

import math
import mmap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtree.engine.board.dense import slot_count_for
from wordtree.engine.board.lexicon import bitsets, pattern_count
from wordtree.engine.board.matrix import label_count, padded
from wordtree.engine.board.memo import SET_BYTES, SET_CHUNKS
from wordtree.engine.board.state import (
    RARE,
    Core,
    CoreStore,
    DenseNumbers,
    Frame,
    Lexicon,
    RawPosition,
    Table,
    Worker,
)
from wordtree.engine.numbering import Numbering
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.instructions import LANES
from wordtree.engine.runtime.structs import IntRows, slot_count
from wordtree.engine.totals.neighbours import GROUPS
from wordtree.engine.totals.shortlist import DIGITS, HASHES
from wordtree.engine.tuning import Tuning
from wordtree.engine.verdict.learning import LIST_LENGTH, LISTS_PER_ROW

UNLIMITED = 1 << 62  # Nodes.

_KEY_SEED = 0
_EAGER_BYTES = 256 << 20  # So much of the memo is taken at once, and not in the first search.
_FRAMES_PER_GUESS = 4  # A position, its copy on the root table, a trap, and the witnesses.


def _zeros(*shape: int, dtype: Any = np.int64) -> NDArray[Any]:
    """Return zeros that start on a cache line. The system lends the memory at its first use."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + LANES, np.uint8)
    start = -memory.ctypes.data % LANES
    return memory[start : start + size].view(dtype).reshape(shape)


def _sparse_zeros(*shape: int, dtype: Any = np.int64) -> NDArray[Any]:
    """Return zeros of which few are ever used. NumPy would take 2 MB of memory at a time."""
    count = math.prod(shape)
    memory = mmap.mmap(-1, count * np.dtype(dtype).itemsize + 1)
    return np.frombuffer(memory, dtype, count).reshape(shape)


def _memo(size: int, is_dense: bool) -> NDArray[Any]:
    """Return an empty memo. One that is soon used all over is fastest in large pages."""
    shape = max(1, size // SET_BYTES), SET_CHUNKS
    if not is_dense:
        return _sparse_zeros(*shape)
    memo = _zeros(*shape)
    memo[: _EAGER_BYTES // SET_BYTES] = 0
    return memo


class Workspace:
    """What the threads of one game share. The root table's labels are left to `fill_root`."""

    def __init__(self, numbering: Numbering, memo_bytes: int, tuning: Tuning) -> None:
        game, spelling, words = numbering.game, numbering.spelling, numbering.words
        self.numbering, self.tuning, self.word_count = numbering, tuning, len(words)
        self.row_count = rows = len(game.free)
        self.label_count = label_count(spelling.length, rows)
        self.most_buckets: int = min(3**spelling.length, rows)
        stride = padded(len(words))
        self.column_chunks = (stride + 511) // 512 * 8 + 8
        self.feature_chunks, self.demand_chunks = numbering.feature_chunks, numbering.demand_chunks
        self.rule_chunks = (2 * self.feature_chunks + 7) // 8 * 8
        self.allowed = numbering.bitset(numbering.allowed, self.column_chunks)
        self.if_fitting = numbering.bitset(numbering.if_fitting, self.column_chunks)
        self.lexicon = self._lexicon(stride)
        self.having = _zeros(len(self.lexicon.terms), self.column_chunks)
        self.having[:] = bitsets(self.lexicon.terms, self.column_chunks)
        self.labels = _zeros(rows, stride, dtype=np.uint8)
        self.memo = _memo(memo_bytes, memo_bytes <= tuning.dense_memo_bytes)
        self.stop = _zeros(1)
        # A guess that splits a position rules out an answer and settles a feature. Other guesses
        # are played only on witnesses, and with more guesses than that left there are none.
        self.depth = min(game.max_guesses, min(rows, spelling.feature_count) + 1)

    @contextmanager
    def widened(self, worker: Worker, words: Collection[str]) -> Iterator[None]:
        """Let one thread play more words. What lost before may win now, so it starts afresh.

        A salt hides the memo. The cores that it learns meanwhile stay, as they also lose with
        fewer words.
        """
        if words:
            worker.root.allowed = self.allowed | self.numbering.bitset(words, self.column_chunks)
            worker.salt_low, worker.salt_high = np.random.default_rng().integers(2**63, size=2)
            worker.cores.listed.fill(0)
        try:
            yield
        finally:
            worker.root.allowed, worker.salt_low, worker.salt_high = self.allowed, 0, 0

    def new_position(self) -> RawPosition:
        """Return a position to search from, with a worker of its own."""
        rows, features = self.row_count, len(self.lexicon.terms)
        labels, tuning = self.label_count, self.tuning
        worker = Worker(
            lexicon=self.lexicon,
            memo=self.memo,
            stop=self.stop,
            root=self._root_table(),
            dense=DenseNumbers(
                guess=NONE,
                bit_of=_zeros(features, dtype=np.uint32),
                slots=_zeros(slot_count_for(rows)),
                taken=_zeros(rows, dtype=np.uint32),
            ),
            cores=self._core_store(),
            core=Core(rows=_zeros(rows, dtype=np.uint32), demands=_zeros(self.demand_chunks)),
            node_limit=UNLIMITED,
            binding_chunks=self.numbering.binding_chunks,
            has_rare=self.most_buckets >= RARE,
            sparse_lanes=tuning.sparse_lanes,
            pairwise_size=tuning.pairwise_size,
            sample_size=tuning.sample_size,
            easy_size=tuning.easy_size,
            neighbour_size=tuning.neighbour_size,
            shortlist_work=tuning.shortlist_work,
            shortlist_size=tuning.shortlist_size,
            label_of=_zeros(rows, dtype=np.uint16),
            place_of=_zeros(rows, dtype=np.uint32),
            stamps=_zeros(labels),
            counts=_zeros(labels),
            seen_labels=_zeros(labels),
            labels_by_size=_zeros(labels),
            starts=_zeros(labels),
            last_with_label=_zeros(labels),
            unknown_buckets=_zeros(labels),
            earlier_labels=_zeros(256 * LANES, dtype=np.uint8),
            lane_bounds=_zeros(LANES, dtype=np.uint32),
            members=_zeros((rows + 63) // 64),
            legal=_zeros(self.column_chunks),
            fitting=_zeros(self.column_chunks),
            rule=_zeros(self.rule_chunks),
            having_rows=_zeros(3 * features + 4),
            patterns=_zeros(rows, LANES, dtype=np.uint16),
            label_sizes=_zeros(labels, LANES, dtype=np.uint8),
            new_labels=_zeros(labels, LANES, dtype=np.uint8),
            feature_grades=_zeros(features),
            graded_columns=_zeros(self.word_count),
            place_of_grade=_zeros(DIGITS),
            last_with_hash=_zeros(HASHES, dtype=np.uint32),
            ordered_columns=_zeros(self.word_count),
            source_columns=_zeros(self.word_count),
            covering=_zeros(LANES // 8),
            rivals=_zeros(self.column_chunks),
            known_of_bucket=_zeros(rows, 4),
            likely_cores=_zeros(LIST_LENGTH),
            trap_counts=_zeros(self.lexicon.traps.size, dtype=np.uint32),
        )
        frame = Frame()
        for _ in range(_FRAMES_PER_GUESS * (self.depth + 1)):
            frame = self._frame(worker, frame)
        return self._position(worker, frame)

    def _lexicon(self, stride: int) -> Lexicon:
        numbering, rows, random = self.numbering, self.row_count, np.random.default_rng(_KEY_SEED)
        game, spelling = numbering.game, numbering.spelling
        terms = spelling.pattern_terms(stride)  # A term is 0 unless the word has the feature.

        def keys(count: int) -> IntRows:
            return random.integers(-(2**63), 2**63, (count, 2), np.int64)

        return Lexicon(
            answer_count=len(game.answers),
            net_count=len(game.net),
            weights=np.array([game.weight(word) for word in numbering.words[:rows]], np.int64),
            ones=np.ones(rows, np.int64),
            features=spelling.features,
            feature_bits=bitsets(terms.T, self.feature_chunks),
            banned=numbering.bitset(game.id.ban, self.column_chunks),
            terms=terms,
            pattern_count=pattern_count(spelling.length),
            traps=spelling.traps(rows),
            word_keys=keys(rows),
            demand_keys=keys(2 * 64 * self.feature_chunks),
            depth_keys=keys(rows + 1),
        )

    def _position(self, worker: Worker, frame: Frame) -> RawPosition:
        return RawPosition(table=worker.root, frame=frame, demands=_zeros(self.demand_chunks))

    def _frame(self, worker: Worker, deeper: Frame) -> Frame:
        rows = self.row_count
        return Frame(
            worker=worker,
            deeper=deeper,
            buckets=_zeros(self.most_buckets, slot_count(RawPosition)),
            bucket_rows=_zeros(2 * rows, dtype=np.uint32),
            bucket_demands=_zeros(self.most_buckets, self.demand_chunks),
            part=self._position(worker, deeper),
            counted=RawPosition(),
            part_rows=_zeros(rows + 1, dtype=np.uint32),
            live=_zeros(self.column_chunks),
            at_most=_zeros(self.labels.shape[1], dtype=np.uint8),
            spread_at_most=_zeros(self.labels.shape[1], dtype=np.uint32),
            candidates=_zeros(
                max(self.word_count + 1, self.lexicon.traps.size, self.column_chunks)
            ),
            held=_zeros(self.tuning.held_cores),
            held_rules=_zeros(self.tuning.held_cores, self.rule_chunks),
            witnesses=_zeros((rows + 63) // 64),
        )

    def _core_store(self) -> CoreStore:
        kept = self.tuning.kept_cores
        return CoreStore(
            rows=_sparse_zeros(kept, self.tuning.largest_core, dtype=np.uint32),
            sizes=_zeros(kept),
            guesses_left=_zeros(kept),
            demands=_sparse_zeros(kept, self.demand_chunks),
            differences=_sparse_zeros(kept, self.feature_chunks),
            listed=_zeros(self.row_count * LISTS_PER_ROW),
            lists=_sparse_zeros(self.row_count * LISTS_PER_ROW, 3 * LIST_LENGTH),
        )

    def _root_table(self) -> Table:
        spare = Table()
        for size in reversed(self.tuning.shortlist_bytes):
            spare = Table(
                weights=_zeros(self.row_count),
                words=_zeros(self.word_count, dtype=np.uint32),
                covers=_zeros(self.word_count, dtype=np.uint32),
                having=_zeros(*self.having.shape),
                allowed=_zeros(self.column_chunks),
                if_fitting=_zeros(self.column_chunks),
                telling=_zeros(self.feature_chunks),
                neighbours=_zeros(self.tuning.neighbour_room),
                newest_pages=_zeros(GROUPS),
                room=_zeros(min(size, self.labels.size), dtype=np.uint8),
                spare=spare,
            )
        return Table(
            row_count=self.row_count,
            column_count=self.word_count,
            scanned=self.word_count,
            labels=self.labels,
            weights=self.lexicon.ones,
            words=np.arange(self.word_count, dtype=np.uint32),
            covers=np.arange(self.word_count, dtype=np.uint32),
            having=self.having,
            allowed=self.allowed,
            if_fitting=self.if_fitting,
            telling=np.full(self.feature_chunks, -1, np.int64),
            neighbours=_zeros(self.tuning.neighbour_room),
            neighbours_end=1,
            newest_pages=_zeros(GROUPS),
            spare=spare,
        )
