"""The engine's data: what all threads share, what each owns, and a position.

A *feature* is a yes-or-no fact about a word: "has E in place 3", or "has at least two Es". A
pattern tells exactly which of the guess's features the answer has. So two answers share a bucket
if and only if they agree on each feature of the guess.

*Demands* are the features that a legal guess must have, as a bitset. In ultra mode a second
bitset follows, of the features that it must lack. In normal mode the array is empty. But if
some words may be played only where they fit, both bitsets are kept in every mode.
"""

from __future__ import annotations

from wordtree.engine.runtime.structs import (
    ByteRows,
    Bytes,
    IndexRows,
    Indices,
    IntRows,
    Ints,
    ShortRows,
    Shorts,
    Struct,
    row_reader,
)

# The total of a position that loses, which is above every real total. Weights sum to a million at
# most. With 250 letters, a player who always plays a fitting word needs 250 guesses at most.
LOSS = (1 << 28) - 1
EVERY_GUESS = 1 << 20  # The width of a beam that leaves nothing out.
RARE = 255  # In a table, in place of any label that is too high for a byte. 254 is not used.


class Lexicon(Struct):
    """The words, in the order of `Numbering`.

        │ answers │ rest of the net │ rest of the free set │ other guesses │
        └────────────── the root table's rows ─────────────┘

    A position's rows are in order, so its answers come first, from the heaviest, and then the rest
    of its net.
    On the root table, a row's number is its word's.
    """

    answer_count: int
    net_count: int
    weights: Ints  # By row. They are 0 beyond the answers.
    ones: Ints  # By row: the weights for a task that only counts words.
    features: IndexRows  # By word: its features' numbers, two for each letter.
    feature_bits: IntRows  # By word: the same as a bitset.
    banned: Ints  # The words that are never an entry of a sheet, as a bitset.
    pattern_count: int  # The sums of `terms` are below this. It is 0 if the words are too long.
    terms: ShortRows  # By feature and guess: see `pattern_terms`.
    families: IndexRows  # By row and place: a number shared by those that differ only there.
    word_keys: IntRows  # 128 random bits for each row,
    demand_keys: IntRows  # for each demand,
    depth_keys: IntRows  # and for each number of guesses left.


class Table(Struct):
    """The patterns that some guesses give some answers.

                   answers   other guesses
                 ┌─────────┬───────────────┐   The answers are also the first guesses, so an
        answers  │      labels             │   answer's row number is its column number.
                 └─────────┴───────────────┘

    A label stands for a pattern within its column, where the largest buckets have the lowest.
    Five letters make 243 patterns at most. Longer words can make more than a byte can label, so
    their smallest buckets are all marked RARE: see `matrix.label_at`.
    """

    row_count: int
    column_count: int
    scanned: int  # A scan may stop here: a column before splits as well as any after.
    labels: ByteRows  # Rows are padded to whole vectors.
    weights: Ints  # By row.
    words: Indices  # By column: the word's number in the lexicon.
    covers: Indices  # By column: one whose total is never higher. Mostly that is itself.
    having: IntRows  # By feature: the columns that have it, as a bitset.
    allowed: Ints  # The columns of the vocabulary,
    if_fitting: Ints  # and those that may be played only where they fit.
    telling: Ints  # The features that mattered when the columns were chosen.
    neighbours: Ints  # Memory for the sets that were scanned lately,
    neighbours_end: int  # how much of it is taken,
    newest_pages: Ints  # and where each group of them starts, or 0.
    room: Bytes  # The memory of `labels`. The last spare has none.
    spare: Table  # Where a shortlist of this table goes.


class RawPosition(Struct):
    """Answers left, guesses left and demands, with what is known of the total."""

    rows: Indices  # In `table`, in order.
    guesses_left: int
    demands: Ints
    table: Table
    frame: Frame
    counted: RawPosition  # Its answers without its net, or itself: see `totals/nets.py`.
    key_low: int  # The fingerprint of the first three fields.
    key_high: int
    group: int  # A hash of the pattern that led here.
    weight: int  # Of all its rows,
    heaviest: int  # and of the first.
    floor: int  # A lower bound on the total.
    exact: bool  # Whether `floor` is the total.
    most_spread: int  # No legal guess has more: see `costs.py`.
    favourite: int  # The column with the greatest saving so far, or NONE before any is measured.
    own_saving: int  # The greatest saving of its own answers, once it has a favourite.
    width: int  # How many guesses a beam search tries here.


class Frame(Struct):
    """Room to search one position at a time. Its buckets are searched in the `deeper` frame."""

    worker: Worker
    deeper: Frame  # The last has no room at all: see `buckets.deeper_frame`.
    buckets: IntRows  # Positions, the largest first: see `bucket_at`.
    bucket_count: int
    bucket_rows: Indices
    bucket_demands: IntRows
    part: RawPosition  # Some of the position's answers or demands, to be decided on their own.
    part_rows: Indices
    counted: RawPosition  # Room for the position's `counted`.
    live: Ints  # The columns that are legal and not yet refuted, as a bitset.
    at_most: Bytes  # By column: no fewer than its buckets, once scanned. 255 is no bound.
    spread_at_most: Indices  # The same for its spread, after a scan by weight.
    scans: int  # How many times `best_split` was called for this position.
    bounded_blocks: int  # How many blocks of `at_most` were filled by `good_split`.
    losses: int  # How many guesses the search for totals has seen lose.
    usual_rise: int  # What the floors added to the bound of the last such guess, or 0.
    stage: int  # See `next_candidate`.
    candidates: Ints
    candidate_count: int
    next_candidate: int
    held: Ints  # The serial numbers of known cores among the answers,
    held_rules: IntRows  # and the guesses that each refutes.
    held_count: int
    witnesses: Ints  # The answers that refuted guesses so far, as a bitset.


class Core(Struct):
    """The first `size` of `rows` lose with this many guesses left, under these demands."""

    rows: Indices
    size: int
    guesses_left: int
    demands: Ints


class CoreStore(Struct):
    """The newest cores, in a ring. Each is listed under one of its answers."""

    count: int
    rows: IndexRows
    sizes: Ints
    guesses_left: Ints
    demands: IntRows
    differences: IntRows  # The features that only some of its answers have.
    listed: Ints  # By list: how many cores were ever put on it.
    lists: IntRows  # By list: its cores' signatures, then their samples, then their serial numbers.


class DenseNumbers(Struct):
    """The buckets of one guess that have been given numbers so far: see `dense.py`."""

    guess: int  # It is NONE at first.
    count: int
    bit_of: Indices  # By feature: a bit of its own if the guess has it, and otherwise 0.
    slots: Ints  # A hash table. A slot is 0, or holds a pattern's key above its 16-bit number.
    taken: Indices  # By number: its slot.


class Worker(Struct):
    """What one thread searches with. Only `lexicon`, `memo` and `stop` are shared."""

    lexicon: Lexicon
    memo: IntRows
    stop: Ints
    root: Table  # Every answer and every guess.
    dense: DenseNumbers
    cores: CoreStore
    core: Core  # Why the position that was decided last loses.
    nodes: int  # Guesses tried so far.
    node_limit: int
    most_buckets: int  # No guess of the game makes more.
    binding_chunks: int  # How many chunks of the demands bind the vocabulary: see `find_legal`.
    salt_low: int  # Part of every key. It is not zero while the vocabulary is widened.
    salt_high: int
    has_rare: bool  # Whether a guess might make enough buckets for RARE labels.

    sparse_lanes: int
    pairwise_size: int  # These are explained in `Tuning`.
    sample_size: int
    easy_size: int
    neighbour_size: int
    shortlist_work: int
    shortlist_size: int

    # Scratch, which no kernel expects to keep across a call to the search. For splitting:
    label_of: Shorts  # By row of the position,
    place_of: Indices  # and its place in its bucket.
    stamp: int  # A label has been seen in this count if `stamps[label] == stamp`.
    stamps: Ints
    counts: Ints  # By label. All zero between uses.
    seen_labels: Ints
    labels_by_size: Ints
    starts: Ints  # By label: where its bucket starts. Before that, room to sort.
    last_with_label: Ints
    unknown_buckets: Ints  # Those that the memo lacks.
    known_of_bucket: IntRows  # By a bucket's first row: its bounds, while the net is dealt.
    likely_cores: Ints  # Those of one list that may lie within a position.
    family_counts: Indices  # All zero between uses.

    # For scans and rules:
    earlier_labels: Bytes  # A vector for each row so far.
    lane_bounds: Indices  # What each neighbour on a page gives.
    members: Ints  # A bitset of rows.
    legal: Ints  # A bitset of columns,
    fitting: Ints  # and another.
    rule: Ints  # The features that a guess must have, then lack, in whole vectors.
    having_rows: Ints  # Where some features' rows start in a table's `having`.

    # For making tables:
    patterns: ShortRows  # By row: a vector of patterns, two bytes each.
    label_sizes: ByteRows  # By pattern and lane,
    new_labels: ByteRows  # and its label.
    feature_grades: Ints
    graded_columns: Ints
    place_of_grade: Ints
    last_with_hash: Indices  # By the hash of its telling features: a word's number, plus one.
    ordered_columns: Ints  # Also a position's unrated candidates, while it lists them.
    source_columns: Ints  # By column of a shortlist: its number in the table above.
    rivals: Ints  # The columns of a shortlist that may cover another, as a bitset,
    covering: Ints  # and one vector of those that do.


bucket_at = row_reader(RawPosition)
