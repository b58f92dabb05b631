"""Other programs' trees. One small tree is written here by hand in each format."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.conftest import ROOT
from tests.games import ALPHABETS, invented_game
from wordtree import limits, load_tree, solve, verify
from wordtree.formats.detect import load_strategy
from wordtree.formats.foreign.game_lines import games_text
from wordtree.formats.foreign.selby import selby_text
from wordtree.formats.own.tree_json import tree_text
from wordtree.model.tree import walk

# No named list has AALII, so these are the tree's own answers.
GAMES = "raise,aalii\nraise,clout,cloud\nraise,clout\nraise\n"
SELBY = """\
raise BBBBB1 clout GGGGB2 cloud GGGGG3
                   GGGGG2
      BGYBB1 aalii GGGGG2
      GGGGG1
"""
SQUARES = """\
raise ⬜🟩🟨⬜⬜   1  aalii
raise ⬜⬜⬜⬜⬜   2  clout
raise ⬜⬜⬜⬜⬜   2  clout 🟩🟩🟩🟩⬜   1  cloud
raise
"""
ARRAYS = """\
A solution exists, with raise as the start.
The guess tree follows:
["raise", {"GGGGG": "raise", ".Gy..": "aalii",
           ".....": ["clout", {"GGGGG": "clout", "GGGG.": "cloud"}]}]
"""
TUPLES = """["raise", {
  "(2, 2, 2, 2, 2)": ["raise", {"raise": null}],
  "(0, 2, 1, 0, 0)": ["aalii", {"aalii": null}],
  "(0, 0, 0, 0, 0)": ["clout", {
    "(2, 2, 2, 2, 2)": ["clout", {"clout": null}], "(2, 2, 2, 2, 0)": ["cloud", {"cloud": null}]}]
}]"""
PATTERNS = "raise .Gy.. aalii\nraise ..... clout GGGG. cloud\nraise ..... clout\nraise\n"
HISTORIES = '{"raise02100": "aalii", "raise00000": "clout", "raise00000clout22220": "cloud"}'
SECTIONS = """\
# raise
| Colours | Play |
| ----- | ----- |
| 02100 | aalii |
| 00000 | clout |
| 22222 | - |

## raise, clout
| 22220 | cloud |
| 22222 | - |
"""
PLAYED = [line.split(",") for line in GAMES.split()]
NODES = ["raise", "aalii", "clout", "cloud"]
EDGES = [(0, "02100", 1), (0, "00000", 2), (2, "22220", 3)]
NESTED = {
    "guess": "raise",
    "next": {"_+?__": "aalii", "_____": {"guess": "clout", "next": {"++++_": "cloud"}}},
}


def nested(make, spell=lambda pattern: pattern, green=None):
    """The same tree, with nodes of another shape. `green` makes the all-green pattern's node."""

    def node(guess, then):
        return make(guess, then | ({spell("GGGGG"): green(guess)} if green and then else {}))

    clout = node("clout", {spell("GGGG."): node("cloud", {})})
    return node("raise", {spell(".Gy.."): node("aalii", {}), spell("....."): clout})


def spelt(green, yellow, grey, between=""):
    return lambda pattern: between.join({"G": green, "y": yellow, ".": grey}[c] for c in pattern)


def in_base_3(pattern):
    return str(int(spelt(*"210")(pattern)[::-1], 3))


def keyed(guess, then):
    return {"mode": "ultra", "stats": {"1": 2}, "word": guess, "then": then}


SHAPES = {
    "objects": NESTED,
    "under a wrapper": {"format": "policy", "words": ["raise"], "data": {"root": NESTED}},
    "green named again": nested(keyed, spelt(*"012"), green=str),
    "green nodes": nested(keyed, spelt(*"cpa"), green=lambda guess: keyed(guess, {})),
    "green as null": nested(keyed, spelt(*"ybg"), green=lambda guess: None),
    "nameless keys": nested(lambda guess, then: {"a": guess, "b": then}, spelt(*"!?x")),
    "inline": nested(lambda guess, then: {"guess": guess, "level": 1, **then}),
    "words as keys": nested(lambda guess, then: {guess: then}, spelt(*"🟢🟠⚫")),
    "colours as words": nested(keyed, spelt("correct", "present", "absent", ",")),
    "base 3": nested(keyed, in_base_3),
    "lists of children": nested(
        lambda guess, then: {"name": guess, "kids": [{"clue": p} | n for p, n in then.items()]},
        spelt(*"gyb"),
    ),
    "in an array": [NESTED],
    "edges with numbers": nested(
        lambda guess, then: {"w": guess, "e": [{"score": p, "to": n} for p, n in then.items()]},
        lambda pattern: int(in_base_3(pattern)),
    ),
    "children with lists": nested(
        lambda guess, then: {"w": guess, "c": [{"hint": [*p]} | n for p, n in then.items()]},
        spelt(*"cpa"),
    ),
    "nodes and edges": {
        "start": 0,
        "nodes": [*enumerate(NODES)],
        "edges": {str((node, (*map(int, pattern),))): child for node, pattern, child in EDGES},
    },
    "records of nodes and edges": {
        "links": [{"from": f"n{a}", "to": f"n{b}", "label": pattern} for a, pattern, b in EDGES],
        "states": [{"id": f"n{n}", "guess": word} for n, word in enumerate(NODES)][::-1],
    },
    "edges as triples": {"tree": {"words": NODES, "edges": EDGES}},
    "edges by node": {
        "guess": dict(enumerate(NODES)),
        "next": {0: {".Gy..": 1, ".....": 2, "GGGGG": None}, 2: {"GGGG.": 3, "GGGGG": 2}},
    },
    "paths": {"raise=02100": "aalii", "raise=00000": "clout", "raise=00000/clout=22220": "cloud"},
    "game records": {
        "total": 8,
        "results": [{"answer": game[-1], "guesses": game[:-1]} for game in PLAYED],
    },
    "game records with patterns": [
        {"n": len(game), "turns": [{"guess": w, "clue": "bybbg"} for w in game], "target": game[-1]}
        for game in PLAYED
    ],
    "game records with lists of patterns": [
        {"word": game[-1], "guesses": game, "patterns": ["BBBBB"] * len(game)} for game in PLAYED
    ],
    "games by answer": {game[-1]: game for game in PLAYED},
    "games as arrays": PLAYED,
    "patterns so far": {"": "raise", "bgybb": "aalii", "bbbbb": "clout", "bbbbb ggggb": "cloud"},
}
SAMPLES = {
    **{name: json.dumps(shape) for name, shape in SHAPES.items()},
    "sections": SECTIONS,
    "sections as lists": re.sub(r"\| (\d+) \| (.+) \|", r"- `\1` → **\2**", SECTIONS),
    "sections with prose": SECTIONS.replace("# raise", "# After RAISE").replace(",", " 00000,"),
    "sections, guess first": re.sub(r"\| (\d+) \| (.+) \|", r"| \2 | \1 |", SECTIONS),
    "script": "// It's mine.\nexport const tree = " + str(NESTED).replace("'guess'", "guess") + ";",
    "histories": HISTORIES,
    "games between prose": f"RAISE tree\nsep=,\n\n{GAMES}\nTotal games: 4\nworst (1): [cloud]\n",
    "games typed unevenly": "Raise,aalii\nraise,clout,cloud\nraise clout\nraise\n",
    "games under a title": f"Raise trees,,\n{GAMES}worst cases\n",
    "patterns under a title": f"Start raise\n{PATTERNS}worst cases\n",
    "patterns over a summary": "raise .Gy.. aalii\nraise ..... clout GGGG. cloud\nscore 3.421\n"
    "raise ..... clout\nraise\ntotal 12345\n",
    "patterns in signs": "see example.org\n" + PATTERNS.translate(str.maketrans("Gy.", "+/-")),
    "patterns in letters": PATTERNS.translate(str.maketrans("Gy.", "VJN")),
    "selby between prose": f"Best first guess: raise\n{SELBY}Total 8\n",
    "games": GAMES,
    "games in capitals": GAMES.upper().replace("\n", "\r\n"),
    "games with spaces": GAMES.replace(",", " "),
    "games from a spreadsheet": "raise;aalii;\nraise;clout;cloud\nraise;clout;\nraise;;\n",
    "games with a header": "guess1,guess2,guess3\n" + GAMES,
    "answer and count first": "raise 1 raise\naalii 2 raise bgybb aalii\n"
    "clout 2 raise bbbbb clout\ncloud 3 raise bbbbb clout ggggb cloud\n",
    "answer first": "".join(f"{game[-1]}: {' '.join(game)}\n" for game in PLAYED),
    "answer before its misses": "".join(f"{game[-1]},{','.join(game[:-1])}\n" for game in PLAYED),
    "games under their total": f"raise 8\nclout: 2\n{GAMES}",
    "arrows": "".join(f"{game[-1]} ({len(game)}): {' -> '.join(game)}\n" for game in PLAYED),
    "count last": "".join(f"{','.join(game)},{len(game)}\n" for game in PLAYED),
    "a game twice": GAMES + "raise,clout\n",
    "selby": SELBY,
    "patterns": PATTERNS,
    "squares and counts": SQUARES,
    "moves": "raise:02100 aalii:22222\nraise:00000 clout:22220 cloud\nraise:00000 clout\nraise",
    "arrays": ARRAYS,
    "tuples": TUPLES,
}


@pytest.fixture
def on(cli):
    def run(text, command, *options):
        Path("tree").write_bytes(text.encode())
        return cli(command, "tree", *options)

    return run


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_same_tree(on, name):
    result = on(SAMPLES[name], "verify", "--json")
    assert [result.json[key] for key in ("valid", "total", "worst")] == [True, 8, 3]
    assert "4 answers (its own words), 14,855 guesses (nyt-2026c)" in result.err
    assert "strictest mode that it obeys is ultra" in result.err
    assert "CLOUT" in on(SAMPLES[name], "show").out
    for kind, text in (("games", GAMES), ("selby", SELBY)):
        assert on(SAMPLES[name], "convert", "--to", kind, "-o", "out").code == 0
        assert Path("out").read_text() == text


def test_a_converted_tree_needs_no_list_file(on, cli):
    on(GAMES, "convert", "--to", "json", "-o", "out.json")
    tree = load_tree("out.json")
    assert (tree.request.strategy, tree.stats.optimal) == ("imported", False)
    assert verify(tree).valid
    assert cli("verify", "out.json").code == 0


def test_the_named_list_and_the_mode_are_found(on):
    tree = load_tree(ROOT / "trees" / "tarse.hard.json")
    result = on(games_text(tree), "verify", "--json").json
    assert (result["valid"], result["total"]) == (
        True,
        len(games_text(tree).replace(",", " ").split()),
    )
    assert (result["game"]["answers"]["name"], result["game"]["mode"]) == ("nyt-2026c", "hard")
    detour = on(GAMES.replace("raise,aalii", "raise,fuzzy,aalii"), "verify", "--json").json
    assert detour["game"]["mode"] == "normal"


def sections_text(tree):
    """The same words may follow several patterns, so some of its headings stand twice."""
    return "".join(
        f"## {', '.join([*(move.guess for move in moves), node.guess])}\n"
        + "".join(f"| {pattern} | {child.guess} |\n" for pattern, child in node.then.items())
        for moves, node in walk(tree.root)
        if node.then
    )


def test_a_whole_tree_comes_back_from_sections(tmp_path):
    tree = load_tree(ROOT / "trees" / "tarse.hard.json")
    headings = re.findall("##.*", text := sections_text(tree))
    assert len(set(headings)) < len(headings)
    (tmp_path / "tree.md").write_text(text)
    assert load_strategy(tmp_path / "tree.md").root == tree.root


def test_a_misspelt_answer_does_not_make_a_list_of_its_own(on):
    games = games_text(load_tree(ROOT / "trees" / "tarse.hard.json"))
    [game] = re.findall(r".*,fuzzy\n", games)
    result = on(games.replace(game, game.replace("fuzzy", "fuqzy")), "verify", "--json")
    assert (result.code, result.json["missed"]) == (1, ["fuzzy"])
    assert result.json["errors"] == [
        "it is incomplete: 1 of the 3,250 answers of nyt-2026c + fuqzy are missing"
    ]


def test_options_overrule_what_is_found(on):
    games = games_text(load_tree(ROOT / "trees" / "tarse.hard.json"))
    assert "illegal in ultra mode" in on(games, "verify", "--mode", "ultra").out
    assert "the limit is 4" in on(games, "verify", "--max-guesses", "4").out
    assert "all 2,309 games" in on(games, "verify", "--lists", "nyt-2022").out


def test_part_of_a_named_list_is_incomplete(on):
    part = GAMES.replace("raise,aalii\n", "")
    result = on(part, "verify", "--json")
    assert (result.code, len(result.json["missed"])) == (1, 2306)
    assert result.json["errors"] == [
        "it is incomplete: 2,306 of the 2,309 answers of nyt-2022 are missing"
    ]
    assert "2,312 of the 2,315" in on(part, "verify", "--lists", "original").out
    for args in (["show"], ["page", "-o", "p.html"], ["convert", "--to", "games", "-o", "out"]):
        result = on(part, *args)
        assert (result.code, "incomplete" in result.err) == (0, True)
    assert Path("out").read_text() == part


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        (PATTERNS.replace(".Gy..", ".G..."), [], "no answer reaches the branch raise:.G..."),
        (GAMES + "raise,raise\n", [], "no answer reaches the branch raise:GGGGG"),
        (GAMES + "raise,rxxxx,rough\n", ["--guesses", "g.txt"], "rxxxx is not in the guess list"),
    ],
)
def test_a_false_claim(on, text, options, error):
    Path("g.txt").write_text("raise")
    result = on(text, "verify", *options)
    assert (result.code, error in result.out) == (1, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAMES + "\nraise,count\n", "line 6: it plays COUNT where line 2 plays CLOUT"),
        (GAMES + "slate,crane\n", "line 5: it plays SLATE where line 1 plays RAISE"),
        (GAMES + "raise,clo", 'line 5: "clo" is not a word of 5 letters'),
        (GAMES * 3 + "raise,\x1b[31m", "is not a word"),
        ("raise\nclout\n", "not a tree or a sheet"),
        (PATTERNS + "raise ....G", "line 5: the game stops before its answer"),
        (PATTERNS * 9 + "raise ...? clout", "is not a pattern"),
        (SELBY.replace("GGGGG2", "GGGGG7", 1), "line 2: GGGGG7 is out of turn"),
        (SELBY.replace("GGGGB2", "GGGGB3"), "GGGGB3 is out of turn"),
        (SELBY[:25], "stops before its answer"),
        (ARRAYS[:-5], "line 4: not valid JSON"),
        (ARRAYS.replace('"cloud"', "7"), "after raise:..... clout:GGGG.: the game stops before"),
        ('["raise", "clout"]', "not a tree or a sheet"),
        ('{"name": "raise", "sizes": {"1": 4, "2": 9}}', "not a tree or a sheet"),
        (
            json.dumps(PLAYED).replace('"clout", "cloud"', '"clout.", "cloud"'),
            '"clout." is not a word',
        ),
        (f'{{"easy": {TUPLES}, "hard": {TUPLES}}}', "has 2 trees"),
        (json.dumps({"easy": NESTED, "hard": NESTED}), "has 2 trees"),
        (json.dumps(NESTED).replace("_+?__", "_+?_!"), '"_+?_!" is not a pattern'),
        (json.dumps(NESTED | {"guess": None}), "not a tree or a sheet"),
        ("export default " + json.dumps(NESTED)[:-1], "cut short"),
        (
            HISTORIES.replace("clout22220", "count22220"),
            "follows a key that plays CLOUT",
        ),
        (HISTORIES.replace("22220", "2222"), "is not a game so far"),
        (
            json.dumps({"n": NODES, "e": [*EDGES, (3, "00000", 0)]}),
            "do not all lead from one opener",
        ),
        (json.dumps({"n": NODES, "e": [*EDGES, (3, "00000", 2)]}), "250 guesses deep"),
        (json.dumps({"n": NODES, "e": [*EDGES, (0, "00001", 9)]}), "stops before its answer"),
        (SECTIONS + "| 22220 | clour |", "plays CLOUR where another branch plays CLOUD"),
        (
            SECTIONS.replace("raise, clout", "raise, count"),
            "COUNT where another branch plays CLOUT",
        ),
        ('{"guess": "raise", "guess": "slate"}', '"guess" has two different values'),
        ("{}", "not a tree or a sheet"),
        ("let tree = " + "{a: " * 5000, "250 guesses deep"),
        ("raise,aali\n" + GAMES, 'line 1: "aali" is not a word of 5'),
        (GAMES + "rais,clout,cloud", 'line 5: "rais" is not a word of 5'),
        ('["raise", {".....": ' * 300 + '"clout"' + "}]" * 300, "250 guesses deep"),
        ("raise,clout," * 200 + "cloud", "250 guesses deep"),
    ],
    ids=lambda text: text[-20:],
)
def test_the_wrong_shape(on, text, cause):
    assert on(text, "verify").refuses(cause)


def test_the_spelling_that_the_replay_found_is_named(on):
    assert '"0" green, "1" yellow, "2" grey' in on(SAMPLES["green named again"], "verify").err
    assert "colours" not in on(PATTERNS, "verify").err


def test_a_false_pattern_does_not_change_the_spelling(on):
    result = on(json.dumps(NESTED).replace("++++_", "+++?_"), "verify")
    assert (result.code, "CLOUD: the tree has no next guess" in result.out) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "raise 1 raise\nranch 2 raise ggbbb ranch\nclout 2 raise bbbbb clout\n"
        "cloud 3 raise bbbbb clout ggggb cloud\n",
        '{"total": 8, "results": [{"answer": "raise", "guesses": []},'
        '{"answer": "ranch", "guesses": ["raise"]}, {"answer": "clout", "guesses": ["raise"]},'
        '{"answer": "cloud", "guesses": ["raise", "clout"]}]}',
    ],
)
def test_games_that_name_their_answer(on, text):
    Path("four.txt").write_text("cloud clout raise ranch")
    result = on(text, "verify", "--answers", "four.txt", "--json").json
    assert (result["valid"], result["total"]) == (True, 8)


def test_a_title_with_the_opener_and_a_figure_is_no_game(on):
    text = "raise 7\n" + GAMES.replace("raise\n", "")
    assert on(text, "verify", "--json").json["total"] == 7


def test_short_patterns_of_digits_are_no_counts(on):
    text = "cat 3 222\ncat 022 2 bat\ncat 022 2 bat 022 1 hat\n"
    assert on(text, "verify", "--json").json["total"] == 6
    assert on(text.replace("bat 022", "bat 002"), "verify").code == 1


def test_a_false_pattern_above_a_section_is_reported(on):
    assert on(SECTIONS.replace("00000", "00001"), "verify").code == 1


def test_the_list_says_which_guesses_on_the_way_are_answers(on):
    Path("a.txt").write_text("aalii cloud clout")
    assert on(HISTORIES, "verify", "--answers", "a.txt", "--json").json["total"] == 7


@pytest.mark.parametrize("opener", ["cloud", "raise"])
@pytest.mark.parametrize("kind", ["games", "selby"])
def test_a_tree_of_one_answer_comes_back(cli, opener, kind):
    Path("a.txt").write_text("cloud")
    cli("solve", opener, "--answers", "a.txt", "-o", "tree.json")
    assert cli("convert", "tree.json", "--to", kind, "-o", "out").code == 0
    assert cli("verify", "out", "--answers", "a.txt").code == 0
    assert cli("convert", "out", "--to", "json", "-o", "again.json").code == 0
    assert load_tree("again.json").root == load_tree("tree.json").root


@pytest.mark.parametrize("word", ["mine", "notes", "niños"])
def test_a_lone_word_is_a_tree_only_by_a_list_of_answers(on, cli, word):
    assert on(word, "verify").refuses("give its list with --answers")
    Path("a.txt").write_text(word, "utf-8")
    assert on(word, "verify", "--answers", "a.txt", "--json").json["total"] == 1
    assert on(word, "convert", "--answers", "a.txt", "--to", "json", "-o", "out").code == 0
    assert cli("verify", "out").code == 0
    Path("a.txt").write_text("cloud")
    assert on(word, "verify", "--answers", "a.txt").code != 0


def test_json_of_too_many_values_is_refused_before_it_is_parsed(on, monkeypatch):
    monkeypatch.delattr("orjson.loads")
    assert on("[" + "[]," * 2_000_000 + "[]]", "verify").refuses("3,000,000 values")


def test_convert_refuses_a_sheet_and_its_own_input(on, cli):
    sheet = ROOT / "trees" / "everyday-4.sheet.json"
    assert cli("convert", sheet, "--to", "games", "-o", "out").refuses("is a sheet")
    assert on(GAMES, "convert", "--to", "json", "-o", "tree").refuses("the file to convert")
    assert Path("tree").read_text() == GAMES


def test_games_stay_text_in_a_spreadsheet(on):
    on("=ab,+ab\n=ab,@ba\n=ab,-cc", "convert", "--to", "games", "-o", "out")
    assert Path("out").read_text() == "'=ab,'+ab\n'=ab,'-cc\n'=ab,'@ba\n"


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(3, limits.LONGEST_WORD), st.sampled_from(ALPHABETS))
def test_a_tree_comes_back_from_every_format(tmp_path_factory, seed, length, alphabet):
    game = invented_game(random.Random(seed), 12, 20, "normal", 8, length, alphabet)
    tree = solve(game.guesses.words[0], game, optimal=False, threads=1, memory=1).tree
    assume(tree)
    path = tmp_path_factory.mktemp("formats") / "tree"
    options = {"answers": game.answers, "guesses": game.guesses, "max_guesses": 8}
    reformatted = json.dumps(json.loads(tree_text(tree)), indent=3, sort_keys=True)
    for text in (tree_text(tree), reformatted, games_text(tree), selby_text(tree)):
        path.write_text(text, "utf-8")
        again = load_strategy(path, options)
        assert (again.root, again.stats) == (tree.root, tree.stats)
