"""Finding a sheet that never loses, with as few entries as possible."""

import math
import time
from dataclasses import replace
from functools import partial

from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.engines import Engine
from wordtree.solving.keep import changes_between, with_kept
from wordtree.solving.losses.explain import Loss, explained, first_loss
from wordtree.solving.losses.missing_words import with_saving_words
from wordtree.solving.sheets.arguments import SheetOrder
from wordtree.solving.sheets.few_words import Need, Option, choose_entries
from wordtree.solving.sheets.result import SheetResult, checked

DEFAULT_MINUTES = 0.5
BEAM_WIDTHS = (2, 8, 32)  # The first is always finished. After the last comes the exact search.

_SHARE_FOR_ENTRIES = 0.8  # The rest of the time goes to finding words that are equally good.
_TIES, _TIE_WIDTH = 8, 8  # So many such words are kept for an entry, by a beam this wide.
_TOO_MANY = 1 << 24  # The entries of a position for which a beam finds no sheet.


def share_of_time(deadline: float, share: float) -> float:
    """Return the moment at which this share of the time to the deadline will have passed."""
    return (now := time.monotonic()) + share * (deadline - now)


def sheet_or_loss(
    engine: Engine, order: SheetOrder, deadline: float, progress: Progress
) -> SheetResult:
    """Return a sheet with few entries that never loses, or the reason why there is none."""
    top, keep = order.top, order.keep
    with engine.reporting(lambda: progress(0, 1, "deciding")):
        if loss := first_loss(engine, top):
            loss = explained(engine, top, loss)
            if any(word in engine.game.net for word in engine.game.id.ban):
                # A tree's win, on the list or with more words, may count on a banned one.
                return SheetResult(None, replace(loss, wins_listed=False))
            return SheetResult(None, with_saving_words(engine, top, loss))
        if loss := loss_by_ban(engine, top):
            return SheetResult(None, loss)
        if keep:
            request, top = with_kept(engine, order.request, top, keep, for_sheet=True)
            order = replace(order, request=request, top=top)
    result = smallest_sheet(engine, order, deadline, progress)
    if keep and result.sheet:
        return replace(result, smallest=False, changes=changes_between(keep, result.sheet))
    return result


def loss_by_ban(engine: Engine, top: Forced) -> Loss | None:
    """Return a `Loss` if some position can be won only with a banned word, and otherwise None.

    A tree may play such a word where it fits, but a sheet may never name it.
    """
    for at in top.open_positions() if engine.game.id.ban else ():
        if engine.loses_by_ban(at):
            banned = tuple(word for word in engine.game.id.ban if word in at.answers)
            return Loss(at.after, tuple(at.answers), at.guesses_left, banned=banned)
    return None


def smallest_sheet(
    engine: Engine, order: SheetOrder, deadline: float, progress: Progress
) -> SheetResult:
    """Return a result with the smallest sheet found by the deadline. The opening must win.

    Each position after the opening is searched with ever wider beams. Then equally good words are
    collected for each entry, so that the sheet can make do with few different words.
    """
    positions = sorted(order.top.open_positions(), key=lambda at: len(at.answers))
    pinned, widths = order.pinned_sheet(), (*BEAM_WIDTHS, engine.EVERY_GUESS)
    found: dict[Position, Need] = {}
    proven = set()

    def improve(width: int, at: Position) -> None:
        if at not in found:  # With a ban, a beam may find no sheet where a wider one does.
            needs = (_need(engine, at, wider, 0) for wider in widths)
            found[at] = next(need for need in needs if need.entries < _TOO_MANY)
        elif engine.least_entries(at, width, found[at].entries)[0] < found[at].entries:
            found[at] = _best_of(_need(engine, at, width, 0), found[at])
        if width == engine.EVERY_GUESS or found[at].entries <= 1:
            proven.add(at)

    def add_ties(at: Position) -> None:
        found[at] = _best_of(_need(engine, at, _TIE_WIDTH, _TIES), found[at])

    def report() -> None:
        count = len(pinned.entries) + sum(need.entries for need in list(found.values()))
        state = f"{count} entries so far" if len(found) == len(positions) else "first sheet"
        progress(len(proven), len(positions), state)

    until = share_of_time(deadline, _SHARE_FOR_ENTRIES)
    with engine.reporting(report):
        for width in widths:
            unproven = [at for at in positions if at not in proven]
            engine.each(partial(improve, width), unproven, until if found else math.inf)
        engine.each(add_ties, [at for at in positions if found[at].entries > 1], deadline)
    needs = [found[at] for at in positions if found[at].entries]
    chosen = choose_entries(needs, frozenset(pin.play for pin in pinned.entries))
    sheet = replace(pinned, entries=tuple(sorted([*pinned.entries, *chosen])))
    return replace(checked(sheet, order.game), smallest=len(proven) == len(positions))


def _need(engine: Engine, at: Position, width: int, ties: int) -> Need:
    """Return a position's `Need`: how many entries a beam search finds for it, and their options.

    An entry with none below it gets every word that would do. Any other gets the best word, and up
    to `ties` that are as good.
    """
    entries, guess = (0, None)
    if len(at.choices) > at.guesses_left:
        entries, guess = engine.least_entries(at, width, _TOO_MANY)
    if not 0 < entries < _TOO_MANY:
        return Need(at.after, entries, ())

    def playing(entry: str | None) -> Need:
        buckets = (
            bucket for word in ([entry] if entry else at.choices) for bucket in at.buckets(word)
        )
        needs = (_need(engine, bucket, width, ties // 2) for bucket in buckets)
        below, words = tuple(n for n in needs if n.entries), frozenset([entry] if entry else [])
        count = len(words) + sum(need.entries for need in below)
        return Need(at.after, count, (Option(words, below),), at.answers)

    if guess is None:
        return playing(None)
    tied = engine.tied_entries(at, width, entries) if ties or entries == 1 else []
    if entries == 1:
        return Need(at.after, 1, (Option(frozenset([guess, *tied]), ()),), at.answers)
    return _best_of(*map(playing, dict.fromkeys([guess, *sorted(tied, key=rarity)[:ties]])))


def _best_of(first: Need, *others: Need) -> Need:
    """Return one `Need` from several for the same position, with the options of the smallest."""
    needs = [first, *others]
    least = min(need.entries for need in needs)
    options = (option for need in needs if need.entries == least for option in need.options)
    return first._replace(entries=least, options=tuple(options))
