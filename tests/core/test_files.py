import pytest

from topogames.core.files import replacing


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "game"
    path.write_bytes(b"old")
    path.chmod(0o600)

    def write(data):
        with replacing(path) as file:
            file.write(b"new")
            file.write(data)

    with pytest.raises(TypeError):
        write(None)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
    write(b"er")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"newer", 0o600)
