"""Transactions and migrations, as both kinds of database have them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from json import JSONDecodeError
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, exc

from topogames.core.errors import TopogamesError

Transaction = AbstractContextManager[Connection]


class StorageError(TopogamesError):
    """The database can't be read or written. ``message`` omits its name: it is sent to clients."""

    def __init__(self, reason: str, name: object = None) -> None:
        super().__init__(reason if name is None else f"{name}: {reason}")
        self.message = reason


class Database(ABC):
    notifies = False
    """Whether `notify` reaches other processes."""

    def __init__(self, name: str, engine: Engine) -> None:
        self.name, self._engine = name, engine

    def close(self) -> None:
        self._engine.dispose()

    @abstractmethod
    def reading(self) -> Transaction:
        """It sees the database as it stood at one moment."""

    @abstractmethod
    def writing(self, exclusive: bool = True, durable: bool = True) -> Transaction:
        """Only one ``exclusive`` transaction runs at a time, across processes.

        Any other must lock the rows that it relies on. A ``durable`` one is on the disk when it
        returns, and any other may be lost in a power cut.
        """

    @abstractmethod
    def time(self, connection: Connection) -> float:
        """The time by the one clock that all workers share."""

    def notify(self, connection: Connection, messages: Sequence[str]) -> None:  # noqa: B027
        """Tell every listener, when the transaction commits."""

    def listen(self, hear: Callable[[str | None], None]) -> None:  # noqa: B027
        """Have a thread call ``hear`` with each message, or ``None`` if some may be lost."""

    @abstractmethod
    def _explain(self, cause: BaseException | str, verb: str) -> StorageError: ...

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            raise self._explain(error.orig or error, verb) from error
        except exc.TimeoutError as error:
            raise self._explain("it is too busy", verb) from error
        except JSONDecodeError as error:
            raise self._explain("a row is damaged", verb) from error

    def _upgrade(self, connection: Connection) -> None:
        config = Config()
        scripts = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(scripts).replace("%", "%%"))
        known = {each.revision for each in ScriptDirectory.from_config(config).walk_revisions()}
        if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
            raise self._refusal("this database was made by a newer version of topogames")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")

    def _refusal(self, cause: str) -> StorageError:
        return StorageError(f"{cause}; it was left as it is", self.name)
