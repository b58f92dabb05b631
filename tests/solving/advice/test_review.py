"""What `review` says to a player. Its figures are checked in `test_advice.py`."""

import pytest


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Wordle 1,234 X/6*\n⬛🟨⬛⬛⬛", "means --hard"), ("⬜⬜🟦⬜⬜", "each guess")],
)
def test_share_text_of_any_colours_asks_for_the_words(cli, text, advice):
    assert cli("review", *text.split()).refuses(advice)


def test_a_review_of_an_opener_that_loses_names_the_best(cli):
    out = cli("review", "slate", "crane", "--hard").out
    assert "SLATE, gave up a forced win" in out
    assert "The best is TARSE" in out
