"""Word lists in the forms that people have."""

import json
import os
import random
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.formats.lists.dressing import dressed
from tests.games import ANSWERS, GUESSES
from wordtree import Game, InputError, limits, load_tree, verify
from wordtree.formats.lists.words import read_list

WORDS = ("crane", "niños", "slate")

SILENT_FORMS = {
    "case and order": "SLATE\nCrane\nNIÑOS\n",
    "crlf": "crane\r\nniños\r\nslate\r\n",
    "cr": "crane\rniños\rslate",
    "spaces": "\n  crane\t\n\n\xa0niños\u200b\xa0\nslate \n\n",
    "comments": "# mine, [new]\ncrane # best\n// more\nniños\nslate",
    "duplicates": "crane\nslate\nniños\nCRANE\n",
    "decomposed": unicodedata.normalize("NFD", "crane\nniños\nslate"),
    "commas": "crane,niños, slate,",
    "semicolons": "crane;niños\nslate;\n",
    "tabs": "crane\tniños\tslate",
    "blanks": "crane niños\nslate  crane\n",
    "every separator": "crane, niños; slate\tcrane slate",
    "quoted": '"crane", "niños",\n"slate"',
    "quoted lines": "'crane',\n\u201cniños\u201d,\n'slate'",
    "numbered": "1. crane\n2) niños\n10.slate",
    "numbered on one line": "1. crane, 2. niños, 3. slate",
    "tags": "#1 crane\n#2 niños\n#3 slate",
    "tags after words": "crane #1, niños #2\nslate #3",
    "tags on one line": "crane\ncrane\nniños (#2) slate (#3)",
    "fenced": "```text\ncrane\nniños\nslate\n```",
    "references": "[1] crane\n[2] niños\n[3] slate",
    "bullets": "- crane\n* niños\n•slate",
    "tight bullets": "-crane\n-niños\n-slate",
    "json": json.dumps(WORDS),
    "json indented": json.dumps({"words": WORDS}, indent=2, ensure_ascii=False),
    "javascript": "/* [old] */ export const WORDS: string[] = [\n 'crane', // it's\n"
    " `niños`,\n 'slate',\n];\n",
    "script": 'const W=["crane","niños","slate"];\nconst today=W[0];',
    "trailing comments": "# İngilizce\ncrane // new\nNIÑOS\nslate",
    "dashed numbers": "1-crane\n2-niños\n(3) slate",
    "unquoted": "words = [crane, niños, slate]",
    "minified": 'var La=new Set(["crane","niños","slate"]),n=5;',
}
NOTED_FORMS = {
    "header": ("word\nslate\ncrane\nniños", '"word" was taken as a heading'),
    "header as long as a word": ("words\ncrane\nniños\nslate", '"words" was taken as a heading'),
    "title": ("My five-letter list\n=======\n\nslate\ncrane\nniños", "was taken as a heading"),
    "counts": ("crane,12345\nniños,23456\nslate,7", "column 1"),
    "five-digit counts": ("crane 12345\nniños 23456\nslate 10007", "column 1"),
    "ranks": ("1\tcrane\n2\tniños\n3\tslate", "column 2"),
    "csv": ("words,count\nslate,5\ncrane,\nniños,1", "heading"),
    "unknown header": ("lemma;share\nslate;0,5\ncrane;0,25\nniños;0,25", "heading"),
    "dates": (
        'Past answers,,\n\nDate,No,Word\n"Jun 19, 2021",0,CRANE\n"Jun 20, 2021",1,NIÑOS\n'
        '"Jun 21, 2021",2,SLATE\n',
        "column 3",
    ),
    "short dates": ("6/19/21 crane\n6/20/21 niños\n6/21/21 slate", "column 2"),
    "two columns of words": ("hint,answer\nheron,crane\nchild,niños\nrocks,slate", "column 2"),
    "markdown": ("| word | n |\n|---|---|\n| crane | 1 |\n| niños | 2 |\n| slate | 3 |", "column"),
    "totals": (
        "crane,2\nniños,1500\nslate,3\nTotal,1505",
        "line 4: this was taken as a row of totals",
    ),
    "title of words": ("Valid words\nslate\ncrane\nniños", '"valid words" was taken as a heading'),
    "puzzle numbers": ("Wordle #1: crane\nWordle #2: niños\nWordle #3: slate\n" * 3, "column 2"),
    "title over a grid": ("Answers so far\ncrane niños slate\nslate crane niños", "heading"),
    "title with wide spaces": ("Word  list2\ncrane niños\nslate crane", "heading"),
    "name that starts like one for words": (
        "words,primer\ncrane,bird\nniños,kids\nslate,rock",
        "column 1",
    ),
    "header between spaces": ("hint answer\nheron crane\nchild niños\nrocks slate", "column 2"),
    "title in a first cell": ("Answers,,\ncrane,niños,slate\nslate,crane,niños", "heading"),
    "months as long as words": ("March 31: CRANE\nApril 1: NIÑOS\nApril 2: SLATE", "column 3"),
    "dates with commas": ("Jun 9, 2021 crane\nJun 10, 2021 niños\nJun 11, 2021 slate", "column 2"),
    "keys of arrays": (json.dumps({word: [[100, "1/1/22"]] for word in WORDS}), "column 1"),
    "keys of dates": (
        '{"crane": ["2024-03-01"], "niños": [], "slate": ["2024-03-02"]}',
        "column 1",
    ),
    "script of keys of arrays": ("// Mine\n{crane: [1], niños: [2], slate: [7],}", "column 1"),
    "script of keys": ("const seen = {crane: 1, niños: 2, slate: 7};", "column 1"),
    "falling numbers": ("Number,Target\n1002,crane\n1001,niños\n999,slate", "column 2"),
    "quoted prose": ('word,means\ncrane,"a; b"\nniños,"c; d"\nslate,"e; f"', "column 1"),
    "no first count": ("crane,n/a\nniños,20\nslate,3", "column 1"),
    "pandas": (",0\n0,crane\n1,niños\n2,slate", "column 2"),
    "array in a cell": ('word,tags\ncrane,["rare"]\nniños,\nslate,', "column 1"),
    "header of words": ("words,notes\ncrane,bird\nniños,kids\nslate,rock", "column 1"),
    "flags": ("crane,FALSE\nniños,FALSE\nslate,TRUE", "column 1"),
    "error cells": ("rank,word\n#N/A,crane\n########,niños\n#DIV/0!,slate", 'column 2, "word"'),
    "too wide": ("6/19/21 crane\n######## niños\n6/21/21 slate", "column 2"),
    "months": ("March 1: CRANE\nMarch 2: NIÑOS\nMarch 3: SLATE", "column 3"),
    "numbered days": ("#9 - 3/1/24 - CRANE\n#10 - 3/2/24 - NIÑOS\n#11 - 3/3/24 - SLATE", "column"),
    "default header": ("Column1\ncrane\nniños\nslate", "heading"),
    "joined tables": ("words,n\ncrane,1\nwords,n\nniños,2\nslate,3", "heading"),
    "stray quote": ('crane,"5 in\nniños,2\nslate,3', "column 1"),
    "keys": ('{"crane": 0.5, "niños": 1, "slate": 1e-7}', 'column 1, "key"'),
    "keys of records": (json.dumps({"all": {word: {"n": 1} for word in WORDS}}), "column 1"),
    "values": ('{"2024-03-01": "crane", "2024-03-02": "niños", "2024-03-03": "slate"}', "column 2"),
    "pairs": (json.dumps([[word, 12345] for word in WORDS]), "column 1"),
    "records": (json.dumps({"days": [{"by": "staff", "answer": w} for w in WORDS]}), '"answer"'),
    "script of records": (f"export default {[{'id': 1, 'word': w} for w in WORDS]}", '"word"'),
    "counts after colons": ("crane: 120\nniños: 345\nslate: 678", "column 1"),
    "one tick": ("crane,x\nniños,\nslate,", "column 1"),
    "the only no": ("crane,no\nniños,yes\nslate,yes", "column 1"),
    "title over pairs": ("Wordle answers\ncrane niños\nslate", "heading"),
    "header over labels": (
        "lemma,class\n" + "slate,noun\ncrane,noun\nniños,noun\nslate,verb\ncrane,verb\nniños,verb",
        "heading",
    ),
    "labels": ("crane,valid\nniños,valid\nslate,valid\n" * 3, "column 1"),
}


@pytest.fixture
def read(tmp_path):
    def words_and_notes(content):
        path, notes = tmp_path / "words.txt", []
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_list(path, notes.append).words, "\n".join(notes)

    return words_and_notes


@pytest.mark.parametrize("form", SILENT_FORMS)
def test_forms_that_need_no_note(read, form):
    assert read(SILENT_FORMS[form]) == (WORDS, "")


@pytest.mark.parametrize("form", NOTED_FORMS)
def test_what_is_left_out_gets_a_note(read, form):
    text, note = NOTED_FORMS[form]
    words, notes = read(text)
    assert words == WORDS
    assert note in notes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(read, encoding):
    words, notes = read("crane\r\nniños\r\nslate".encode(encoding))
    assert (words, "Windows-1252" in notes) == (WORDS, encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("GRÖẞE\ngrüße", ("größe", "grüße")),
        ("СЛОВА,ЁЖИКИ", ("слова", "ёжики")),
        ("(12)/3=4\n(15)/3=5", ("(12)/3=4", "(15)/3=5")),
        ("#10007\n#10009\n10037", ("10037",)),
        ("KIRAZ\nİLERİ", ("ileri", "k\u0131raz")),
        ("10007,10009\n00123,99991", ("00123", "10007", "10009", "99991")),
        ("[10007, 10009]", ("10007", "10009")),
        ("1. 10007\n2. 10009", ("10007", "10009")),
        ("prime\n10009\n10007", ("10007", "10009")),
        ("1000,10007\n1001,10009\n1002,10037", ("10007", "10009", "10037")),
        ("48/6+1=9\n-1+10=09\n12*3=036", ("-1+10=09", "12*3=036", "48/6+1=9")),
        ('["48\\/6+1=9"]', ("48/6+1=9",)),
        ("48/6+1=9,12\n10+20=30,7", ("10+20=30", "48/6+1=9")),
        ("crane,1\nslate,2\ntotal,5", ("crane", "slate", "total")),
        ("words,crane,slate", ("crane", "slate", "words")),
        ("crane,1\nslate,2\ntotal,3", ("crane", "slate", "total")),
        ("word,rank\ncigar,rare\nrebut,2", ("cigar", "rebut")),
        ("opener,n\ncrane,1\nFALSO,2", ("crane", "false")),
        ("crane\r\nFALSCH\r\nslate\r\n", ("crane", "false", "slate")),
        ("Mot\ncrane\nFAUX\nslate", ("crane", "false", "slate")),
        ("PERRO\nFALSO\nTOTAL", ("falso", "perro", "total")),
        ("palabra,n\nperro,1\nFALSO,2", ("falso", "perro")),
        ("word,count\ncrane,1", ("crane",)),
        ("won,word\nyes,crane", ("crane",)),
        ("Five letter words\ncrane slate raise", ("crane", "raise", "slate")),
        ("Primel #1: 10037\nPrimel #2: 10007\nPrimel #3: 10009", ("10007", "10009", "10037")),
        ("words,3\ncrane,1\nslate,2", ("crane", "slate", "words")),
    ],
)
def test_other_alphabets_and_awkward_first_words(read, text, words):
    assert read(text)[0] == words


@pytest.mark.parametrize(
    "text",
    [
        "guess\nhello\nworld",
        "words,crane,slate",
        "Vocab\nslate\ncrane",
        "\n".join(["vocab", *sorted(ANSWERS)]),
    ],
)
def test_a_first_word_that_stands_out_is_kept_with_a_note(read, text):
    words, notes = read(text)
    assert text[:5].lower() in words
    assert "was taken as a word" in notes


@pytest.mark.parametrize("text", ["crane\nx-ray\nslate", "*crane*\n*slate*"])
def test_a_stray_sign_gets_a_note(read, text):
    assert "signs were read as letters" in read(text)[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no words"),
        ("# none\n\n", "has no words"),
        ("[]", "has no words"),
        (
            "crane\n\nplanet\nslate",
            'line 3: "planet" has 6 letters, but the words before it have 5',
        ),
        ("planet\ncrane\nslate", 'line 1: "planet" has 6 letters, but the words after it have 5'),
        ("crane,planet,raise\nslate,tarse,clout\nshore,store,snore", 'line 1: "planet"'),
        ("planet,1\ncrane,2\nslate,3", 'line 1: "planet"'),
        ('[\r\n"crane",\r\n"slate",\r\n"planet"]', 'line 4: "planet"'),
        ("crane\nice cream\nslate", 'line 2: "ice"'),
        ("words\nslate\ncrane", "may be a heading or a word"),
        ("word\nwing\nable", "may be a heading or a word"),
        ("spanish,english\nperro,hound\nnoche,night", "column 1 or column 2"),
        ("spanish english\nperro hound\nnoche night", "column 1 or column 2"),
        ("crane,planet\nslate,orange", "column 1 or column 2"),
        ("word,n\ncrane,1\n,2\nslate,3", "line 3: column 1 has no word"),
        ("crane\ncan't", "can't be a letter"),
        ("crane\n" * 30 + "ab\x1b[m", "U\\+001B"),
        ('var a=["crane"],\nb=["slate"]', "has 2 arrays. To choose, put #a or #b after"),
        ('["crane", "sla', "cut short"),
        ('["able", null]', "words alone"),
        ('["crane", "slate"]\naalii\n', 'line 2: "aalii" is outside'),
        ("[words]\ncrane\nslate", 'line 2: "crane" is outside'),
        ("crane\nabout: [rare]\nother", 'line 1: "crane" is outside'),
        ('about\n["crane"]', "line 2"),
        ('{"daily": ["crane"], "valid": ["slate"]}', "has 2 arrays"),
        ('{"words": "crane slate", "count": 2}', "its keys are no list"),
        ('[{"hint": "heron", "text": "crane"}]', "column 1 or column 2"),
        ('[\n{"word": "crane", "n": 1},\n{"n": 22}]', "line 3: column 1 has no word"),
        ("cigar,used\nsissy,new\nrebut,new", '"cigar" may be a heading or a word'),
        ("cigar,X\nsissy,5\nrebut,4", '"cigar" may be a heading or a word'),
        ("cigar,rare\nsissy,5\nrebut,7", '"cigar" may be a heading or a word'),
        ("words,birds\ncrane,heron\nswift,eagle", "may be a heading or a word"),
        ("word\nice cream\ncrane\nslate", 'line 2: "ice"'),
        ("Column1\nice cream\ncrane\nslate", 'line 2: "ice"'),
        ("crane slate raise\nplanet", 'line 2: "planet"'),
        ("crane\n#N/A\nslate", 'line 2: "#n/a"'),
        ("crane\nslate,false", "column 1 or column 2"),
        ("Answers\tso\tfar\nbatch\tcatch\tcloud\neerie\tgeese\thatch", "column 1 or column 2"),
        ("Answers So Far\ncrane slate raise\nclout cloud clour", "column 1 or column 2"),
        ("batch 1, catch 2\neerie 3, geese 4", "column 1 or column 2"),
        ("1,cigar,tough\nrebut,tough\n3,sissy,tough\n4,humph,tough", "line 2: it has 2 cells"),
        ("word,state,n\n,valid,1\n,extra,2", "line 2: column 1 has no word"),
        ("cigar,5\nrebut,7\ntotal,", 'is "total" a word?'),
        (b"crane\r\nslate\r\n\x1a", "the stray Ctrl-Z"),
        ("guess,answer\ncrane,heron\nslate,rocks", "put #guess or #answer after"),
        (b"PK\3\4\0\0\0\0\x08", "is not text"),
    ],
)
def test_lists_that_are_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("unit", "count", "cause"),
    [
        ("x", limits.FILE_BYTES + 1, "32 MB"),
        ("\n", limits.LINES + 1, "lines"),
        ("[],", limits.RECORDS + 1, "records"),
        ("a\v", limits.CELLS + 1, "cells"),
    ],
)
def test_limits(read, unit, count, cause):
    with pytest.raises(InputError, match=f"over the limit of .*{cause}"):
        read(unit * count)


def test_a_huge_list_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.delattr("wordtree.formats.lists.splitting._split")
    with pytest.raises(InputError, match="over the limit of 500,000 words"):
        read("crane\n" * 550_000)


ARRAYS = '{"likely": ["crane", "slate", "shore"], "rest": ["aahed", "zoeal", "fjeld"]}'


@pytest.mark.parametrize(
    ("text", "choice", "words"),
    [
        (ARRAYS, "likely", "crane shore slate"),
        (ARRAYS, "rest", "aahed fjeld zoeal"),
        ('{"en": {"words": ["crane"]}, "es": {"words": ["perro"]}}', "es.words", "perro"),
        ('{"old": {"crane": 1}, "new": {"slate": 2, "shore": 9}}', "new", "shore slate"),
        ('var La=["crane"],Ta: string[] = ["slate"];', "Ta", "slate"),
        ('[{"hint": "heron", "text": "crane"}]', "text", "crane"),
        ("spanish,english\nperro,hound\nnoche,night", "English", "hound night"),
        ("negro,white\nperro,hound\nnoche,night", "white", "hound night"),
        ("word,a/b #2\nperro,hound\nnoche,night", "2", "hound night"),
        ("word,en/us\nperro,hound\nnoche,night", "en/us", "hound night"),
        ("perro hound\nnoche night", "2", "hound night"),
        ("mine\ncrane\nslate", "mine", "crane slate"),
    ],
)
def test_a_name_after_the_file_picks_a_column_or_an_array(tmp_path, text, choice, words):
    (tmp_path / "lists").write_text(text)
    found = read_list(tmp_path / f"lists#{choice}")
    assert (found.name, found.words) == (f"lists#{choice}", tuple(words.split()))


@pytest.mark.parametrize(
    ("text", "choices"),
    [(ARRAYS, "#likely or #rest"), ("word,n\ncrane,5", "#word or #n"), ("crane", "#1")],
)
def test_an_unknown_name_is_refused_with_the_choices(tmp_path, text, choices):
    (tmp_path / "lists").write_text(text)
    with pytest.raises(InputError, match=f"put {choices} after"):
        read_list(tmp_path / "lists#other")


def test_a_file_whose_own_name_has_a_hash_comes_first(tmp_path):
    (tmp_path / "lists").write_text(ARRAYS)
    (tmp_path / "lists#rest").write_text("hint,word\nheron,crane")
    assert read_list(tmp_path / "lists#rest").words == ("crane",)
    assert read_list(tmp_path / "lists#rest#hint").words == ("heron",)


def test_a_tree_from_a_chosen_array_verifies(cli):
    Path("lists.json").write_text(ARRAYS)
    game = ["--answers", "lists.json#likely", "--guesses", "lists.json#rest", "--memory", "1"]
    path = cli("solve", "crane", *game, "--json").json["file"]
    assert "all 3 games" in cli("verify", path).out
    assert cli("convert", path, "--to", "games", "-o", "lists.json").refuses("word lists")
    Path("lists.json").write_text(ARRAYS.replace("shore", "snore"))
    assert "has changed" in cli("verify", path).out


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "2026-11-0{n},{word}"),
        ("", "Nov {n}, 2026 {word}"),
        ("", "{word} 123456789{n}"),
        ("word,percentage\n", "{word},{n}.5"),
        ("dictionary,word\n", "definition,{word}"),
    ],
)
@pytest.mark.parametrize("words", ["basketball strawberry", "100+23=123 100+24=124"])
def test_long_words_beside_dates_and_names_as_long(read, header, row, words):
    lines = (row.format(n=n, word=word) for n, word in enumerate(words.split(), 1))
    assert read(header + "\n".join(lines))[0] == tuple(words.split())


def test_a_dressed_list_is_read_exactly_or_refused(read):
    exact = 0
    for seed in range(500):
        words, text = dressed(random.Random(seed))
        with suppress(InputError):
            assert read(text)[0] == tuple(sorted(words)), text
            exact += 1
    assert exact > 450


@pytest.mark.parametrize("table", sorted((ROOT / "trees").glob("*.csv")), ids=lambda p: p.name)
def test_our_tables_give_every_opener(read, table):
    text = table.read_text()
    german = text.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    german = re.sub(r"\bfalse\b", "FALSCH", re.sub(r"\btrue\b", "WAHR", german))
    game = Game("nyt-2026b") if "any-word" in table.name else Game()
    assert read(text)[0] == read(german.encode("cp1252"))[0] == game.suggestible.words


def test_each_option_reads_such_lists(cli, small):
    clean = cli("solve", "climb", *small, "-o", "clean.json", "--json").json["total"]
    Path("a.csv").write_text("Word;Seen\n" + "".join(f"{a.upper()};1\n" for a in ANSWERS), "utf-16")
    Path("g.js").write_text(f"const G = {[g for g in GUESSES if g not in ANSWERS]};")
    Path("o.txt").write_text("1. CLIMB")
    options = ["--answers", "a.csv", "--guesses", "g.js", "--memory", "1"]
    result = cli("solve", "climb", *options, "-o", "messy.json", "--json")
    assert result.json["total"] == clean
    assert "lacked 12 of the answers" in result.err
    assert load_tree("messy.json").game.has_rules_of(load_tree("clean.json").game)
    assert cli("verify", "messy.json").code == 0
    assert cli("batch", *options, "--openers", "o.txt", "--out", "b", "--json").json["wins"] == 1


def test_answers_alone_say_what_the_guesses_are(cli):
    Path("a.txt").write_text("crane slate")
    assert "the words of nyt-2026" in cli("solve", "raise", "--answers", "a.txt").err
    Path("a.txt").write_text("crane niños", "utf-8")
    assert "the only guesses" in cli("solve", "crane", "--answers", "a.txt").err


def test_an_added_answer_needs_no_file_to_verify(cli):
    path = cli("solve", "tarse", "--lists", "nyt-2026b", "--add", "AALII", "--any", "--json").json[
        "file"
    ]
    assert Path(path) == Path("trees/tarse.nyt-2026b.add-aalii.any.json")
    assert "all 3,243 games (the plain game on nyt-2026b plus aalii" in cli("verify", path).out
    assert verify(load_tree(path)).valid


def test_an_answer_added_to_a_file(cli, small):
    path = cli("solve", "climb", *small, "--add", "watch,patch", "--json").json["file"]
    assert "all 14 games" in cli("verify", path).out
    Path("answers.txt").unlink()
    assert "all 14 games" in cli("verify", path).out


@pytest.mark.parametrize(
    "words",
    [
        "48/6+1=9 48/6+0=8 12+35=47 12+36=48 10-2*3=4",
        "größe grüße große grüne maßes",
        "con aux nul cot cop",
        "ёжики ножик ложка ножка вилка",
    ],
)
def test_every_command_follows(cli, words):
    Path("a.txt").write_text(words, "utf-8")
    opener, answer, *_ = words.split()
    game = ["--answers", "a.txt", "--memory", "1"]
    for command in ("solve", "sheet"):
        path = Path(cli(command, opener, *game, "--json").json["file"])
        assert path.parent == Path("trees")
        assert cli("verify", path).code == 0
        assert answer in cli("show", path, "--answer", answer).out
    [first, _] = cli("review", opener, answer, *game, "--json").json["moves"]
    assert answer in cli("next", f"{opener}:{first['pattern']}", *game, "--json").json["answers"]
    assert cli("best", *game).code == 0
    assert "SS" not in cli("solve", opener, *game).out


@pytest.mark.skipif(os.name != "posix", reason="needs a control character in a file's name")
def test_a_list_name_never_controls_the_terminal(cli):
    Path(name := "e\x1b[2J.txt").write_text("crane slate")
    game = ["--answers", name, "--memory", "1"]
    commands = [
        "solve crane -o t.json",
        "sheet crane -o s.json",
        "best",
        "next crane:.....",
        "rank",
    ]
    results = [
        cli(*command.split(), *game)
        for command in [*commands, "compare", "batch --out b --hours 1e-9"]
    ]
    results += [
        cli(command, file) for command in ("show", "verify") for file in ("t.json", "s.json")
    ]
    for result in results:
        assert (result.code, "\x1b" in result.out + result.err) == (0, False)


def test_a_list_that_has_changed_its_length(cli, small):
    cli("solve", "climb", *small, "-o", "tree.json")
    Path("answers.txt").write_text("planet")
    assert cli("verify", "tree.json").refuses("answers.txt has changed")


def test_convert_leaves_the_word_lists_alone(cli, small):
    cli("solve", "climb", *small, "-o", "tree.json")
    assert cli("convert", "tree.json", "--to", "games", "-o", "guesses.txt").refuses("word lists")
    assert Path("guesses.txt").read_text().split() == GUESSES


def test_a_long_numbering_is_not_taken_for_words_of_digits(read):
    words = tuple(str(10_007 + 14 * n) for n in range(2000))
    assert read("".join(f"{n},{word}\n" for n, word in enumerate(words, 1000)))[0] == words


def test_words_far_to_the_right(read):
    assert read("," * 300 + "crane\n" + "," * 300 + "slate")[0] == ("crane", "slate")
