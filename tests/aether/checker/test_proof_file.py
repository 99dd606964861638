"""Damage to a proof's bytes, and files that are not proofs."""

import ast
import codecs
import gzip
import random
import sys
from pathlib import Path

import pytest

from topogames import aether
from topogames.aether import checker
from topogames.aether.checker import proof_file
from topogames.core.errors import InputError

WIN = ["position AC,AB,BC/.,C,./.,.,. 3 2 0", "draw_after 50", "value win"]
TITLE = b"topogames aether proof 1\n"


@pytest.fixture
def proof(seal):
    return seal([*WIN, "win AC,AB,BC/.,C,./.,.,. b2a1"])


def test_the_checker_shares_no_code_with_the_search():
    imported = set()
    for file in Path(checker.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    outside = {
        name
        for name in imported
        if name.split(".")[0]
        not in {*sys.stdlib_module_names, "pysat", "dratify", "cdclkit_native"}
        and not name.startswith("topogames.aether.checker.")
    }
    assert outside == {"topogames.core.errors", "topogames.core.parallel"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("bom", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_changes_in_transit_do_not_matter(check_bytes, proof, pack, bom, newline):
    verdict = check_bytes(pack(bom + proof.replace(b"\n", newline)))
    assert verdict == aether.Verdict(True, "AC,AB,BC/.,C,./.,.,. 3 2 0", "win", 50, (), 1)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_truncation_anywhere_is_rejected(check_bytes, proof, pack):
    data = pack(proof)
    assert [n for n in range(len(data)) if check_bytes(data[:n]).valid] == []


def test_any_changed_dropped_or_added_byte_is_rejected(check_bytes, proof):
    rng = random.Random(1)
    for at, byte in enumerate(proof):
        others = [bytes([byte ^ flip]) for flip in (32, rng.randrange(1, 256))]
        for other in (*others, b"", bytes([byte, byte])):
            assert not check_bytes(proof[:at] + other + proof[at + 1 :]).valid


def test_any_changed_byte_of_compressed_data_is_rejected(check_bytes, proof):
    data, header = gzip.compress(proof), 10
    for at in range(header, len(data)):
        assert not check_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]).valid


@pytest.mark.parametrize(
    ("damage", "line", "cause"),
    [
        (lambda p: b"", 1, "empty"),
        (lambda p: b"\x89PNG\r\n", 1, "not a proof"),
        (lambda p: p.decode().encode("utf-16"), 1, "in UTF-8"),
        (lambda p: p.replace(b"proof 1", b"proof 2"), 1, "version 2"),
        (lambda p: p.replace(b"value", b"val\xffe"), 4, "not UTF-8"),
        (lambda p: p.replace(b"3 2 0", b"3 1 0"), 6, "checksum"),
        (lambda p: p[: p.index(b"end")], 6, "no end line"),
        (lambda p: p[: p.index(b"end")] + b"end\n", 6, "checksum"),
        (lambda p: p[:-1], 6, "no newline"),
        (lambda p: p + b"\n", 7, "after the end"),
        (lambda p: gzip.compress(p) * 2, 7, "after the end"),
        (lambda p: gzip.compress(p) + b"junk", 7, "gzip"),
        (lambda p: TITLE + b"x" * 1_000_001, 2, "at most 1,000,000 bytes"),
    ],
)
def test_a_refusal_has_the_line_and_the_cause(check_bytes, proof, damage, line, cause):
    verdict = check_bytes(damage(proof))
    assert verdict == aether.Verdict(False, error=verdict.error)
    assert verdict.error.line == line
    assert cause in verdict.error.message


def test_a_gzip_bomb_is_left_unread(check_bytes):
    error = check_bytes(gzip.compress(TITLE + (b"x" * 9_999 + b"\n") * 2_000)).error
    assert "over 100 times its size" in error.message
    assert error.line < 1_000


def test_the_number_of_lines_is_limited(check_bytes, proof, monkeypatch):
    monkeypatch.setattr(proof_file, "MAX_LINES", 5)
    assert str(check_bytes(proof).error) == "line 6: a proof may have at most 5 lines"


def test_what_is_not_a_file_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        aether.verify(tmp_path / "missing")
    with pytest.raises(InputError, match="by its path, not Board"):
        aether.verify(aether.Board(3))
