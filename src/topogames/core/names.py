"""People's names, made safe to show among other text."""

import re

_DIRECTION = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BYE = re.compile(r"\W*+(?:bye|spielfrei|no opponent)[\W\d]*")


def is_bye(name: str) -> bool:
    """Whether a name in lower case stands for no opponent."""
    return bool(_BYE.fullmatch(name))


def safe_name(name: str) -> str:
    """``name`` as one line that cannot reorder the text around it or command a terminal.

    Joiners stay, since Persian and emoji need them.
    """
    return _CONTROL.sub(" ", _DIRECTION.sub("", name))
