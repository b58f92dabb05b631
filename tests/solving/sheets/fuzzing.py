"""The fuzzer's checks of sheets against brute force."""

from math import inf

from tests.games import some_openers
from tests.solving.losses.fuzzing import check_saving
from wordtree.model.tree import Request
from wordtree.progress import no_progress
from wordtree.solving.sheets.arguments import SheetOrder
from wordtree.solving.sheets.fewest_entries import sheet_or_loss


def check_sheets(rng, engine, truth):
    bans_an_answer = any(word in engine.game.net for word in engine.game.id.ban)
    for opener in some_openers(rng, engine.game, 2):
        order, least = SheetOrder.of(engine.game, Request((opener,))), truth.opener_entries(opener)
        result = sheet_or_loss(engine, order, inf, no_progress)
        assert (len(result.sheet.entries) if result.wins else inf) == least
        if result.wins:
            assert result.smallest
        elif not bans_an_answer:
            check_saving(result.loss, opener, engine.game)
