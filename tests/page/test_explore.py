import pytest
from playwright.sync_api import expect

from tests.page.files import CARD, PLAIN, TREES, first_fit_tree, saved
from tests.page.steps import go_to, moves_in, open_files, press, sees
from wordtree import Game, Sheet, load_tree, save_tree, verify
from wordtree.formats.own.sheet_json import load_sheet
from wordtree.formats.recorded_game import own_game
from wordtree.model.position import start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.views.card import odds


def test_the_figures_and_pictures_are_the_trees(visit, cli):
    game = Game(PLAIN)
    save_tree(tree := first_fit_tree(game.changed(max_guesses=12)), "tree.json")
    assert cli("page", "tree.json", "-o", "page.html").code == 0
    page, stats = visit("explore", "page.html"), tree.stats
    figures = [f"{stats.mean:.3f}", str(stats.worst), f"{stats.total:,}", "3,242"]
    expect(page.locator(".figures dd")).to_have_text(figures)
    expect(page.locator(".histogram td")).to_have_text([f"{n:,}" for n in stats.histogram])
    buckets = start_of(game).buckets("aback")
    rows = moves_in(page.locator(".branches"))
    assert rows == (*(bucket.after[0] for bucket in buckets), Move("aback", "GGGGG"))
    areas = page.locator(".split .area").evaluate_all(
        "cells => cells.map(cell => cell.width.baseVal.value * cell.height.baseVal.value)"
    )
    shares = [len(bucket.answers) / 3241 for bucket in buckets]
    assert [area / sum(areas) for area in areas] == pytest.approx(shares, rel=1e-3)
    page.locator(".split .cell").nth(1).click()
    assert moves_in(page.locator("[aria-current=location]")) == buckets[1].after


def test_the_address_keeps_the_position(visit):
    page, tree = visit("explore?file=raise.json"), load_tree(TREES / "raise.json")
    page.locator("summary").first.click()
    page.locator("details details summary").first.press("Enter")
    moves = moves_in(page.locator("details[open] > summary"))
    assert len(moves) == 2
    sent = visit(page.url.partition("#")[2])
    assert moves_in(sent.locator("details[open] > summary")) == moves
    current = sent.locator("[aria-current=location]")
    expect(current).to_contain_text(tree.guess_after(moves).upper())
    expect(current).to_be_in_viewport()
    current.click()
    assert sent.url.endswith("#explore?file=raise.json&move=raise:bbbbb")


def test_a_link_that_leads_nowhere_says_so(visit):
    page = visit("explore?file=raise.json&move=raise:bbbbb&move=crane:bbbbb&move=%zz")
    sees(page, "go outside this tree")
    page.evaluate("location.hash = 'constructor?file=__proto__&move=raise:bbbbb'")
    sees(page, "This page does not hold __proto__")
    sees(page, "Guess 1 of 6")


def test_searching_for_an_answer(visit):
    page, tree = visit("explore?file=raise.json"), load_tree(TREES / "raise.json")
    page.get_by_label("Find an answer").fill("qajaq")
    sees(page, "QAJAQ is not among the 5,814 plausible words")
    page.get_by_label("Find an answer").fill("WOO")
    press(page, "WOOZY")
    page.reload()
    moves = moves_in(page.locator(".game"))
    assert moves[-1] == Move("woozy", "GGGGG")
    assert all(tree.guess_after(moves[:turn]) == move.guess for turn, move in enumerate(moves))
    press(page, "Show in the tree")
    expect(page.locator("[aria-current=location]")).to_contain_text("WOOZY")


def test_a_sheet(visit, card_page):
    page, sheet = visit("explore", card_page), load_sheet(CARD)
    report = verify(sheet)
    figures = [f"{report.total / 3169:.3f}", str(report.worst), str(len(sheet.entries)), "3,169"]
    expect(page.locator(".figures dd")).to_have_text(figures)
    page.get_by_label("Find an answer").fill("jazzy")
    press(page, "Show in the card")
    expect(page.locator("[aria-current=location]")).to_contain_text("any that fits4 left")
    expect(page.locator("details[open] > .words .word")).to_have_count(4)


def test_weights_order_the_rows_and_size_the_pictures(visit, cli):
    game = Game(answers=["aback", "cigar", "circa", "rebut", "moxie"], weights="likely")
    tree, page = first_fit_tree(game), visit("open")
    open_files(page, {"likely.json": saved(tree)})
    go_to(page, "Explore")
    assert game.total_weight > len(game.answers)
    figures = [f"{tree.stats.mean:.3f}", "2", f"{tree.stats.total:,}", "5"]
    expect(page.locator(".figures dd")).to_have_text(figures)
    buckets = start_of(game).buckets("aback")
    shares = sorted(
        (game.weight_of(at.answers) / game.total_weight for at in buckets), reverse=True
    )
    chances = [float(text[:-1]) / 100 for text in page.locator(".chance").all_inner_texts()]
    assert chances == pytest.approx(shares, rel=0.05)
    assert moves_in(page.locator(".branches"))[0] == Move("aback", ".....")
    expect(page.locator(".histogram td").first).to_have_text(
        f"{game.weight('aback') / game.total_weight:.0%}"
    )
    page.get_by_label("Find an answer").fill("rebut")
    share = odds(game.weight("rebut") / game.total_weight)
    sees(page, f"{share}. It has been the answer before, last on 20")


def test_a_card_that_stops_early(visit, cli):
    game = Game(answers=["batch", "catch", "crane", "slate", "whelm"])
    page = visit("open")
    open_files(page, {"s.json": saved(Sheet(game.id, ("match", "vivid"), (), stop_at=3))})
    go_to(page, "Explore")
    expect(page.locator(".branch").first).to_contain_text("any that fits2 left")
    expect(page.locator(".branch", has_text="VIVID")).to_have_count(3)


def test_a_link_opens_at_the_search_if_that_came_last(visit):
    page = visit("explore?file=raise.json")
    page.set_viewport_size({"width": 375, "height": 553})
    page.locator("summary").last.click()
    page.get_by_label("Find an answer").fill("woozy")
    page.wait_for_url(lambda url: url.endswith("#explore?file=raise.json&word=woozy"))
    page.reload()
    expect(page.get_by_text("WOOZY takes")).to_be_in_viewport()
    expect(page.locator("[aria-current=location]")).to_have_count(0)


def test_a_cards_answer_gets_its_chance_and_one_example(visit):
    sheet = load_sheet(TREES / "everyday-20.hard.sheet.json")
    game = own_game(sheet, {})

    def chance(at):
        picks = [told] if (told := sheet.guess_after(at.after)) else at.choices
        later = (
            at.then(Move(pick, pattern_of(pick, "sweat"))) for pick in picks if pick != "sweat"
        )
        return (("sweat" in picks) + (sum(map(chance, later)) if at.guesses_left > 1 else 0)) / len(
            picks
        )

    page = visit("explore?file=everyday-20.hard.sheet.json&word=sweat")
    wins = round(100 * chance(start_of(game, free_play=True)))
    sees(page, f"SWEAT is won {wins} times in 100, with your own words picked at random.")
    sees(page, "One example of its game")


@pytest.mark.parametrize(
    "link", ["explore?file=tarse.json", "play?file=tarse.json&move=tarse:bbbbb"]
)
def test_a_friends_link_does_not_replace_your_strategy(visit, link):
    page = visit()
    page.get_by_label("Strategy").select_option("raise.json")
    sees(page, "Play RAISE")
    friends = visit(link)
    expect(friends.get_by_label("Strategy")).to_have_value("tarse.json")
    go_to(friends, "Drill")
    expect(visit().get_by_label("Strategy")).to_have_value("raise.json")
