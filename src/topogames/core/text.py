"""Reading text as people save it, whatever the editor and the system."""

import codecs
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from topogames.core.errors import LimitError, UnreadableError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an office document (.docx, .odt, .xlsx)",
    b"\xd0\xcf\x11\xe0": "an office document (.doc, .xls)",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"\r\r\n|\r\n|\f\n|[\r\v\f\x85\u2028\u2029]")

# What editors and consoles mistake UTF-8 for.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp437", "cp850", "cp852", "cp866", "mac-roman")
# Windows gives the bytes that a code page leaves out to the controls of the same number.
_CHARACTERS = {
    page: "".join(bytes([byte]).decode(page, "ignore") or chr(byte) for byte in range(256))
    for page in _CODE_PAGES
}
_FROM_LATIN_1 = dict(enumerate(_CHARACTERS["cp1252"]))
_TO_LATIN_1 = {ord(char): byte for byte, char in _FROM_LATIN_1.items()}
MOJIBAKE = re.compile(f"[\xc2-\xf4][\x80-\x9f{_CHARACTERS['cp1252'][0x80:0xC0]}]{{1,3}}")
"""What one character of UTF-8 looks like when it is read as Windows-1252."""


def decode(data: bytes) -> str:
    """The text in ``data``, with ``\\n`` for every line end.

    Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and Windows-1252.
    Raises `UnreadableError` for a file that is not plain text.
    """
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise _not_text(kind)
    encoding = _wide_encoding(data)
    text = tidy(data.decode(encoding, "replace") if encoding else _decode_narrow(data))
    if len(_CONTROL.findall(text[:4096])) > 1 + min(len(text), 4096) // 50:
        raise _not_text("a binary file")
    return text.replace("\0", "")


def tidy(text: str) -> str:
    """Make every line end ``\\n``, and drop byte-order marks, Ctrl-Z and trailing padding."""
    return _LINE_END.sub("\n", text.replace("\ufeff", "").replace("\x1a", "").rstrip("\0"))


def undo_mojibake(text: str) -> str:
    """``ZoÃ«`` as ``Zoë``, if all of the text is UTF-8 that was once read as Windows-1252."""
    for _ in range(2):
        try:
            text = text.translate(_TO_LATIN_1).encode("latin-1").decode("utf-8")
        except UnicodeError:
            break
    return text


def repair_misreading(text: str, evidence: str, signs: str) -> str:
    """Repair the UTF-8 in ``text`` that was once read in a code page.

    The page is one whose misreading of one of ``signs`` is found in ``evidence``. Among several,
    it is the one that repairs the most.
    """
    repairs = (
        tidy(_reread(text, characters))
        for characters in _CHARACTERS.values()
        if any("".join(characters[byte] for byte in sign.encode()) in evidence for sign in signs)
    )
    return min(repairs, key=len, default=text)


def _reread(text: str, characters: str) -> str:
    def repair(match: re.Match[str]) -> str:
        try:
            return bytes(map(characters.index, match[0])).decode("utf-8")
        except UnicodeDecodeError:
            return match[0]

    leads = characters[0xC2:0xE0], characters[0xE0:0xF0], characters[0xF0:0xF5]
    tail = characters[0x80:0xC0]
    sequences = (f"[{lead}][{tail}]{{{length}}}" for length, lead in enumerate(leads, 1))
    return re.sub("|".join(sequences), repair, text)


def read_text(path: str | PathLike[str], limit: int) -> str:
    """The text of a file. One of more than ``limit`` bytes raises `LimitError`."""
    with Path(path).open("rb") as file:
        return read_stream(file, limit)


def read_stream(stream: BinaryIO, limit: int) -> str:
    """As `read_text`, for a stream that is already open."""
    data = stream.read(limit + 1)
    check_length(len(data), limit)
    return decode(data)


def stream_lines(stream: BinaryIO, limit: int = 10_000_000) -> Iterator[str]:
    """The lines of a stream without their ends, each as soon as it arrives.

    UTF-16 and UTF-32 are read to the end first. ``limit`` caps what is held at once, in bytes.
    """
    first = True
    while data := stream.readline(limit + 1):
        if first and _wide_encoding(data):
            data += stream.read(limit + 1 - len(data))
        check_length(len(data), limit)
        text = decode(data) if first else tidy(_decode_narrow(data))
        yield from text.removesuffix("\n").split("\n")
        first = False


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise LimitError(f"the input is larger than the limit of {limit:,} bytes")


def _not_text(kind: str) -> UnreadableError:
    return UnreadableError(f"this is {kind}, not plain text; save it as text and try again")


def _wide_encoding(data: bytes) -> str | None:
    for encoding in _WIDE_ENCODINGS:
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    sample = data[:4096]
    if b"\0" not in sample.rstrip(b"\0"):
        return None

    # Without a mark, the right encoding is the one that finds plenty of ASCII.
    def ascii_bytes(encoding: str) -> int:
        found = re.findall(r"[\t\n\r -~]", sample.decode(encoding, "ignore"))
        return len("".join(found).encode(encoding))

    best = max(_WIDE_ENCODINGS, key=ascii_bytes)
    return best if ascii_bytes(best) * 4 >= len(sample) else None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Files that were joined together may differ in encoding, so each line is judged alone.
        lines = data.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
        return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("latin-1").translate(_FROM_LATIN_1)
