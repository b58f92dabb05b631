"""The page's search against Python's, and what Play says of its verdicts."""

import random
import re
from functools import cache
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.page.files import CARD, PLAIN, TRAP, first_fit_tree, write_tree
from tests.page.positions import address_of, games_by_advice, positions, replies, verdicts
from tests.page.steps import (
    enter,
    guess_shown,
    open_files,
    play_out,
    press,
    sees,
    use_word,
    words_left,
)
from wordtree import Game
from wordtree.model.rules import MODES, Move, broken_rule, buckets_of, read_moves
from wordtree.model.words import WordList, named_set
from wordtree.page.content import StrategyFile
from wordtree.page.document import page_html

SHA_E = "crane:..G.G slate:G.G.G shade:GGG.G shake:GGG.G"


def own(moves, mode="normal", row=None):
    return address_of(mode, read_moves(moves), row)


@pytest.mark.parametrize("mode", MODES)
def test_verdicts_agree_with_the_engine(visit, plain_page, mode):
    cases = verdicts(Game(PLAIN, mode=mode), 7, 24)
    said = replies(visit(path=plain_page), [address_of(mode, at.after) for at, _ in cases])
    assert [reply.wins for reply in said] == [wins for _, wins in cases]
    assert {wins for _, wins in cases} == {True, False}


class BruteForce:
    """Every legal guess, with no pruning."""

    def __init__(self, game):
        self.game, self.found = game, cache(self._found)

    def after(self, guess, words, moves, left):
        """The most weight of these words that can be found in time."""
        buckets = buckets_of(guess, words).items()
        below = (self.found(tuple(b), (*moves, Move(guess, p)), left - 1) for p, b in buckets)
        return (guess in words) * self.game.weight(guess) + sum(below)

    def legal(self, moves):
        return [w for w in self.game.guesses.words if not broken_rule(w, moves, self.game.mode)]

    def _found(self, words, moves, left):
        if left <= 1 or len(words) == 1:
            return min(left, 1) * max(map(self.game.weight, words))
        return max(self.after(guess, words, moves, left) for guess in self.legal(moves))


@pytest.mark.parametrize(("mode", "heaviest"), [*product(MODES, [1]), ("hard", 9)])
def test_every_claim_holds_by_brute_force(visit, tmp_path, mode, heaviest):
    """The words are so alike that traps, repeated letters and lost positions abound."""
    rng = random.Random(3)
    words = sorted(
        {
            rng.choice("abcdefghij") + "".join(rng.choices("aab", k=2)) + rng.choice("abk")
            for _ in range(90)
        }
    )
    answers = WordList("answers", rng.sample(words, 44))
    game = Game(answers=answers, guesses=WordList("guesses", words), mode=mode, max_guesses=4)
    if heaviest > 1:
        game = game.changed(weights={word: rng.randint(1, heaviest) for word in answers.words})
    path = tmp_path / "page.html"
    path.write_text(page_html([StrategyFile("t", first_fit_tree(game), game)]), "utf-8")
    brute, seen = BruteForce(game), set()

    def percent(weight, at):
        thousandths = 1000 * weight // game.weight_of(at.answers)
        return f"{thousandths / 10 if thousandths > 900 else thousandths // 10:g}%"

    cases = {at.after: at for at, _ in zip(positions(game, 1), range(40), strict=False)}.values()
    tried = [rng.choice(brute.legal(at.after)) for at in cases]
    page = visit(path=path)
    said = replies(page, [address_of(mode, at.after) for at in cases])
    trials = replies(
        page, [address_of(mode, at.after, w) for at, w in zip(cases, tried, strict=True)]
    )
    for at, reply, word, trial in zip(cases, said, tried, trials, strict=True):
        here = tuple(at.answers), at.after, at.guesses_left
        most, found = brute.found(*here), brute.after(reply.word.lower(), *here)
        tried_found = brute.after(word, *here)
        assert reply.word.lower() in brute.legal(at.after)
        assert reply.wins == (most == game.weight_of(at.answers))
        if not reply.wins:
            assert (found, reply.statement.endswith("No word is better.")) == (most, True)
            assert f"wins {percent(found, at)} of games" in reply.statement
            odds = f"wins {percent(tried_found, at)} of games" if tried_found else "last guess"
            assert not trial.trial or odds in trial.trial
            trap = re.findall(r"\b[a-k]{4}\b", re.split(":|can't", reply.statement.lower())[1])
            if " more " not in reply.statement:
                assert brute.found(tuple(trap), *here[1:]) < game.weight_of(trap)
            seen.add("lost")
            continue
        assert found == most
        is_safe = tried_found == most
        assert ("is not safe" in trial.trial or "last guess" in trial.trial) != is_safe
        if reply.statement.startswith("Any") or "No word that fits" in reply.statement:
            safe = {brute.after(answer, *here) == most for answer in at.answers}
            assert safe == {reply.statement.startswith("Any")}
        seen |= {is_safe, reply.statement.split()[0]}
    assert seen >= {"lost", True, "Any", "A"}


def test_the_three_statements(visit, plain_page):
    games = ["crane:GGGG.", SHA_E, f"{SHA_E} shame:GGG.G"]
    sure, forced, lost = replies(visit(path=plain_page), list(map(own, games)))
    assert sure.statement == "Any word that fits wins, if the answer is on the list."
    assert forced.statement == (
        f"A win can be forced with {forced.word}, whatever the answer.No word that fits is safe."
    )
    assert forced.word.lower() in named_set("common")
    assert lost.statement == (
        f"{lost.word} wins 50% of games from here, whatever the answer.No win is certain: "
        "SHAPE and SHAVE can't both be found in 1 guess. No word is better."
    )


def test_its_advice_wins_the_traps_after_a_poor_opener(visit):
    answers = [w for w in Game().answers.words if re.fullmatch(".(atch|ight|ound)|sha.e", w)]
    lengths = games_by_advice(visit(), "normal", "adieu", answers)
    assert (sorted(lengths), max(lengths.values()) <= 6) == (answers, True)


@pytest.mark.parametrize("file", ["own", CARD.name])
def test_an_ordinary_word_that_is_off_the_list_is_won(visit, card_page, file):
    page = visit(f"play?file={file}&move=tines:bbbgg&move=rhabd:gbbbb", card_page)
    guesses = play_out(page, "roses")
    sees(page, f"Won in {2 + len(guesses)} guesses")


def test_a_word_can_be_tested_before_it_is_played(visit, plain_page):
    page = visit(own(SHA_E), plain_page)
    use_word(page, "shame")
    sees(page, "SHAME is not safe, but wins 66% of games from here")
    sees(page, "It could leave SHAPE and SHAVE, with only 1 guess left.")
    use_word(page, "vamps")
    sees(page, "VAMPS is safe")
    sees(page, "Guess 5 of 6")
    page.get_by_label("Strategy").select_option("own.hard")
    sees(page, "Type your opener")
    use_word(page, "raise")
    sees(page, "RAISE is not safe")


def test_spoilers_stay_hidden_until_they_are_asked_for(visit, plain_page):
    page = visit(own(SHA_E), plain_page)
    suggestion, main = guess_shown(page).upper(), page.locator("body")
    page.get_by_label("Hide the suggestion").check()
    page.get_by_label("Hide the words that fit").check()
    page.reload()
    sees(page, "A win can be forced, ")
    use_word(page, "shame")
    sees(page, "SHAME is not safe")
    expect(main).not_to_contain_text(re.compile(f"SHAPE|SHAVE|{suggestion}"))
    enter(page, "ggg.g")
    sees(page, "2 of the words can't both be found")
    expect(main).not_to_contain_text(re.compile("SHAPE|SHAVE"))
    press(page, "Show the suggestion")
    assert guess_shown(page) in ("shape", "shave")
    press(page, "Show the words that fit")
    assert list(words_left(page)) == ["shape", "shave"]


def test_it_says_when_it_thinks_and_when_it_cannot(visit):
    silent = visit(own(SHA_E), before="Worker.prototype.postMessage = () => {}")
    sees(silent, "Thinking…")
    field = silent.get_by_label("Your word")
    field.fill("shame")
    field.press("Enter")
    sees(silent, "Play SHAME")
    broken = visit(own(SHA_E), before="window.Worker = undefined")
    sees(broken, "Undecided.The search gave up, so nothing is promised.")
    assert guess_shown(broken) in ("shame", "shape", "shave")


def test_without_the_guess_list_no_loss_is_claimed(visit, cli):
    text = write_tree(TRAP, max_guesses=3).read_text()
    head, _, tail = re.split(r'(?<="guesses": )(.*)', text)
    other = '{"name": "gone.txt", "count": 99, "sha256": "0"}'
    page = visit("open")
    open_files(page, {"tree.json": head + other + tail})
    page.get_by_role("main").get_by_role("link", name="Play").click()
    sees(page, "Undecided")
    sees(page, "The tree goes on to lose LATCH and MATCH")
