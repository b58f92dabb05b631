"""`wordtree lowscore`."""

import argparse
from collections import Counter

from wordtree.cli import options
from wordtree.heuristics.lowscore import Chain, Chains
from wordtree.model.game import Game
from wordtree.model.rules import capitals
from wordtree.model.words import count_guesses
from wordtree.views.output import print_json
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, table

SUMMARY = "play to score least, with guesses that are all grey"
EXAMPLE = "civic --non-answers"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("answer", nargs="?", metavar="ANSWER", help="(default: every answer)")
    add("--non-answers", action="store_true", help="guess only words outside the answer list")
    options.add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args, "rule of thumb")
    answer = None if args.answer is None else game.spelt(args.answer)
    if answer is not None:
        game.check_answer(answer)
    guesses = (w for w in game.suggestible.words if not (args.non_answers and w in game.answers))
    answers, found = [answer] if answer else game.answers.words, dict[str, Chain]()
    with progress_meter("answers", estimates=False, quiet_seconds=5) as progress:

        def report() -> None:
            progress(len(found), len(answers), f"{chains.sets_tried:,} sets of letters tried")

        chains = Chains(guesses, report)
        for word in answers:
            found[word] = chains.longest(word)
    if answer:
        _report_one(answer, found[answer], game, args.json)
    else:
        _report_all(found, game, args.json)
    return options.YES


def _report_one(answer: str, chain: Chain, game: Game, as_json: bool) -> None:
    limit = game.max_guesses
    if as_json:
        score = 0 if len(chain) >= limit else None
        print_json({"answer": answer, "length": len(chain), "chain": chain, "score": score})
        return
    longest = f"The longest grey chain for {capitals(answer)} has {count_guesses(len(chain))}"
    print(f"{longest}: {' '.join(chain)}" if chain else f"{longest}.")
    if len(chain) >= limit:
        subject = "That is" if len(chain) == limit else f"Any {limit} of them are"
        print(f"{subject} a whole game that scores zero.")
    else:
        print(f"No game of {count_guesses(limit)} scores zero. The least score was not looked for.")


def _report_all(chains: dict[str, Chain], game: Game, as_json: bool) -> None:
    histogram = sorted(Counter(map(len, chains.values())).items())
    zero = sum(count for length, count in histogram if length >= game.max_guesses)
    if as_json:
        by_length = {str(length): count for length, count in histogram}
        print_json({"zero_score": zero, "histogram": by_length, "chains": chains})
        return
    rows = [(answer, len(chain), " ".join(chain)) for answer, chain in chains.items()]
    print(table([("answer", "length", "longest grey chain"), *rows], (0, 2)))
    print("\n" + table([("length", "answers"), *histogram], ()) + "\n")
    print(printable(f"{zero:,} of the {len(chains):,} answers allow a score of zero ({game.id})."))
