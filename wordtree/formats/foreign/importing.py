"""Making a tree of another program's games, whose file does not say what game they are of."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.fields import too_deep
from wordtree.formats.recorded import OWN_WORDS
from wordtree.model.game import DEFAULT_MAX_GUESSES, Game, GameOptions
from wordtree.model.rules import (
    MODES,
    Mode,
    Move,
    broken_rule,
    capitals,
    clean_word,
    pattern_of,
    without_accents,
)
from wordtree.model.tree import (
    IMPORTED,
    Node,
    Played,
    Request,
    Tree,
    answers_of,
    stats_of,
    walk,
)
from wordtree.model.words import (
    DEFAULT_LISTS,
    NAMED_LISTS,
    WordList,
    count_letters,
    is_letter,
    named_lists,
    quoted,
)


class Line(NamedTuple):
    number: int
    game: Played
    is_sure: bool = True  # If not, it is a game only if its last guess is an answer.
    has_patterns: bool = True  # If not, they were worked out from its words.


def could_be_word(value: object) -> bool:
    word = clean_word(value) if isinstance(value, str) else ""
    is_word_long = limits.SHORTEST_WORD <= len(word) <= limits.LONGEST_WORD
    return is_word_long and (word.isalpha() or all(map(is_letter, word)))


def check_length(field: str, length: int, where: str) -> str:
    """A field as a clean word, which must be as long as the file's first."""
    word = clean_word(field)
    if len(word) != length:
        raise InputError(
            f"{where}: {quoted(word)} has {count_letters(word)}, but the opener has {length}"
        )
    if not could_be_word(word):
        raise InputError(f"{where}: {quoted(word)} can't be a word")
    return word


def import_tree(lines: Iterable[Line], path: Path, given: GameOptions, note: Note) -> Tree:
    """`given` has the arguments of `Game` that the user chose. The rest are inferred, and noted."""
    ignore_accents = given.get("ignore_accents", False)
    lines = list(map(_unaccented, lines) if ignore_accents else lines)
    root = _merged([line for line in lines if line.is_sure], path)
    answers, guesses = _lists_of(root, given)
    if not all(line.is_sure for line in lines):
        root = _merged([line for line in lines if line.is_sure or _hits(line.game, answers)], path)
        answers, guesses = _lists_of(root, given)
    strictest = _strictest_mode(root)
    limit = given.get("max_guesses", DEFAULT_MAX_GUESSES)
    mode = given.get("mode", strictest)
    game = Game(
        answers=answers,
        guesses=guesses,
        mode=mode,
        max_guesses=limit,
        ignore_accents=ignore_accents,
    )
    note(
        f"{path} does not name its game. It was taken to be made for "
        f"{len(answers):,} answers ({answers.name}), {len(guesses):,} guesses ({guesses.name}), "
        f"and a limit of {limit}. The strictest mode that it obeys is {strictest}"
    )
    stats = stats_of(root, game)
    return Tree(game.id, Request((root.guess,), strategy=IMPORTED), stats, root)


def _unaccented(line: Line) -> Line:
    *guesses, answer = map(without_accents, line.game.guesses)
    moves = (
        Move(guess, move.pattern if line.has_patterns else pattern_of(guess, answer))
        for guess, move in zip(guesses, line.game.moves, strict=True)
    )
    return line._replace(game=Played(tuple(moves), answer))


def _hits(game: Played, answers: WordList) -> bool:
    """Could a guess in the middle of a tree be the answer there?"""
    is_listed = game.answer in answers or answers.name == OWN_WORDS
    return is_listed and not broken_rule(game.answer, game.moves, "ultra")


def _merged(lines: Iterable[Line], path: Path) -> Node:
    """The games as one tree, unless two of them play different words in one position."""
    top: dict[str, Node] = {}
    first_line: dict[int, int] = {}  # By a node's `id`.
    seen: set[Played] = set()
    for number, game, *_ in lines:
        if len(game.moves) >= limits.DEPTH:
            raise too_deep(path)
        if game in seen:
            continue
        seen.add(game)
        branches, patterns = top, ["", *(move.pattern for move in game.moves)]
        for turn, (pattern, guess) in enumerate(zip(patterns, game.guesses, strict=True)):
            node = branches.setdefault(pattern, Node(guess, 0, {}))
            earlier = first_line.setdefault(id(node), number)
            if node.guess != guess:
                raise _contradiction(
                    path, game.moves[:turn], (earlier, node.guess), (number, guess)
                )
            node.left += 1
            branches = node.then
    return top[""]


def _contradiction(path: Path, moves: tuple[Move, ...], *plays: tuple[int, str]) -> InputError:
    where = f"after {' '.join(map(str, moves))}" if moves else "at the start"
    first, second = (f"{f'line {n}' if n else 'a branch'} plays {capitals(w)}" for n, w in plays)
    return InputError(f"{path} is not a tree: {where}, {first} but {second}")


def _lists_of(root: Node, given: GameOptions) -> tuple[WordList, WordList]:
    """The user's lists if they hold the tree's answers, or the smallest named ones, or its own."""
    held = WordList(OWN_WORDS, answers_of(root))
    played = WordList(OWN_WORDS, (node.guess for _, node in walk(root)))
    named = list(map(named_lists, NAMED_LISTS))
    if (excluded := given.get("exclude")) and _holds(named_lists(DEFAULT_LISTS)[1], held):
        named += [(answers.less(excluded), guesses) for answers, guesses in named]
    named.sort(key=lambda pair: len(pair[0]))
    if given.keys() & {"lists", "answers"} and _holds((chosen := Game(**given)).answers, held):
        return chosen.answers, chosen.guesses
    answers, own_guesses = next((p for p in named if _holds(p[0], held)), (held, played))
    if "guesses" in given:
        return answers, given["guesses"]
    # Trees for the first answer list often open with a word that the game has allowed only since.
    wider = [own_guesses] * (answers is not held) + [named_lists(DEFAULT_LISTS)[1]]
    return answers, next((words for words in wider if _holds(words, played)), own_guesses)


def _holds(words: WordList, part: WordList) -> bool:
    return all(word in words for word in part.words)


def _strictest_mode(root: Node) -> Mode:
    def obeys(mode: Mode) -> bool:
        return not any(broken_rule(node.guess, moves, mode) for moves, node in walk(root))

    return next(filter(obeys, reversed(MODES)))
