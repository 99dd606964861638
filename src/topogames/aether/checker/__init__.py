"""The proof checker. It shares no code with the search, so that each is a check on the other.

Read it in this order: ``game`` (the rules), ``lemmas`` and ``formula`` (what a proof may assume,
and why), ``claims`` (the argument), ``verdict`` (the whole). ``lines`` and ``words`` only read.
"""

from topogames.aether.checker.verdict import Verdict, verify

__all__ = ["Verdict", "verify"]
