import hashlib

import pytest

from topogames import aether


@pytest.fixture
def check_bytes(tmp_path):
    def check(data):
        (tmp_path / "checked.proof").write_bytes(data)
        return aether.verify(tmp_path / "checked.proof")

    return check


@pytest.fixture(scope="session")
def seal():
    """A whole proof, from its lines between the title and the checksum."""

    def sealed(lines):
        data = "".join(f"{line}\n" for line in ["topogames aether proof 1", *lines]).encode()
        return data + f"end {hashlib.sha256(data).hexdigest()}\n".encode()

    return sealed


@pytest.fixture
def check(check_bytes, seal):
    return lambda lines: check_bytes(seal(lines))


@pytest.fixture
def prove(tmp_path):
    """The lines of the solver's proof, between the title and the checksum."""

    def lines(board):
        aether.solve(board, proof=tmp_path / "solved.proof", threads=1, memory=16)
        return (tmp_path / "solved.proof").read_text("utf-8").splitlines()[1:-1]

    return lines
