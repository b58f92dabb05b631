"""One date, as a user types it."""

from argparse import ArgumentTypeError
from datetime import date

import pytest

from wordtree.cli.review import typed_day


@pytest.mark.parametrize(
    "text",
    [
        "2024-02-13",
        " 2024/2/13 ",
        "2/13/24",
        "13.02.2024",
        "Feb 13, 2024",
        "February 13th 2024",
        "13 February 2024",
        "13-Feb-24",
        "24-02-13",
    ],
)
def test_a_day(text):
    assert typed_day(text) == date(2024, 2, 13)


@pytest.mark.parametrize(
    "text", ["", "march", "45323", "1/2/24", "2024-02-30", "2021-06-18", "2024-02-13 crane"]
)
def test_what_is_no_day_of_the_game_or_may_be_two(text):
    with pytest.raises(ArgumentTypeError, match="is not a day of the game"):
        typed_day(text)
