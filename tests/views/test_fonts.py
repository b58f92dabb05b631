"""Pictures of words in an alphabet that matplotlib's own font lacks."""

from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

WORDS = ["さくら", "さかな", "くるま"]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def tree(cli):
    Path("words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    return cli("solve", WORDS[0], "--answers", "words.txt", "--json").json["file"]


def install(monkeypatch, *paths):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: [*map(str, paths)])


def font_of_triangles(path, letters):
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((400, 800)), pen.lineTo((800, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "triangle"])
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "triangle"))
    font.setupGlyf(dict.fromkeys([".notdef", "triangle"], pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "triangle"], (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2(), font.setupPost(), font.save(path)
    return path


def test_an_installed_font_that_has_the_letters_is_used(cli, tree, monkeypatch, tmp_path, caplog):
    Path("broken.ttf").write_text("no font")
    install(monkeypatch, "broken.ttf", font_of_triangles(tmp_path / "t.ttf", "".join(WORDS)))
    result = cli("show", tree, "--plot", "tree.svg")
    assert (result.code, result.err, caplog.text) == (0, "", "")
    assert "Triangles" in Path("tree.svg").read_text(encoding="utf-8")


def test_with_no_such_font_one_line_says_so(cli, tree, monkeypatch):
    install(monkeypatch)
    assert cli("show", tree, "--plot", "tree.png").refuses("no installed font has the letter")
    assert not Path("tree.png").exists()
