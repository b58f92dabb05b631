import pytest

from benchmarks.published import compare

PUBLISHED = "salet 3.5 100\nraise 433088.0 1000000000\n"


@pytest.mark.parametrize(
    ("row", "agrees"),
    [
        ("salet,wins,100,3.5,6,true", True),
        ("salet,wins,102,3.6,6,false", True),
        ("raise,loses,,,,false", True),
        ("salet,wins,102,3.6,6,true", False),
        ("salet,wins,99,3.4,6,false", False),
        ("salet,loses,,,,false", False),
        ("raise,wins,100,3.5,6,false", False),
        ("raise,undecided,,,,false", False),
        ("crane,loses,,,,false", False),
    ],
)
def test_a_folder_against_a_published_table(tmp_path, row, agrees):
    (tmp_path / "openers.csv").write_text(f"opener,verdict,total,mean,worst,optimal\n{row}\n")
    (tmp_path / "table.txt").write_text(PUBLISHED)
    assert compare(tmp_path, tmp_path / "table.txt").agrees == agrees
