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
    weights: Ints  # Each row's weight, which is 0 if it is no answer.
    ones: Ints  # A 1 for each row. These are the weights for a task that only counts words.
    features: IndexRows  # The numbers of each word's features: for its places, then its counts.
    feature_bits: IntRows  # Each word's features as a bitset.
    banned: Ints  # A bitset of the words that may not be an entry of a sheet.
    terms: ShortRows  # What each feature of an answer adds to each guess's pattern number.
    pattern_count: int  # Every pattern number is below this. It is 0 if the words are too long.
    traps: IndexRows  # The number of the trap that each row is in, for each of its places.
    word_keys: IntRows  # 128 random bits for each row, from which the memo makes its keys.
    demand_keys: IntRows  # The same for each demand.
    depth_keys: IntRows  # The same for each number of guesses left.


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
    scanned: int  # A scan may stop at this column, as no later one splits better than all before.
    labels: ByteRows  # Each row is padded to a whole number of vectors.
    weights: Ints  # Each row's weight.
    words: Indices  # Each column's word, as its number in the lexicon.
    covers: Indices  # For each column, a column whose total is never higher. It may be the same.
    having: IntRows  # For each feature, a bitset of the columns that have it.
    allowed: Ints  # A bitset of the columns that are in the vocabulary.
    if_fitting: Ints  # A bitset of the columns that may be played only where they fit.
    telling: Ints  # A bitset of the features that told answers apart when the columns were chosen.
    neighbours: Ints  # The pages of sets that were scanned lately: see `totals/neighbours.py`.
    neighbours_end: int  # The next page will start at this index.
    newest_pages: Ints  # For each group of neighbours, where its newest page starts, or 0.
    room: Bytes  # The memory in which a shortlist keeps its labels. The last spare has none.
    spare: Table  # A shortlist of this table is written to that one.


class RawPosition(Struct):
    """Answers left, guesses left and demands, with what is known of the total."""

    rows: Indices  # The answers' rows in `table`, in ascending order.
    guesses_left: int
    demands: Ints
    table: Table
    frame: Frame
    counted: RawPosition  # The position without its net, which may be itself: see `totals/nets.py`.
    key_low: int  # The two halves of the memo's key for the rows, guesses left and demands.
    key_high: int
    group: int  # A hash of the pattern that led here, which picks its group of neighbours.
    weight: int  # The summed weight of its rows.
    heaviest: int  # The weight of its first row.
    floor: int  # A lower bound on its total.
    exact: bool  # Whether `floor` is the total itself.
    most_spread: int  # An upper bound on the spread of every legal guess: see `costs.py`.
    favourite: int  # The column with the greatest saving so far, or NONE before any is measured.
    own_saving: int  # The greatest saving of its own answers. It is set along with the favourite.
    width: int  # How many guesses a beam search tries here.


class Frame(Struct):
    """Room to search one position at a time. Its buckets are searched in the `deeper` frame."""

    worker: Worker
    deeper: Frame  # The last frame has no room at all: see `buckets.deeper_frame`.
    buckets: IntRows  # The last guess's buckets, the largest first. `bucket_at` reads one.
    bucket_count: int
    bucket_rows: Indices  # The memory for those buckets' rows.
    bucket_demands: IntRows  # The memory for their demands.
    part: RawPosition  # Some of the position's answers or demands, to be decided on their own.
    part_rows: Indices  # The memory for that part's rows.
    counted: RawPosition  # The memory for the position's `counted`.
    live: Ints  # A bitset of the columns that are legal and not yet refuted.
    at_most: Bytes  # A scan's upper bound on each column's buckets. 255 stands for no bound.
    spread_at_most: Indices  # A scan by weight leaves an upper bound on each column's spread here.
    scans: int  # How many times the verdict search has scanned this position for a guess.
    bounded_blocks: int  # How many blocks of `at_most` were filled by `good_split`.
    losses: int  # How many guesses the search for totals has seen lose.
    usual_rise: int  # What its buckets' floors added to the bound of the last of those, or 0.
    stage: int  # How far `next_candidate` has got with listing the candidates.
    candidates: Ints  # The guesses to try. Each search packs them into integers in its own way.
    candidate_count: int
    next_candidate: int
    held: Ints  # The serial numbers of the known cores that lie among the position's answers.
    held_rules: IntRows  # For each of those cores, the features of the guesses that it refutes.
    held_count: int
    witnesses: Ints  # A bitset of the answers in the cores that have refuted guesses so far.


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
    differences: IntRows  # For each core, the features that only some of its answers have.
    listed: Ints  # How many cores were ever put on each list.
    lists: IntRows  # A list has its cores' signatures, then their samples, then their serials.


class DenseNumbers(Struct):
    """The buckets of one guess that have been given numbers so far: see `dense.py`."""

    guess: int  # It is NONE at first.
    count: int
    bit_of: Indices  # Each feature of the guess has a bit of its own here. The others have 0.
    slots: Ints  # A hash table. A slot is 0, or holds a pattern's key above its 16-bit number.
    taken: Indices  # The slot of each number that has been given out.


class Worker(Struct):
    """What one thread searches with. Only `lexicon`, `memo` and `stop` are shared."""

    lexicon: Lexicon
    memo: IntRows
    stop: Ints  # Every search stops while this one number is not 0.
    root: Table  # The table of every answer and every guess.
    dense: DenseNumbers
    cores: CoreStore
    core: Core  # The reason why the last position that was decided loses.
    nodes: int  # How many guesses it has tried so far.
    node_limit: int
    most_buckets: int  # No guess of the game makes more buckets than this.
    binding_chunks: int  # How many chunks of the demands bind the vocabulary: see `find_legal`.
    salt_low: int  # These two are mixed into every key. They are 0 unless more words are allowed.
    salt_high: int
    has_rare: bool  # Whether a guess might make enough buckets for RARE labels.

    # `Tuning` explains these.
    sparse_lanes: int
    pairwise_size: int
    sample_size: int
    easy_size: int
    neighbour_size: int
    shortlist_work: int
    shortlist_size: int

    # The rest is scratch memory, which any call to the search may overwrite. This is for splitting:
    label_of: Shorts  # The label of each of the position's rows.
    place_of: Indices  # The index of each of those rows within its bucket.
    stamp: int  # A label has been seen in this count if `stamps[label] == stamp`.
    stamps: Ints
    counts: Ints  # How many rows have each label. A kernel must leave them all 0.
    seen_labels: Ints  # The labels that occur.
    labels_by_size: Ints  # The labels of the buckets that are kept, the largest first.
    starts: Ints  # Where each label's bucket starts. Before that, `deal` sorts the labels here.
    last_with_label: Ints  # The last word so far that had each label.
    unknown_buckets: Ints  # The indices of the buckets that the memo lacks.
    known_of_bucket: IntRows  # While the net is dealt, each bucket's bounds wait at its first row.
    likely_cores: Ints  # The cores of one list that may lie within the position.
    trap_counts: Indices  # How many rows are in each trap. A kernel must leave them all 0.

    # This is for scans and for legality:
    earlier_labels: Bytes  # A vector of labels for each row that a scan has compared so far.
    lane_bounds: Indices  # The bound on the spread that each neighbour on a page gives.
    members: Ints  # A bitset of the position's rows.
    legal: Ints  # A bitset of the legal columns.
    fitting: Ints  # A bitset of the columns that are legal only because they fit.
    rule: Ints  # The features that a guess must have, then those it must lack, in whole vectors.
    having_rows: Ints  # Where the rows of the features to test start in a table's `having`.

    # This is for making tables:
    patterns: ShortRows  # The pattern numbers of each row, for one block of 64 columns.
    label_sizes: ByteRows  # How many rows have each pattern, in each column of the block.
    new_labels: ByteRows  # The label that each pattern gets, in each column of the block.
    feature_grades: Ints  # How well each feature splits the answers.
    graded_columns: Ints  # The columns after the first pass of their sort by grade.
    place_of_grade: Ints  # The counts of that sort.
    last_with_hash: Indices  # One more than the last word whose telling features had each hash.
    ordered_columns: Ints  # The sorted columns. Unrated candidates and leading totals use it too.
    source_columns: Ints  # For each column of a shortlist, its column in the table it came from.
    rivals: Ints  # A bitset of the shortlist's columns that may cover another.
    covering: Ints  # One vector of the rivals that do cover it.


bucket_at = row_reader(RawPosition)
