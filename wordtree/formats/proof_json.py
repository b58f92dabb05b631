"""The proof file. See `docs/formats.md`."""

import os
from pathlib import Path

from wordtree.formats.fields import Fields, read_after, read_document, read_game
from wordtree.formats.files import write_text
from wordtree.formats.layout import game_json, header, one_line
from wordtree.model.proof import Lemma, Proof

FORMAT, VERSION = "wordtree-proof", 1


def save_proof(proof: Proof, path: str | os.PathLike[str]) -> None:
    lemmas = ",".join(
        "\n    " + one_line({key: value for key, value in vars(lemma).items() if value != ()})
        for lemma in proof.lemmas
    )
    write_text(
        Path(path),
        header(FORMAT, VERSION, game_json(proof.game))
        + f'  "after": {one_line(list(map(str, proof.after)))},\n  "lemmas": [{lemmas}\n  ]\n}}\n',
    )


def load_proof(path: str | os.PathLike[str]) -> Proof:
    """Read a proof. This checks its shape alone: `verify` checks what it says."""
    return read_proof(read_document(Path(path), {FORMAT: VERSION}))


def read_proof(document: Fields) -> Proof:
    lemmas = enumerate(document.list_of("lemmas", dict), 1)
    read = (_read_lemma(Fields(item, document.path, f"lemma {number}")) for number, item in lemmas)
    return Proof(read_game(document.child("game")), read_after(document), tuple(read))


def _read_lemma(fields: Fields) -> Lemma:
    has, lacks = (fields.optional_list("has", str), fields.optional_list("lacks", str))
    answers, left = tuple(fields.list_of("answers", str)), fields.get("guesses_left", int)
    return Lemma(answers, left, has, lacks, fields.optional_list("by", int))
