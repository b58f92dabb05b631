"""Nothing finished is lost, and nothing unfinished passes for finished."""

import errno
import json
import os
import shutil
import signal
import unicodedata
from pathlib import Path

import pytest

from tests.batch.batches import contents, longer_game, set_aside, wait_until, write_game
from tests.batch.killer import WRITERS
from tests.conftest import ROOT, start_python
from wordtree import load_tree
from wordtree.batch import pool, schedule
from wordtree.batch.folder import Folder
from wordtree.batch.table import read_table

TABLE, JOURNAL, TREE = Path("out/openers.csv"), Path("out/batch.journal"), Path("out/climb.json")
NO_TIME = ("--hours", "1e-9")
STORED = ROOT / "tests" / "stored" / "batch-1"

needs_posix = pytest.mark.skipif(os.name != "posix", reason="uses signals, fork or limits")


@pytest.fixture
def searched(monkeypatch):
    """The openers that are searched from now on."""
    openers, attempt = [], pool.Attempt.__call__

    def noting(self, search):
        openers.append(self.opener)
        return attempt(self, search)

    monkeypatch.setattr(pool.Attempt, "__call__", noting)
    return openers


@pytest.fixture
def finished(batch, searched):
    batch()
    searched.clear()
    return contents()


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new), newline="")


def cut(path, size):
    path.write_bytes(path.read_bytes()[:size])


def row_of(opener):
    return next(row for row in read_table(TABLE) if row.opener == opener)


@needs_posix
def test_twenty_kills_change_nothing(cli, tmp_path):
    game = longer_game(tmp_path)
    whole = cli("batch", "--out", "whole", *game, "--json").json
    killer = start_python(
        "-m", "tests.batch.killer", 20, "batch", "--out", "out", *game, cwd=tmp_path
    )
    out, err = killer.communicate(timeout=200)
    assert (killer.returncode, "batch.set-aside" in err) == (0, False), err

    places = out.split()
    assert (len(places), len(set(places)) >= 10) == (20, True)
    assert {place.partition(":")[0] for place in places} == set(WRITERS)
    assert list(Path("killed").glob("*/.*.partial"))
    done = []
    for kill in range(20):
        folder = Path("killed", str(kill))
        trees = [load_tree(path) for path in folder.glob("*.json")]
        counts = cli("batch", "--out", folder, *game, *NO_TIME, "--json").json
        assert counts["wins"] == len(trees)
        assert counts["optimal"] == sum(tree.stats.optimal for tree in trees) < whole["optimal"]
        done.append((counts["wins"] + counts["loses"], counts["optimal"]))
    assert done == sorted(set(done))
    assert sum(decided < 80 for decided, _ in done) >= 3
    assert sum(optimal > 0 for _, optimal in done) >= 3

    assert cli("batch", "--out", "out", *game, "--json").json == whole
    assert (contents(), set_aside()) == (contents("whole"), {})


HOLDING = """if True:
    import itertools, pathlib, time
    from wordtree.batch import pool
    from wordtree.cli.main import run
    attempt, calls = pool.Attempt.__call__, itertools.count()
    pool.Attempt.__call__ = lambda *args: attempt(*args) if next(calls) < 6 else time.sleep(300)
    run()"""


@needs_posix
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_a_second_batch_is_refused_until_the_first_is_dead(
    batch, tight, tmp_path, searched, ending
):
    first = start_python("-c", HOLDING, "batch", "--out", "out", *tight, cwd=tmp_path)
    try:
        wait_until(lambda: JOURNAL.exists() and JOURNAL.read_text().count("\n") == 6)
        wait_until(lambda: JOURNAL.read_text().count("wins") == len([*TABLE.parent.glob("*.json")]))
        assert batch().refuses("another batch is running in out")
        first.send_signal(getattr(signal, ending))
        _, err = first.communicate(timeout=200)
    finally:
        first.kill()
    if ending == "SIGTERM":
        assert (first.returncode, err.endswith("Interrupted.\n")) == (130, True)
        assert sum(row.verdict != "undecided" for row in read_table(TABLE)) >= 5
    assert batch("--any", "--json").json["undecided"] == 0
    assert len(searched) == 17 - 6


@needs_posix
@pytest.mark.parametrize(("room", "file"), [(100, "batch.manifest"), (1200, ".json")])
def test_a_full_disk(batch, finished, room, file):
    """A limit on the size of files makes the system fail a write half way, as a full disk does."""
    import resource

    shutil.rmtree("out")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        result = batch()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert result.code == 2
    assert result.err.endswith(f"{file}: {os.strerror(errno.EFBIG)}\n")
    assert not list(Path("out").glob(".*"))
    assert (batch().code, contents(), set_aside()) == (0, finished, {})


def test_a_disk_that_fills_at_each_write_in_turn(batch, finished, monkeypatch):
    shutil.rmtree("out")
    sync, errors = os.fsync, set()

    def filling(descriptor):
        nonlocal room
        if (room := room - 1) < 0:
            os.ftruncate(descriptor, max(os.fstat(descriptor).st_size - 9, 0))
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        for room in range(8):  # noqa: B007
            result = batch("--threads", "1")
            assert result.code == 2
            errors.add(result.err.splitlines()[-1])
    assert all(error.endswith(": No space left on device") for error in errors)
    assert {Path(error.split(": ")[1]).suffix for error in errors} >= {".journal", ".json"}
    assert (batch().code, contents(), set_aside()) == (0, finished, {})


@pytest.mark.parametrize("check", ["access", "open"])
def test_a_read_only_folder(batch, monkeypatch, check):
    """The system may say so when asked, or only when a file is opened."""

    def refusing(path, *args, **options):
        if check == "access":
            return False
        raise OSError(errno.EROFS, "read-only file system", path)

    batch("--any")
    before = contents()
    with monkeypatch.context() as patch:
        patch.setattr(os, check, refusing)
        result = batch()
    assert (result.refuses("read-only"), contents()) == (True, before)
    assert batch("--json").json["optimal"] == 7


def test_a_table_that_is_held_open_does_not_stop_the_work(batch, monkeypatch, searched):
    replace = Path.replace

    def refusing(self, target):
        if target == TABLE:
            raise PermissionError(errno.EACCES, "in use")
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refusing)
        patch.setattr(schedule, "_SAVE_SECONDS", 0)
        assert batch().err.endswith(f"error: can't write {TABLE}: in use\n")
    searched.clear()
    assert (batch("--json").json["optimal"], searched) == (7, [])


def as_a_spreadsheet():
    header, *rows = TABLE.read_text().replace(",", ";").replace(".", ",").splitlines()
    text = "\r\n".join([f"{header};notes", *sorted(rows)])
    TABLE.write_text(text.replace("true", "WAHR").replace("false", "FALSCH"), "utf-16", newline="")


HARMLESS = {
    "table deleted": TABLE.unlink,
    "table emptied": lambda: cut(TABLE, 0),
    "table cut in a row": lambda: cut(TABLE, 52),
    "table cut after a row": lambda: cut(TABLE, TABLE.read_text().index("batch,")),
    "table saved by a spreadsheet": as_a_spreadsheet,
    "table of noise": lambda: TABLE.write_bytes(bytes(range(256))),
    "opener mangled": lambda: edit(TABLE, "match", "01-Mar"),
    "winner edited to lose": lambda: edit(TABLE, "fuzzy,wins,40,3.3333,4,true", "fuzzy,loses,,,,0"),
    "total edited": lambda: edit(TABLE, "climb,wins,29", "climb,wins,28"),
    "journal in CRLF": lambda: edit(JOURNAL, "\n", "\r\n"),
    "manifest deleted": Path("out/batch.manifest").unlink,
    "half-written file": lambda: Path("out/.0123456789abcdef.partial").write_text("{"),
}


@pytest.mark.parametrize("damage", HARMLESS.values(), ids=HARMLESS)
def test_damage_that_costs_no_search(batch, finished, searched, damage):
    damage()
    assert (batch().code, contents(), searched) == (0, finished, [])


COSTLY = {
    "tree deleted": TREE.unlink,
    "tree cut": lambda: cut(TREE, -9),
    "tree edited in the middle": lambda: edit(TREE, '"batch"', '"catch"'),
    "tree of another opener": lambda: shutil.copy("out/snore.json", TREE),
    "tree and table": lambda: (TABLE.unlink(), cut(TREE, 1)),
    "journal edited": lambda: edit(JOURNAL, '"climb","wins",29', '"climb","wins",28'),
}


@pytest.mark.parametrize("damage", COSTLY.values(), ids=COSTLY)
def test_damage_that_costs_one_opener(batch, finished, searched, damage):
    damage()
    result = batch()
    assert (result.code, contents(), set(searched)) == (0, finished, {"climb"})
    assert "climb" in result.err.partition("17 openers")[0]


def test_a_reformatted_tree_keeps_its_proof(batch, finished, searched):
    TREE.write_text(json.dumps(json.loads(TREE.read_text()), indent=1), "utf-8-sig")
    reformatted = TREE.read_bytes()
    assert (batch("--json").json["optimal"], searched) == (7, [])
    assert (TABLE.read_bytes(), TREE.read_bytes()) == (finished[TABLE.name], reformatted)


def test_edits_prove_nothing(batch):
    Path("one.txt").write_text("climb")
    batch(*NO_TIME)
    batch("--any", "--openers", "one.txt")
    edit(TREE, '"any"', '"optimal"')
    edit(TREE, "false", "true")
    edit(TABLE, "4,false", "4,true")
    edit(TABLE, "store,undecided", "store,loses")
    result = batch(*NO_TIME, "--json")
    assert result.json == {"wins": 1, "loses": 0, "undecided": 16, "optimal": 0}
    assert "says of climb store" in result.err
    assert not row_of("climb").optimal


def test_another_games_journal_proves_nothing(batch, cli, small):
    cli("batch", "--out", "other", *small, "--max-guesses", "2")
    batch(*NO_TIME)
    shutil.copy("other/batch.journal", JOURNAL)
    assert batch(*NO_TIME, "--json").json["undecided"] == 17


def test_a_damaged_manifest_says_what_to_do(batch, finished):
    cut(Path("out/batch.manifest"), 40)
    assert batch().refuses("If it is damaged, delete it")


def test_no_file_of_the_users_is_destroyed(batch, finished):
    extras = {"notes.json": b"{}", "notes.txt": b"mine", ".cafe.partial": b"mine"}
    for name, data in (extras | {"match.json": b"a loser's", "climb.json": b"a winner's"}).items():
        Path("out", name).write_bytes(data)
    as_a_spreadsheet()
    saved = TABLE.read_bytes()
    batch()
    TREE.write_bytes(b"again")
    batch()
    assert contents() == finished | extras
    assert set(set_aside().values()) == {b"a loser's", b"a winner's", b"again", saved}


def test_a_table_that_is_saved_during_the_run_is_kept(batch, monkeypatch):
    batch("--any")
    prove = schedule.Batch._prove
    monkeypatch.setattr(schedule.Batch, "_prove", lambda self: (as_a_spreadsheet(), prove(self)))
    assert "saved by another program" in batch().err
    assert "notes" in set_aside()["openers.1.csv"].decode("utf-16")


def after_each_proving(monkeypatch, *mishaps):
    prove, left = schedule.Batch._prove, list(mishaps)
    monkeypatch.setattr(schedule.Batch, "_prove", lambda b: (prove(b), left and left.pop(0)()))


@pytest.mark.parametrize("damage", [TREE.unlink, lambda: cut(TREE, -9)], ids=["deleted", "cut"])
def test_a_tree_that_is_spoilt_during_the_run_is_made_again(batch, finished, monkeypatch, damage):
    shutil.rmtree("out")
    after_each_proving(monkeypatch, damage)
    result = batch("--json")
    assert (result.json["optimal"], "made again: climb" in result.err) == (7, True)
    assert contents() == finished


def test_a_tree_that_keeps_vanishing_is_named_and_not_counted(batch, monkeypatch):
    after_each_proving(monkeypatch, TREE.unlink, TREE.unlink)
    result = batch()
    assert ("6 win" in result.out, "Some trees are missing" in result.out) == (True, True)
    assert ("undecided: climb" in result.err, row_of("climb").verdict) == (True, "undecided")
    assert batch("--json").json["optimal"] == 7


LOSSES = {
    "deleted": lambda: shutil.rmtree("out"),
    "moved": lambda: Path("out").rename("moved"),
    "emptied": lambda: [path.unlink() for path in list(Path("out").iterdir())],
}


@needs_posix
@pytest.mark.parametrize("step", ["check_held", "add_tree", "save_table"])
@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_a_folder_that_is_lost_during_the_run(batch, finished, monkeypatch, loss, step):
    shutil.rmtree("out")
    method, losses = getattr(Folder, step), [loss]
    monkeypatch.setattr(Folder, step, lambda *args: (losses and losses.pop()(), method(*args)))
    result = batch()
    assert (result.code, "goes on" in result.err, list(Path().glob("out/*"))) == (2, False, [])
    assert "deleted or moved while the batch ran" in result.err.splitlines()[-1]
    assert (batch().code, contents()) == (0, finished)
    if Path("moved").exists():
        assert (batch("--out", "moved").code, contents("moved")) == (0, finished)


def test_a_stored_folder_of_version_1_keeps_its_trees(batch, finished):
    shutil.rmtree("out")
    shutil.copytree(STORED / "folder", "out")
    stored = contents()
    lists = ["--answers", STORED / "answers.txt", "--guesses", STORED / "guesses.txt"]
    counts = batch(*lists, *NO_TIME, "--json").json
    assert counts == {"wins": 4, "loses": 0, "undecided": 13, "optimal": 0}
    assert set_aside() == {"openers.1.csv": stored.pop(TABLE.name)}
    assert stored.items() <= contents().items()
    batch(*lists)
    assert contents() | {"batch.manifest": b""} == finished | {"batch.manifest": b""}


def test_without_a_journal_the_trees_stay_and_all_is_proved_again(batch, finished, searched):
    JOURNAL.unlink()
    counts = batch("--json", *NO_TIME).json
    assert counts == {"wins": 7, "loses": 0, "undecided": 10, "optimal": 0}
    assert (batch().code, contents(), len(set(searched))) == (0, finished, 17)


@pytest.mark.parametrize("columns", [6, None], ids=["an older table", "a table with its game"])
def test_another_games_table_proves_no_loss(cli, batch, small, columns):
    batch()
    normal = "batch", "--out", "normal", *small, "--json"
    assert cli(*normal, "--any").json["wins"] == 17
    for path in [Path("normal/batch.journal"), *Path("normal").glob("*.json")]:
        path.unlink()
    lines = (",".join(line.split(",")[:columns]) for line in TABLE.read_text().splitlines())
    Path("normal/openers.csv").write_text(foreign := "\n".join([*lines, ""]), newline="")
    assert cli(*normal, *NO_TIME).json == {"wins": 0, "loses": 0, "undecided": 17, "optimal": 0}
    assert set_aside("normal") == {"openers.1.csv": foreign.encode()}
    assert cli(*normal, "--any").json["wins"] == 17


@pytest.mark.parametrize(
    ("opener", "name", "other_name"),
    [
        ("con", "%63on.json", "con.json"),
        ("año", "año.json", unicodedata.normalize("NFD", "año.json")),
    ],
)
def test_a_tree_under_another_spelling_of_its_name(
    cli, tmp_path, searched, opener, name, other_name
):
    game = write_game(tmp_path, ["con", "año", "ano"], ["con"])
    cli("batch", "--out", "out", *game)
    finished = contents()
    Path("out", name).rename(Path("out", other_name))
    searched.clear()
    cli("batch", "--out", "out", *game)
    assert (contents(), searched, row_of(opener).optimal) == (finished, [], True)
