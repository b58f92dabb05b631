"""What `solve` and `sheet` both report: a loss, and the changes from a strategy that was kept."""

import shlex
from collections.abc import Iterator, Sequence

from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.rules import capitals
from wordtree.model.tree import Request
from wordtree.model.words import counted
from wordtree.solving.keep import Change
from wordtree.solving.losses.explain import Loss
from wordtree.views.terminal import printable, table

_CHANGES_SHOWN = 100


def command(*words: str) -> str:
    return printable(f"  python -m wordtree {shlex.join(words)}")


def opening_text(request: Request) -> str:
    return capitals(", ".join(request.opening)) + (" with these pins" if request.pins else "")


def terms(game: GameId, request: Request) -> str:
    """Return, in words, the limits within which a result is the best."""
    vocabulary = " and vocabulary" if game.limits_guesses else ""
    return f"this opening{vocabulary}{', and these pins' if request.pins else ''}"


def loss_lines(loss: Loss, game: Game, request: Request, typed: Sequence[str]) -> Iterator[str]:
    """Yield why an opening loses, and what to do about it. `typed` is the command that was run."""
    opening = opening_text(request) + (" with this vocabulary" if game.id.limits_guesses else "")
    unlisted = " only to unlisted words" if loss.wins_listed else ""
    yield printable(f"{opening} loses{unlisted} in {game.mode} mode: {loss}")
    if loss.wins_listed:
        yield "It wins on every listed answer."
    # That win may need unlisted words as guesses, and an answer of weight 0 stays in any net.
    if loss.wins_listed and not game.id.limits_guesses and not game.changed(net="answers").id.net:
        yield "\nTo leave the unlisted words out:"
        yield command(*typed, "--net", "answers")
    if loss.saved_by:
        words = capitals(", ".join(loss.saved_by))
        fewest = "no fewer words do" if loss.saved_by_fewest else "fewer words might"
        yield printable(
            f"It loses only because of the vocabulary. With {words} it wins, and {fewest}:"
        )
        yield command(*typed, *(word for pin in loss.saving_pins for word in ("--pin", str(pin))))


def loss_json(loss: Loss) -> dict[str, object]:
    fields: dict[str, object] = {"after": list(map(str, loss.after)), "answers": loss.answers}
    if loss.wins_listed:
        fields["wins_listed"] = True
    if loss.saved_by:
        fields |= {"saved_by": loss.saved_by, "saved_by_fewest": loss.saved_by_fewest}
        fields["saving_pins"] = list(map(str, loss.saving_pins))
    return {"reason": str(loss), "loss": fields}


def change_lines(changes: Sequence[Change]) -> Iterator[str]:
    """Yield a table of the changes. All is new below a changed guess, so that is left out."""
    changed = {change.after for change in changes}
    rows = [
        (" ".join(map(str, after)), capitals(was or "-"), capitals(now or "-"))
        for after, was, now in changes
        if not any(after[:turn] in changed for turn in range(len(after)))
    ]
    if not rows:
        yield "Nothing had to change."
        return
    yield f"What has changed, in {counted(len(rows), 'place')} and below (--json lists all):\n"
    yield table([("after", "was", "now"), *rows[:_CHANGES_SHOWN]], range(3))
    if rows[_CHANGES_SHOWN:]:
        yield f"and {len(rows) - _CHANGES_SHOWN:,} more"


def changes_json(changes: Sequence[Change]) -> dict[str, object]:
    return {"changes": [c._asdict() | {"after": list(map(str, c.after))} for c in changes]}
