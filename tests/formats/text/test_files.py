"""Bytes into text, and files that are written whole."""

import errno
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.conftest import ROOT
from wordtree import InputError
from wordtree.formats.text import files

TEXTS = [
    "saúde\n",
    "GRÖSSE,NAÏVE",
    "MZUNGU\nBMXERS\n",  # A program and a picture start with these letters.
    "# coding: latin-1\r\nniños\r\ncrane\r\n",
    "crane\n" * 50_000 + "cœurs",
    "\xa0niños\u200b\n",
    "ёжики ножик",
]


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:6])
def test_every_encoding_gives_the_same_text(tmp_path, text):
    path = tmp_path / "words.txt"
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]:
        data, notes = text.encode(encoding, "replace"), []
        path.write_bytes(data)
        assert files.read_text(path, notes.append) == data.decode(encoding)
        assert bool(notes) == (encoding == "cp1252" and not data.isascii())


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "żółty słowo książ miłość pięć ręka część więcej będzie również"),
        ("cp1251", "слово время книга земля школа город место жизнь право народ"),
        ("cp1252", "niños señor árbol lápiz común débil fácil jamón sueño baños"),
        ("cp1253", "λόγος νύχτα σπίτι φίλος χρώμα παιδί τόπος δρόμο"),
        ("cp1254", "güneş çocuk kapı değil ışık sınıf şehir doğru yarın başka"),  # noqa: RUF001
    ],
)
def test_a_code_page_of_windows_is_found_and_named(tmp_path, encoding, words):
    path, notes, text = tmp_path / "words.txt", [], words.replace(" ", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert files.read_text(path, notes.append) == text
    assert f'Windows-{encoding[2:]}. If "{words.split()[0]}" is not' in notes[0]


@pytest.mark.parametrize("is_supported", [True, False])
def test_a_mac_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, is_supported):
    calls = []

    def control(descriptor, command):
        calls.append(command)
        if not is_supported:
            raise OSError(errno.ENOTSUP, "not on this file system")

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    files.write_text(tmp_path / "tree.json", "new")
    assert calls == (["full"] if is_supported else ["full", "fsync"])


@pytest.mark.parametrize("name", ["words.xlsx", "renamed.csv"])
def test_a_workbook_is_told_to_be_saved_as_csv(cli, name):
    with zipfile.ZipFile(name, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    assert cli("solve", "crane", "--answers", name).refuses("a spreadsheet: save it as CSV")


@pytest.mark.parametrize(("held_for", "content"), [(2, "new"), (3, "old")])
def test_a_file_that_is_briefly_held_open_is_replaced(tmp_path, monkeypatch, held_for, content):
    path, replace, refusals = tmp_path / "tree.json", Path.replace, []
    path.write_text("old")

    def held(self, target):
        if len(refusals) < held_for:
            refusals.append(target)
            raise PermissionError(errno.EACCES, "in use")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "_RETRY_SECONDS", (0, 0))
    if content == "new":
        files.write_text(path, "new")
    else:
        with pytest.raises(InputError, match="in use"):
            files.write_text(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == (content, [path])


@pytest.mark.parametrize(("name", "cause"), [("out/", "is a folder"), ("-", "standard output")])
@pytest.mark.parametrize(
    "command",
    [
        ["solve", "raise", "-o"],
        ["sheet", "raise", "-o"],
        ["page", "-o"],
        ["compare", "--plot"],
        ["convert", ROOT / "trees" / "raise.json", "--to", "games", "-o"],
    ],
    ids=lambda command: command[0],
)
def test_what_is_no_name_for_a_file(cli, command, name, cause):
    assert cli(*command, name).refuses(cause)
    assert not list(Path().iterdir())


SAVINGS = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "formatter": lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize("name", ["climb.json", "shore.sheet.json", "proof.json"])
def test_a_file_that_was_saved_again_gives_the_same_result(cli, tight, name, save):
    shutil.copytree(ROOT / "tests" / "stored" / "strategies-1", ".", dirs_exist_ok=True)
    cli("solve", "batch", *tight, "--proof", "proof.json")
    before = cli("verify", name, "--json")
    Path(name).write_bytes(save(Path(name).read_text()))
    assert (cli("verify", name, "--json"), before.code) == (before, 0)
