"""Making a tree of another program's steps, whose file does not say what game they are of."""

from collections.abc import Iterator
from pathlib import Path

from wordtree import limits
from wordtree.errors import Note
from wordtree.formats.foreign.spelling import respelt
from wordtree.formats.foreign.steps import SURE, UNSAID, Step
from wordtree.formats.recorded import OWN_WORDS
from wordtree.formats.text.json_text import too_deep
from wordtree.model.game import Game
from wordtree.model.options import DEFAULT_MAX_GUESSES, GameOptions
from wordtree.model.rules import (
    MODES,
    Mode,
    Move,
    broken_rule,
    capitals,
    clean_word,
    without_accents,
)
from wordtree.model.tree import IMPORTED, Node, Request, Tree, stats_of, walk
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


def import_tree(steps: list[Step], path: Path, given: GameOptions, note: Note) -> Tree:
    """`given` has the arguments of `Game` that the user chose. The rest are inferred, and noted."""
    bare = given.get("ignore_accents", False)
    length = len(clean_word(steps[len(steps) // 2].words[0]))
    steps = [*respelt([*_cleaned(steps, path, length, bare)], length, path, note)]
    ends = [step for step in steps if step.doubt != UNSAID]
    root = _merged(games := _games(steps, _lists_of(ends, given)[0]), path)
    answers, guesses = _lists_of(ends + games, given)
    strictest = next(mode for mode in reversed(MODES) if _obeys(root, mode))
    mode, limit = given.get("mode", strictest), given.get("max_guesses", DEFAULT_MAX_GUESSES)
    game = Game(answers=answers, guesses=guesses, mode=mode, max_guesses=limit, ignore_accents=bare)
    note(
        f"{path} does not name its game. It was taken to be made for "
        f"{len(answers):,} answers ({answers.name}), {len(guesses):,} guesses ({guesses.name}), "
        f"and a limit of {limit}. The strictest mode that it obeys is {strictest}"
    )
    return Tree(game.id, Request((root.guess,), strategy=IMPORTED), stats_of(root, game), root)


def _obeys(root: Node, mode: Mode) -> bool:
    return not any(broken_rule(node.guess, moves, mode) for moves, node in walk(root))


def _cleaned(steps: list[Step], path: Path, length: int, ignore_accents: bool) -> Iterator[Step]:
    for step in steps:
        if len(words := [*map(clean_word, step.words)]) > limits.DEPTH:
            raise too_deep(path)
        for word in words:
            if len(word) != length or not could_be_word(word):
                raise step.error(path, f"{quoted(word)} is not a word of {length} letters")
        words = [*map(without_accents, words)] if ignore_accents else words
        moves = tuple(map(Move, words, (move.pattern for move in step.moves)))
        yield step._replace(moves=moves, guess=step.guess and words[-1])


def _games(steps: list[Step], answers: WordList) -> list[Step]:
    """A step in doubt is a game if its guess is an answer that fits there, and has no other."""
    games, found = dict[object, Step](), set()
    for step in sorted(steps, key=lambda step: step.doubt):
        is_open = step.answer not in found and (step.answer in answers or answers.name == OWN_WORDS)
        if step.doubt == SURE or (is_open and not broken_rule(step.answer, step.moves, "ultra")):
            games.setdefault((step.moves, step.guess), step)
            found.add(step.answer)
    return [*games.values()] or steps[:1]


def _merged(games: list[Step], path: Path) -> Node:
    """The games as one tree, unless two of them play different words in one position."""
    top: dict[str, Node] = {}
    first_line: dict[int, int] = {}  # By a node's `id`.
    for game in games:
        branches, pattern = top, ""
        for turn, move in enumerate([*game.moves, Move(game.answer, "")]):
            node = branches.setdefault(pattern, Node(move.guess, 0, {}))
            line = first_line.setdefault(id(node), game.line)
            if node.guess != move.guess:
                other = f"line {line}" if line else "another branch"
                problem = (
                    f"it plays {capitals(move.guess)} where {other} plays {capitals(node.guess)}"
                )
                raise Step(game.moves[:turn], None, game.line).error(path, problem)
            node.left += 1
            branches, pattern = node.then, move.pattern
    return top[""]


def _lists_of(steps: list[Step], given: GameOptions) -> tuple[WordList, WordList]:
    """The user's lists if they hold the tree's answers, or the nearest named ones, or its own."""
    held = {step.answer for step in steps}
    played = {word for step in steps for word in step.words}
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
