"""Weights and past answers in the forms that people have."""

import json
from datetime import date
from pathlib import Path

import pytest

from wordtree import InputError
from wordtree.formats.lists import read_answers, read_list, read_past, read_weights

COUNTS = {"crane": 1200, "slate": 35, "total": 7}
SHARES = {"crane": 0.5, "slate": 1.2e-7, "total": 0.25}
DAYS = {"cigar": date(2024, 2, 1), "rebut": date(2024, 2, 2), "march": date(2024, 2, 3)}


@pytest.fixture
def read(tmp_path):
    def result_and_notes(reader, text, **options):
        path, notes = tmp_path / "mine.txt", []
        path.write_text(text, "utf-8")
        return reader(path, notes.append, **options), "\n".join(notes)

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
        '"Thursday, February {day}, 2024",{word}',
    ],
)
def test_past_answers_with_their_days(read, row):
    text = "\n".join(row.format(day=day.day, word=word.upper()) for word, day in DAYS.items())
    assert read(read_past, text)[0] == DAYS


@pytest.mark.parametrize(
    ("text", "history"),
    [
        ("", {}),
        ("cigar, rebut march", dict.fromkeys(DAYS)),
        ("cigar,2024-02-01\ncigar,2021-06-19\nrebut,", {"cigar": DAYS["cigar"], "rebut": None}),
        ("45323,cigar\n45324,rebut\n45325,march", DAYS),
        (json.dumps({str(day): word for word, day in DAYS.items()}), DAYS),
        (json.dumps({w: [[9, "6/19/21"], [10, f"2/{d.day}/24"]] for w, d in DAYS.items()}), DAYS),
    ],
)
def test_past_answers(read, text, history):
    assert read(read_past, text)[0] == history


def test_a_day_that_may_be_a_month_is_left_out(read):
    history, notes = read(read_past, "date,word\n01/02/2024,cigar")
    assert (history, "its dates were left out" in notes) == ({"cigar": None}, True)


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
    assert ("--weights" in read(read_answers, text)[1]) == is_noted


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
