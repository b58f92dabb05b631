"""The arguments of a search for a sheet, which are checked once, before any engine starts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.opened import Keepable
from wordtree.model.game import Game
from wordtree.model.opening import Forced, forced_moves, make_request
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin, Request, Tree
from wordtree.solving.keep import read_kept


@dataclass(frozen=True)
class SheetOrder:
    """A checked request for a sheet, with its game, its forced moves `top` and what to `keep`."""

    game: Game
    request: Request
    top: Forced
    keep: Tree | Sheet | None = None

    @classmethod
    def of(cls, game: Game, request: Request, keep: Tree | Sheet | None = None) -> "SheetOrder":
        return cls(game, request, forced_moves(game, request, free_play=True), keep)

    def pinned_sheet(self) -> Sheet:
        """Return the sheet whose only entries are the forced moves after the opening."""
        game, request = self.game, self.request
        forced = (Pin(play.rest.after, play.guess) for play in self.top.walk())
        entries = tuple(pin for pin in forced if not request.opening_guess(pin.after, game.mode))
        pins = request.pins if game.id.limits_guesses else ()
        return Sheet(game.id, request.opening, entries, pins, request.stop_at)


def make_order(
    game: Game,
    opening: str | Iterable[str],
    pins: Iterable[str | Pin] = (),
    keep: Keepable | None = None,
    entries: int | None = None,
    stop_at: int | None = None,
) -> SheetOrder:
    """Return a `SheetOrder` for these arguments, or refuse them.

    The game gets a sheet's defaults. A kept sheet also passes on its `stop_at`, since the player
    has learnt that too.
    """
    game = game.for_sheets(sized=entries is not None)
    request = with_size(make_request(game, opening, pins), entries, stop_at)
    old = read_kept(keep, request)
    if isinstance(old, Sheet):
        request = replace(request, stop_at=stop_at or old.stop_at)
    elif old and entries is not None:
        raise InputError("--entries can keep a sheet, but not a tree")
    return SheetOrder.of(game, request, old)


def with_size(request: Request, entries: int | None, stop_at: int | None) -> Request:
    """Return the request with its `entries` and `stop_at` set, or refuse a number out of range."""
    if entries is not None and (type(entries) is not int or not 0 <= entries <= limits.ENTRIES):
        raise InputError(f"--entries must be a whole number from 0 to {limits.ENTRIES:,}")
    if stop_at is not None and (type(stop_at) is not int or stop_at < 1):
        raise InputError("--stop-at must be a whole number of 1 or more")
    return replace(request, entries=entries, stop_at=stop_at)
