from tests.fuzz import fuzz


def test_damaged_input_is_read_or_refused(tmp_path):
    outcomes = set(fuzz(tmp_path, range(600)))
    assert outcomes >= {(kind, code) for kind in ("list", "move", "verify") for code in (0, 2)}
    assert ("verify", 1) in outcomes
