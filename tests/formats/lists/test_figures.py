"""Weights and past answers in the forms that people have."""

import json
from datetime import date
from pathlib import Path

import pytest

from wordtree import Game, InputError
from wordtree.formats.lists.history import read_past
from wordtree.formats.lists.weights import read_weights
from wordtree.formats.lists.words import read_list
from wordtree.model.history import shipped_history

COUNTS = {"crane": 1200, "slate": 35, "total": 7}
SHARES = {"crane": 0.5, "slate": 1.2e-7, "total": 0.25}
TWELVE = "about other which their there first would these click price state email".split()
FALLING = {word: 9000 // rank for rank, word in enumerate(TWELVE, 1)}
NOVEMBER = [(word, date(2026, 11, day)) for day, word in enumerate(TWELVE, 1)]
DAYS = {"cigar": date(2024, 2, 1), "rebut": date(2024, 2, 2), "march": date(2024, 2, 3)}


def rows(row, words=TWELVE):
    """Return a line for each word, with its rank `n` and its count."""
    lines = (row.format(word=word, n=n, count=9000 // n) for n, word in enumerate(words, 1))
    return "".join(f"{line}\r\n" for line in lines)


def past(read, text, choice=""):
    history, notes = read(read_past, text, choice)
    return [(day.word, day.date) for day in history], notes


@pytest.fixture
def read(tmp_path):
    def result_and_notes(reader, text, choice="", **options):
        path, notes = tmp_path / "mine.txt", []
        path.write_text(text, "utf-8")
        return reader(Path(f"{path}{choice}"), notes.append, **options), "\n".join(notes)

    return result_and_notes


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("crane 1200\nslate 35\ntotal 7", COUNTS),
        ("   1200 CRANE\n     35 SLATE\n      7 TOTAL", COUNTS),
        ("crane: 1200\nslate: 35\ntotal: 7\ncrane: 1200", COUNTS),
        ("1\tcrane\t1200\n2\tslate\t35\n3\ttotal\t7", COUNTS),
        ('My counts,\n\nword,n\ncrane,"1,200.0"\nslate,35\ntotal,7\nTotal,1242', COUNTS),
        ("Wort;Anzahl\ncrane;1\xa0200\nslate;35\ntotal;7\nraise;#NV\nclout;", COUNTS),
        ("rank,word,pos,docs,freq\n1,crane,n,4,1200\n2,slate,n,9,35\n4,total,a,1,7", COUNTS),
        ("word,count,weight\ncrane,5,1200\nslate,6,35\ntotal,9,7", COUNTS),
        (json.dumps(COUNTS), COUNTS),
        (json.dumps([*COUNTS.items()]), COUNTS),
        (json.dumps([{"count": n, "word": word} for word, n in COUNTS.items()]), COUNTS),
        ("weights = {crane: 1200, slate: 35, total: 7}", COUNTS),
        ("crane,0.5\nslate,1.2e-7\ntotal,.25", SHARES),
        ("crane;0,5\nslate;1,2E-07\ntotal;0,25", SHARES),
        ("crane 0,5\nslate 1,2e-7\ntotal 0,25", SHARES),
        ("crane\t50 %\nslate\t1.2e-7\ntotal\t25%", SHARES),
        (json.dumps(SHARES, indent=1), SHARES),
        ("crane 60%\nslate 40%", {"crane": 60, "slate": 40}),
        ("crane;1.234.567\nslate;1.234\nraise;0", {"crane": 1234567, "slate": 1234, "raise": 0}),
        ("word,freq_rank,freq\n" + rows("{word},{n},{count}"), FALLING),
        ("word,count_rank,per_million\n" + rows("{word},{n}0,{count}"), FALLING),
        ("Wordle words,\r\nWord,Count\r\n" + rows("{word},{count}"), FALLING),
        ("Word counts,2026\nRows:,12\nWord,Count\n" + rows("{word},{count}"), FALLING),
        (json.dumps(dict(reversed(FALLING.items()))), FALLING),
        ("word,weight\ncrane,1\nslate,2\nraise,3", {"crane": 1, "slate": 2, "raise": 3}),
        ("crane;5\nFALSCH;2\nslate;9", {"crane": 5, "false": 2, "slate": 9}),
        ("the;9\nFALSCH;2\nand;7\nfaux;4", {"the": 9, "false": 2, "and": 7, "faux": 4}),
        ("THE 9\nSAND 2\nAND 7\nTRUE 4", {"the": 9, "sand": 2, "and": 7, "true": 4}),
        ("entry,worth,count\nbiome,a tool,9\nsplay,bird,8", {"biome": 9, "splay": 8}),
        ("crane,1000000000000", {"crane": 10**12}),
        ("10007 5\n10009 12", {"10007": 5, "10009": 12}),
        ("48/6+1=9,2\n10+20=30,7", {"48/6+1=9": 2, "10+20=30": 7}),
    ],
)
def test_weights(read, text, weights):
    assert read(read_weights, text)[0] == ("mine.txt", weights)


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_corpus_has_junk_and_words_of_every_length(read, gap):
    junk = ["the", ",", '"the', "of", "crane", "1984", "it's", "slate", 'said"', "OF", "ice cream"]
    text = "".join(f"{word}{gap}{900 - 7 * rank}\n" for rank, word in enumerate(junk))
    weights = read(read_weights, text)[0].by_word
    assert (weights["the"], weights["crane"], weights["slate"]) == (900, 872, 851)
    assert "ice" not in weights


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no weights"),
        ("crane\nslate", "has no weights"),
        ("word,rank\ncrane,1\nslate,2", "has no weights"),
        (rows("{n},{word}"), "no weights, but ranks or the like in column 1"),
        ("".join(sorted(rows("{word},{n}").splitlines(True))), "ranks or the like in column 2"),
        (rows("{word},{n}.0"), "ranks or the like in column 2"),
        (rows("{word} {n}7"), "ranks or the like in column 2"),
        ("word,freq_rank\ncrane,700\nslate,52", "ranks or the like"),
        (json.dumps({word: n for n, word in enumerate(TWELVE)}), "ranks or the like"),
        ("word,doc_count,raw_count\ncrane,5,70\nslate,2,90", "put #doc_count or #raw_count after"),
        ("crane 5\n\nslate -2", 'line 3: "slate" weighs -2'),
        ('{\n"crane": 5,\n"slate": -0.5}', 'line 3: "slate" weighs -0.5'),
        ("crane 5\nslate 1e999", 'line 2: "slate" weighs 1e999'),
        ("crane 5\nslate 2\nCRANE 6", 'line 3: "crane" has another weight on line 1'),
        ('{"crane": 5,\n"crane": 6}', 'line 2: "crane" has two different values'),
        ("crane,5\nslate,many\nraise,3", 'line 2: "many" is not a number'),
        ("crane,5,70\nslate,2,90", "may be in column 2 or column 3"),
        ("word,share\ncrane,0,5\nslate,1\nraise,2", "line 2: it has a number too many"),
        ("crane;987\nslate;1.234", 'line 2: "1.234" may have decimals or thousands'),
    ],
)
def test_weights_that_are_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(read_weights, text)


def test_a_name_after_the_file_picks_the_weights(read):
    text = "word,count,docs\n" + rows("{word},{n},{count}")
    assert read(read_weights, text, "#docs")[0] == ("mine.txt#docs", FALLING)
    assert read(read_weights, rows("{n},{word}"), "#1")[0].by_word["email"] == 12
    assert read(read_weights, json.dumps({"a": SHARES, "b": COUNTS}), "#b")[0].by_word == COUNTS
    with pytest.raises(InputError, match="has no weights"):
        read(read_weights, text, "#word")


@pytest.mark.parametrize("wrapper", ["{%s}", '{"counts": {%s}, "none": {"a": []}}'])
def test_an_object_of_weights_has_the_limit_on_words(read, monkeypatch, wrapper):
    monkeypatch.setattr("wordtree.limits.WORDS", 10)
    with pytest.raises(InputError, match="over the limit of 10 words"):
        read(read_weights, wrapper % json.dumps(FALLING)[1:-1], "#counts" * ("none" in wrapper))


def test_a_huge_object_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.delattr("orjson.loads")
    with pytest.raises(InputError, match="over the limit of 500,000 words"):
        read(read_weights, "{" + '"a":1,' * 600_000 + '"a":1}')


@pytest.mark.parametrize(
    "row",
    [
        "2024-02-0{day}\t{word}",
        "{word},2024/2/{day} 06:00",
        "2/{day}/24 {word}",
        "0{day}.02.2024;{word};95{day}",
        "#95{day} - Feb {day}, 2024 - {word}",
        "1{day} {day} February 2024: {word}",
        "{day}-Feb-24,{word}",
        "Thursday, February {day}, 2024: {word}",
        '"Thursday, February {day}, 2024",{word}',
    ],
)
def test_past_answers_with_their_days(read, row):
    text = "\n".join(row.format(day=day.day, word=word.upper()) for word, day in DAYS.items())
    assert past(read, text)[0] == [*DAYS.items()]


@pytest.mark.parametrize(
    ("text", "history"),
    [
        ("", []),
        ("cigar, rebut march", [(word, None) for word in DAYS]),
        (
            "cigar,2024-02-01\ncigar,2021-06-19\nrebut,",
            [("cigar", DAYS["cigar"]), ("cigar", date(2021, 6, 19)), ("rebut", None)],
        ),
        (
            json.dumps({"cigar": [[0, "6/19/21"], [957, "2/1/24"]], "rebut": []}),
            [("cigar", date(2021, 6, 19)), ("cigar", DAYS["cigar"]), ("rebut", None)],
        ),
        (json.dumps({str(day): word for word, day in DAYS.items()}), [*DAYS.items()]),
        (
            "sissy\nrebut\ncigar 2024-02-01",
            [("sissy", None), ("rebut", None), *[*DAYS.items()][:1]],
        ),
        ("2024-02-01,cigar\n2/2/2024,rebut\n3 Feb 2024,march", [*DAYS.items()]),
        ("date,word\n" + rows("26-11-{n:02},{word}"), NOVEMBER),
        ("Wordle answers 2026,\r\nDate,Word\r\n" + rows("{n}/11/2026,{word}"), NOVEMBER),
        ("Wordle answers 2026,\n" + rows("11/{n}/26,{word}"), NOVEMBER),
        ("date,word,reused\n" + rows("2026-11-{n:02},{word},false"), NOVEMBER),
        ("date,word,used\n2099-01-01,cigar,false", [("cigar", date(2099, 1, 1))]),
        ("updated,word,date\n" + rows("2026-12-01,{word},2026-11-{n:02}"), NOVEMBER),
        (
            "26-11-24,cigar\n26-11-25,rebut",
            [("cigar", date(2026, 11, 24)), ("rebut", date(2026, 11, 25))],
        ),
    ],
)
def test_past_answers(read, text, history):
    assert past(read, text)[0] == history


@pytest.mark.parametrize("system", [1900, 1904])
@pytest.mark.parametrize("first", [0, 1500])
@pytest.mark.parametrize("time", ["", ".25", ",75"])
def test_a_spreadsheets_serial_dates(read, system, first, time):
    days = [(day.word, day.date) for day in shipped_history()[first : first + 4]]
    zero = date(1899, 12, 30) if system == 1900 else date(1904, 1, 1)
    text = "".join(f"{(day - zero).days}{time};{word}\n" for word, day in days) + ";prate"
    history, notes = past(read, text)
    assert (history, "1 of its past answers have no date" in notes) == (
        [*days, ("prate", None)],
        True,
    )


@pytest.mark.parametrize(
    ("delimiter", "point", "false", "day", "encoding"),
    [
        (",", ".", "FALSE", "11/{n}/2026", "utf-8-sig"),
        (",", ".", "FALSE", "{n:02}/11/2026 00:00", "cp1252"),
        (";", ",", "FALSCH", "{n:02}.11.26", "cp1252"),
        (";", ",", "FAUX", "{serial}", "utf-8-sig"),
        ("\t", ",", "ONWAAR", "{n}-11-2026", "utf-16"),
    ],
)
def test_a_table_that_a_spreadsheet_saved_again(tmp_path, delimiter, point, false, day, encoding):
    lines = [["My words", "", "", ""], ["Date", "Word", "Share", ""]]
    for n, word in enumerate([*TWELVE[:5], false, *TWELVE[6:]], 1):
        share = str(n / 16).replace(".", point)
        lines.append([day.format(n=n, serial=46326 + n), word, share, ""])
    text = "".join(delimiter.join(line) + "\r\n" for line in [*lines, [""] * 4])
    (path := tmp_path / "saved.csv").write_bytes(text.encode(encoding))
    days = [(word.replace("first", "false"), day) for word, day in NOVEMBER]
    assert [(day.word, day.date) for day in read_past(path)] == days
    assert read_weights(path).by_word == {word: day.day / 16 for word, day in days}
    assert read_list(path).words == tuple(sorted(word for word, _ in days))


def test_a_day_that_may_be_a_month_is_left_out(read):
    history, notes = past(read, "date,word\n01/02/2024,cigar")
    assert (history, "its dates were left out" in notes) == ([("cigar", None)], True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2024-02-01,cigar\n2019-02-02,rebut", 'line 2: "2019-02-02" is no day since the game'),
        ("2024-02-01,cigar\n2024-02-30,rebut", 'line 2: "2024-02-30" is no day'),
        ("2024-02-01,cigar\nFeb 2,rebut", 'line 2: "feb 2" is no day'),
        ("word,is_used\ncigar,true\nrebut,false", 'line 3: .* may mean that "rebut" was never'),
        ("cigar,1\nrebut,0\nsissy,0", "line 2: column 2 may mean that"),
        ("word,played\ncigar,1\nrebut,1\ntopaz,0\nTotal,2", 'may mean that "topaz" was never'),
        ("cigar,x\nrebut,\nsissy,x", "line 2: column 2 may mean that"),
        ("word,is_used,updated\ncigar,1,2024-02-01\nrebut,0,2024-02-02", "line 3: column 2, "),
        ("word,last_used\ncigar,2024-02-01\nrebut,", "line 3: column 2, .* may mean that"),
        ("word,used,date\ncigar,yes,2024-02-01\nrebut,no,", "line 3: column 2, .* may mean"),
        ("word,first,last\ncigar,2021-06-19,2024-02-01", "put #first or #last after"),
    ],
)
def test_past_answers_that_are_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(read_past, text)


def test_a_name_after_the_file_picks_the_words_or_the_dates(read):
    assert past(read, "word,a,b\ncigar,2021-06-19,2024-02-01", "#b")[0] == [*DAYS.items()][:1]
    assert past(read, "day,guess,answer\n2024-02-01,crane,cigar", "#answer")[0][0][0] == "cigar"


def test_a_history_is_held_against_the_game(read):
    def game_and_notes(text, **options):
        game = Game(past=read(read_past, text)[0], **options)
        return game, " ".join(game.notes)

    flagged = "word,is_used,updated\nscore,true,2026-11-01\nscree,false,2026-11-01\n"
    with pytest.raises(InputError, match="line 2: 2 words share one day, 2026-11-01"):
        game_and_notes(flagged)
    game, notes = game_and_notes("2026-12-30\tscree\n2099-02-10\tsnore\n")
    assert (game.history[-1].word, "to come" in notes, "snore" in notes) == ("scree", True, False)
    game, notes = game_and_notes("2026-11-07\tprate\n", lists="nyt-2026b")
    assert ("prate" in game.answers, "prate" in notes.lower()) == (True, True)


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("bloom 1\nbroom 1\ngroom 20", True),
        ('{"bloom": 0.5, "groom": 0.25}', True),
        ("1,bloom\n2,broom\n3,groom", False),
        ("2024-02-01,bloom\n2024-02-02,groom", False),
        ("01.02.2024,bloom\n02.02.2024,groom", False),
        ("10007\n10009", False),
    ],
)
def test_numbers_beside_answers_point_to_weights(read, text, is_noted):
    assert ("--weights" in read(read_list, text, may_weigh=True)[1]) == is_noted


@pytest.mark.parametrize("text", ["", "\ufeff\r\n", "# none yet\n", "[]", "{}"])
def test_a_list_that_may_be_empty(read, text):
    assert not read(read_list, text, may_be_empty=True)[0].words


def test_one_file_as_answers_and_weights(cli):
    Path("w.txt").write_text("bloom 1\nbroom 1\ngloom 1\ngroom 20\n")
    Path("tree").write_text("groom\ngroom,broom\ngroom,gloom\ngroom,bloom\n")
    plain = cli("verify", "tree", "--answers", "w.txt", "--json")
    assert (plain.json["total"], "--weights w.txt" in plain.err) == (7, True)
    weighed = cli("verify", "tree", "--answers", "w.txt", "--weights", "w.txt", "--json")
    assert (weighed.json["total"], weighed.json["weight"]) == (26, 23)
    assert "not used" not in weighed.err
