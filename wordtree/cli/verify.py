"""`wordtree verify`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from wordtree.cli import BAD_INPUT, options
from wordtree.errors import InputError
from wordtree.formats.opened import Opened, open_any
from wordtree.formats.own.layout import game_json, pin_json
from wordtree.formats.recorded_game import Recorded
from wordtree.model.free_pick import streak
from wordtree.model.game import Game
from wordtree.model.proof import Proof
from wordtree.model.rules import TURKISH_CAPITALS, fitting
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Request, Tree
from wordtree.model.words import count_guesses, counted, some_words
from wordtree.verifier import Report, check
from wordtree.views.card import odds, streak_sentence
from wordtree.views.outcomes import opening_text
from wordtree.views.output import print_json
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, remark, with_net

SUMMARY = "check a tree or a sheet by replaying every answer, or check a proof"
EXAMPLE = "trees/raise.json"

_ERRORS_SHOWN, _MISSED_SHOWN = 10, 100
_CAVEAT = "This checks the strategy and its figures, not the claim that it is optimal."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="trees, sheets or proofs"
    )
    options.add_game_options(parser, from_file=True)
    options.add_weight_options(parser, from_file=True)
    options.add_set_options(parser, "net", "free", from_file=True)
    options.add_pick_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    given, code = options.game_options(args), options.YES
    results, is_caveat_due = [], False
    files = options.expanded(args.files)
    for path in files:
        claim: dict[str, object] = {}
        try:
            opened = open_any(path, given, remark)
            TURKISH_CAPITALS.set(opened.game.is_turkish)
        except InputError as error:
            if len(files) == 1:
                raise
            note(f"error: {error}")
            report, code, checked = Report((str(error),), 0, 0, ()), BAD_INPUT, None
        else:
            with progress_meter("done", estimates=False) as progress:
                report = check(opened, progress=progress)
            checked = game_json(opened.game.id, with_words=False)
            code = max(code, options.YES if report.valid else options.NO)
            if isinstance(proof := opened.strategy, Proof):
                claim = {"wins": report.valid and bool(proof.tree), "claim": _claim_json(proof)}
            elif report.lost and report.is_playable:
                risk = opened.game.share_of(report.lost)
                claim = {"risk": risk, "streak": streak(risk)}
            is_caveat_due |= report.valid and not claim
            if not args.json:
                print("\n".join(map(printable, _lines(path, opened, report))))
        verdict = {"valid": report.valid, "wins": report.wins}
        results.append({"file": str(path), **verdict, **vars(report), **claim, "game": checked})
    if args.json:
        print_json(results if len(results) > 1 else results[0])
    elif is_caveat_due:
        print(_CAVEAT)
    return code


def _lines(path: Path, opened: Opened[Recorded], report: Report) -> list[str]:
    strategy, own, game = opened
    played = game.id if isinstance(strategy, Sheet) else game.id.for_trees()
    is_on_own_lists = (
        game.answers.words == own.answers.words and game.guesses.words == own.guesses.words
    )
    tried = "" if is_on_own_lists else ", which are not its own lists"
    count = len(game.net)
    if report.valid and isinstance(strategy, Proof):
        claim = (f"  {line}" for line in _claim(strategy, game, report))
        return [f"{path} holds ({played}{tried}).", *claim]
    if report.valid:
        mean = f"{report.total / report.weight:.{MEAN_DECIMALS}f}"
        figures = f"mean {mean} guesses, worst {report.worst}"
        if isinstance(strategy, Sheet):
            games, figures = "games if every word of your own fits", f"with random picks: {figures}"
        else:
            games, figures = "games", f"{figures}, total {report.total}"
        verdict = f": it wins all {count:,} {games}"
        if not report.wins:
            stated = ", as it states" if played.has_rules_of(own.id) else ""
            verdict = f", and CAN LOSE{stated}: {_losses_text(report, game)}"
        return [
            f"{path} is valid{verdict} ({played}{tried}).",
            f"  {with_net(figures, game, report.net_worst)}",
            *([f"  {streak_sentence(report.risk)}"] if report.risk else []),
        ]
    lines = [f"{path} is NOT valid ({played}{tried}):"]
    if report.is_playable and isinstance(strategy, Tree):
        lines = [
            f"{path} is complete, but LOSES {len(report.lost):,} of its games ({played}{tried}):",
            f"  {streak_sentence(game.share_of(report.lost))}",
        ]
    lines += [f"  {error}" for error in report.errors[:_ERRORS_SHOWN]]
    if (hidden := len(report.errors) - _ERRORS_SHOWN) > 0:
        lines.append(f"  and {hidden:,} more; --json lists them all")
    if report.missed and isinstance(strategy, Tree):
        missed = some_words(report.missed, _MISSED_SHOWN)
        lines.append(f"It misses {len(report.missed):,} of {count:,} answers: {missed}")
    return lines


def _losses_text(report: Report, game: Game) -> str:
    if not report.risk:
        other_picks = ", or by a pick against the habit" if game.habit else ""
        return f"only on words of the net that are no answers{other_picks}"
    return f"{odds(report.risk)}, or {report.risk * report.weight:,.6g} of {report.weight:,}"


def _claim(proof: Proof, game: Game, report: Report) -> Iterator[str]:
    if tree := proof.tree:
        opening = opening_text(tree.request)
        opens = "with any opener" if proof.every_opener else f"that opens {opening}"
        yield f"No strategy {opens} wins every game with a total below {proof.total}."
        yield from (f'  pin "{pin}"' for pin in tree.request.pins)
        mean = f"{report.total / report.weight:.{MEAN_DECIMALS}f}"
        figures = with_net(f"mean {mean}, worst {report.worst}", game, report.net_worst)
        yield f"Its tree for {opening} wins all {len(game.net):,} with that total: {figures}."
    elif proof.every_opener:
        yield "No strategy with any opener wins every game."
    else:
        where = f"After {' '.join(map(str, proof.after))}" if proof.after else "From the start"
        more = count_guesses(game.max_guesses - len(proof.after), "more ")
        lost = proof.lemmas[-1].answers or fitting(game.net.words, proof.after)
        answers = some_words(lost, _MISSED_SHOWN)
        yield f"{where}, these can't all be found in {more}: {answers}"
    lemmas, words = counted(len(proof.lemmas), "lemma"), counted(len(game.vocabulary), "word")
    yield f"That follows from {lemmas}, with {words} to choose from."


def _claim_json(proof: Proof) -> dict[str, object]:
    request = proof.tree.request if proof.tree and not proof.every_opener else Request(())
    return {
        "total": proof.total,
        "every_opener": proof.every_opener,
        "opening": request.opening,
        "pins": list(map(pin_json, request.pins)),
        "after": list(map(str, proof.after)),
    }
