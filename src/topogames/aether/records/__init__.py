"""Game records: read in every published notation, written in one."""

from topogames.aether.records.reader import load_records, read_records
from topogames.aether.records.record import Record
from topogames.aether.records.tree import Line, Node

__all__ = ["Line", "Node", "Record", "load_records", "read_records"]
