"""Game records: JSON that replays to the same result on any machine."""

from topogames.topogo.records.reader import MAX_BYTES, load_record, read_record
from topogames.topogo.records.record import Record

__all__ = ["MAX_BYTES", "Record", "load_record", "read_record"]
