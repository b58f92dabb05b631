"""Making a tree of another program's games, whose file does not say which lists it is for."""

from pathlib import Path

from wordtree import limits
from wordtree.errors import Note
from wordtree.formats.foreign.records import Record
from wordtree.formats.foreign.spelling import respelt
from wordtree.formats.recorded_game import OWN_WORDS
from wordtree.model.game import Game
from wordtree.model.options import DEFAULT_MAX_GUESSES, GameOptions
from wordtree.model.rules import (
    GREEN,
    MODES,
    Move,
    broken_rule,
    capitals,
    clean_word,
    without_accents,
)
from wordtree.model.tree import IMPORTED, Node, Request, Tree, answers_of, stats_of, walk
from wordtree.model.words import (
    NAMED_LISTS,
    REAL_LISTS,
    WordList,
    as_list,
    could_be_word,
    named_lists,
    quoted,
)

_MOST_STRANGERS = 0.02  # A tree with no more answers off a named list was made for that list.


def import_tree(records: list[Record], path: Path, given: GameOptions, note: Note) -> Tree:
    """Return the tree of these games. What the user's options leave open is inferred, and noted."""
    bare = given.get("ignore_accents", False)
    length = len(clean_word(records[len(records) // 2].moves[0].guess))
    records = [*respelt([_cleaned(r, path, length, bare) for r in records], length, path, note)]
    root = _merged(records, path)
    if records[0].is_leaf:
        records += _unlisted_games(root, _lists_of(records, given)[0])
        root = _merged(records, path)
    answers, guesses = _lists_of(records, given)
    broken = {m for m in MODES for moves, node in walk(root) if broken_rule(node.guess, moves, m)}
    strictest = next(mode for mode in reversed(MODES) if mode not in broken)
    mode, limit = given.get("mode", strictest), given.get("max_guesses", DEFAULT_MAX_GUESSES)
    game = Game(answers=answers, guesses=guesses, mode=mode, max_guesses=limit, ignore_accents=bare)
    note(
        f"{path} does not name its game. It was taken to be made for "
        f"{len(answers):,} answers ({answers.name}), {len(guesses):,} guesses ({guesses.name}), "
        f"and a limit of {limit}. The strictest mode that it obeys is {strictest}"
    )
    return Tree(game.id, Request((root.guess,), strategy=IMPORTED), stats_of(root, game), root)


def _cleaned(record: Record, path: Path, length: int, ignore_accents: bool) -> Record:
    if len(record.moves) > limits.DEPTH:
        raise limits.too_deep(path)
    moves = []
    for guess, pattern in record.moves:
        if len(word := clean_word(guess)) != length or not could_be_word(word):
            raise record.error(path, f"{quoted(word)} is not a word of {length} letters")
        moves.append(Move(without_accents(word) if ignore_accents else word, pattern))
    return record._replace(moves=tuple(moves))


def _unlisted_games(root: Node, answers: WordList) -> list[Record]:
    """Return the games that end above a leaf, where a guess is an answer that still fits."""
    found = answers_of(root)
    inner = [(moves, node.guess) for moves, node in walk(root) if node.then]
    fitting = [(moves, word) for moves, word in inner if not broken_rule(word, moves, "ultra")]
    if any(word in found for _, word in fitting):
        return []  # The file lists such games itself.
    return [
        Record((*moves, Move(word, GREEN * len(word))))
        for moves, word in fitting
        if word in answers or answers.name == OWN_WORDS
    ]


def _merged(records: list[Record], path: Path) -> Node:
    """Return the games as one tree, unless two of them play different words in one position."""
    top: dict[str, Node] = {}
    first_line: dict[int, int] = {}  # By a node's `id`.
    for record in {record.moves: record for record in records}.values():
        branches, pattern = top, ""
        for turn, move in enumerate(record.moves):
            node = branches.setdefault(pattern, Node(move.guess, 0, {}))
            line = first_line.setdefault(id(node), record.line)
            if node.guess != move.guess:
                other = f"line {line}" if line else "another branch"
                plays = f"{capitals(move.guess)} where {other} plays {capitals(node.guess)}"
                raise Record(record.moves[:turn], record.line).error(path, f"it plays {plays}")
            node.left += 1
            branches, pattern = node.then, move.pattern
    return top[""]


def _lists_of(records: list[Record], given: GameOptions) -> tuple[WordList, WordList]:
    """Return the user's lists if they hold the tree's answers, or the nearest named, or its own."""
    held = {record.answer for record in records}
    played = {move.guess for record in records for move in record.moves}
    if given.keys() & {"lists", "answers"} and held <= {*(chosen := Game(**given)).answers.words}:
        return chosen.answers, chosen.guesses
    named, accepted = [*map(named_lists, NAMED_LISTS)], named_lists(REAL_LISTS)[1]
    if (excluded := given.get("exclude")) and held <= {*accepted.words}:
        named += [
            (answers.less(as_list("excluded", excluded)), guesses) for answers, guesses in named
        ]
    holding = [pair for pair in named if held <= {*pair[0].words}]
    answers, guesses = min(holding or named, key=lambda pair: len(held ^ {*pair[0].words}))
    strangers = held.difference(answers.words)
    if len(strangers) > _MOST_STRANGERS * len(held) or (strangers and held > {*answers.words}):
        answers, choices = WordList(OWN_WORDS, held), [accepted, WordList(OWN_WORDS, played)]
    else:
        # Trees for the first answer list often open with a word that was allowed only later.
        answers, choices = answers.plus(strangers), [w.plus(strangers) for w in (guesses, accepted)]
    fitting = (words for words in choices if played <= {*words.words})
    return answers, as_list("guesses", given.get("guesses") or next(fitting, choices[0]))
