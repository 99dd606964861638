"""Tags and comments: the parts of a record whose text is kept as it was written."""

import re
import unicodedata

from topogames.aether.lookalikes import fold_char
from topogames.aether.records.escapes import unescape
from topogames.aether.records.source import Source
from topogames.aether.records.tags import KNOWN, NAME, canonical

_QUOTE = "[\"“”„‟«»″＂'‘’‚]"
_KNOWN = "|".join(KNOWN)
TAG_START = rf"\[\s*+(?:{NAME}\s*+[:=]? *+{_QUOTE}(?!s )|(?:{_KNOWN})(?![\w-])(?!\]\())"
"""Where folded text means to open a tag, well or badly."""

_TAG_NAME = re.compile(rf"\[\s*+({NAME})\s*+[:=]?\s*+")
_BARE_VALUE = re.compile(r'([^\[\]"“”\n]*+)\]')
_GAP = r"[\s\u200b-\u200f\u2060]*+"


def _value_pattern(quote: str) -> re.Pattern[str]:
    """A value may hold quotes or be wrapped, but stops short of a blank line and of a new tag."""
    end = rf"{quote}{_GAP}[\]］]"
    next_tag = rf"[\[［]\s*+{NAME}\s*+(?!{end}){quote}"
    return re.compile(rf"{quote}((?:\\.|(?!{end}|{next_tag}|\n *+\n)[^\\])*+){end}")


_VALUES = (_value_pattern('"'), _value_pattern(_QUOTE))
_WRAP = re.compile(r"\n[ >]*+")

_COMMENT_TEXT = rf'[^{{}}\\\n]++|\\[^\n]?|\n(?![ \t>]*+\[{NAME} *+["“])'
_COMMENT = re.compile(
    rf"\{{((?:{_COMMENT_TEXT}|\{{(?:{_COMMENT_TEXT})*+\}})*+)\}}|｛([^｛｝]*+)｝",
)
_QUOTING = re.compile(r"\n *+(?:> ?)++")


def scan_tag(source: Source, start: int) -> tuple[str, str, int] | None:
    """The name, value and end of the tag at ``start``; None if it is malformed."""
    head = _TAG_NAME.match(source.folded, start)
    if head is None:
        return None
    name = canonical("".join(filter(fold_char, source.written(*head.span(1)))))
    if canonical(plain := unicodedata.normalize("NFKC", name)) in KNOWN.values():
        name = canonical(plain)
    for pattern in _VALUES:
        if value := pattern.match(source.text, source.to_text(head.end())):
            return name, unescape(_WRAP.sub(" ", value[1])), source.to_folded(value.end())
    if name in KNOWN.values() and (bare := _BARE_VALUE.match(source.folded, head.end())):
        return name, source.written(*bare.span(1)).strip(), bare.end()
    return None


def scan_comment(source: Source, start: int) -> tuple[str, int] | None:
    """The text and end of the comment at ``start``; None if it is not closed."""
    opening = source.to_text(start)
    match = _COMMENT.match(source.text, opening)
    if match is None:
        return None
    text = match[1] or match[2] or ""
    if "\n" in text:
        line = source.text[source.text.rfind("\n", 0, opening) + 1 : opening]
        if line.lstrip(" ").startswith(">"):
            text = _QUOTING.sub("\n", text)
    return unescape(text.strip()), source.to_folded(match.end())
