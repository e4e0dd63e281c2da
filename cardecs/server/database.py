"""The server's store, in SQLite or PostgreSQL: each table's rows, and what each guest keeps.

A table has one owner at a time, and only its owner can write to it. A server holds a lock for as
long as it lives, so another can tell at once that it has died, and take its tables over.
"""

import contextlib
import secrets
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from cardecs._util.files import home, path_typed, refusing_unwritable
from cardecs._util.text import shortened
from cardecs.errors import CardecsError, InputError

FORMAT = 1
_SCHEMA = (
    "cardecs_format (version INTEGER PRIMARY KEY)",
    """cardecs_tables (id TEXT PRIMARY KEY, game TEXT NOT NULL, unstarted_since BIGINT,
        owner BIGINT NOT NULL DEFAULT 0, address TEXT NOT NULL DEFAULT '')""",
    """cardecs_rows (table_id TEXT REFERENCES cardecs_tables ON DELETE CASCADE, number BIGINT,
        body TEXT NOT NULL, PRIMARY KEY (table_id, number))""",
    "cardecs_kept (guest TEXT, name TEXT, body TEXT NOT NULL, PRIMARY KEY (guest, name))",
)
_APPEND = "INSERT INTO cardecs_rows SELECT id, ?, ? FROM cardecs_tables WHERE id = ? AND owner = ?"
_KEEP = """INSERT INTO cardecs_kept VALUES (?, ?, ?) ON CONFLICT (guest, name)
    DO UPDATE SET body = excluded.body WHERE cardecs_kept.body = ?"""
_SILENT_SECONDS = 20
"""PostgreSQL takes a server that has said nothing for so long to be dead."""


class StoreError(CardecsError):
    """The store did not do what was asked, and holds none of it."""


class Kept(NamedTuple):
    """A guest's component, to be written only over what it was made from."""

    guest: str
    name: str
    body: str
    before: str


class NewRow(NamedTuple):
    """A row to add to a table's. One that `is_whole` replaces the rest."""

    table: str
    number: int
    body: str
    is_whole: bool = False
    kept: Sequence[Kept] = ()


class Database(ABC):
    """Any thread may call it. `address` is where other servers can reach this one."""

    _errors: type[Exception]
    _connection: Any = None

    def __init__(self) -> None:
        self.address = ""
        self._lock = threading.RLock()
        self.reconnect()
        with self._transaction():
            self._begin_the_schema()
            for table in _SCHEMA:
                self._run(f"CREATE TABLE IF NOT EXISTS {table}")
            version = self._one("SELECT max(version) FROM cardecs_format")[0]
            if version is None:
                self._run("INSERT INTO cardecs_format VALUES (?)", FORMAT)
        if version is not None and version > FORMAT:
            self.close()
            raise InputError(
                f"The store is format {version}, and this cardecs reads up to {FORMAT}. "
                "Upgrade cardecs."
            )

    def reconnect(self) -> None:
        """Begin again as another owner, of no table."""
        with self._lock:
            self.close()
            self._owner = 1 + secrets.randbits(62)
            try:
                self._connection = self._connect()
            except self._errors as error:
                raise StoreError(f"The store cannot be opened: {shortened(error)}") from None

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()

    def ping(self) -> None:
        self._one("SELECT version FROM cardecs_format")

    def count(self) -> int:
        return int(self._one("SELECT count(*) FROM cardecs_tables")[0])

    def create(self, table: str, game: str, body: str) -> None:
        with self._transaction():
            columns = "cardecs_tables (id, game, unstarted_since)"
            self._run(f"INSERT INTO {columns} VALUES (?, ?, ?)", table, game, int(time.time()))
            self._run("INSERT INTO cardecs_rows VALUES (?, 0, ?)", table, body)

    def game_of(self, table: str) -> str | None:
        found = self._one("SELECT game FROM cardecs_tables WHERE id = ?", table)
        return None if found is None else str(found[0])

    def claim(self, table: str) -> str | None:
        """Own the table, or else return the address of the living server that does."""
        while found := self._one("SELECT owner, address FROM cardecs_tables WHERE id = ?", table):
            owner, address = found
            if owner not in (0, self._owner) and self._is_alive(owner):
                return str(address)
            taking = "UPDATE cardecs_tables SET owner = ?, address = ? WHERE id = ? AND owner = ?"
            if self._run(taking, self._owner, self.address, table, owner).rowcount:
                return None
        raise StoreError("The table has been removed.")

    def release(self, table: str) -> None:
        letting_go = "UPDATE cardecs_tables SET owner = 0 WHERE id = ? AND owner = ?"
        self._run(letting_go, table, self._owner)

    def rows(self, table: str) -> list[tuple[int, str]]:
        query = "SELECT number, body FROM cardecs_rows WHERE table_id = ? ORDER BY number"
        with self._guarded():
            return list(self._run(query, table).fetchall())

    def append(self, rows: Sequence[NewRow]) -> None:
        """Write them, and what they keep, all or nothing."""
        is_one_statement = len(rows) < 2 and not any(row.is_whole or row.kept for row in rows)
        with contextlib.nullcontext() if is_one_statement else self._transaction():
            for row in rows:
                self._append(*row)

    def kept(self, guest: str) -> dict[str, str]:
        with self._guarded():
            found = self._run("SELECT name, body FROM cardecs_kept WHERE guest = ?", guest)
            return dict(found.fetchall())

    def sweep(self, seconds: float) -> None:
        """Remove the tables that were made so long ago, and whose games never began."""
        before = int(time.time() - seconds)
        self._run("DELETE FROM cardecs_tables WHERE unstarted_since < ?", before)

    @abstractmethod
    def _connect(self) -> Any:
        """A connection that commits each statement. It also takes this server's lock."""

    @abstractmethod
    def _is_alive(self, owner: int) -> bool: ...

    @abstractmethod
    def _begin_the_schema(self) -> None:
        """In a transaction, wait for any other server that is making the tables."""

    def _spelt(self, sql: str) -> str:
        return sql

    def _append(
        self, table: str, number: int, body: str, is_whole: bool, kept: Sequence[Kept]
    ) -> None:
        if not self._run(_APPEND, number, body, table, self._owner).rowcount:
            raise StoreError("Another server has taken the table over.")
        if is_whole:
            self._run("UPDATE cardecs_tables SET unstarted_since = NULL WHERE id = ?", table)
            self._run("DELETE FROM cardecs_rows WHERE table_id = ? AND number < ?", table, number)
        if not all(self._run(_KEEP, *each).rowcount for each in kept):
            raise StoreError("The guest's other table changed what they keep.")

    def _run(self, sql: str, *values: object) -> Any:
        with self._guarded():
            return self._connection.execute(self._spelt(sql), values)

    def _one(self, sql: str, *values: object) -> Any:
        with self._guarded():
            return next(iter(self._run(sql, *values).fetchall()), None)

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except self._errors as error:
                raise StoreError(f"The store failed: {shortened(error)}") from None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock:
            self._run("BEGIN")
            try:
                yield
                self._run("COMMIT")
            except BaseException:
                with contextlib.suppress(StoreError):
                    self._run("ROLLBACK")
                raise


class SQLite(Database):
    _errors = sqlite3.Error
    _alive: FileLock | None = None

    def __init__(self, path: Path) -> None:
        self._path = path
        with refusing_unwritable(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds the seed of every deal.
            path.touch(mode=0o600)
        super().__init__()

    def close(self) -> None:
        super().close()
        if self._alive is not None:
            self._alive.release()
            Path(self._alive.lock_file).unlink(missing_ok=True)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {setting}")
        self._alive = self._lock_of(self._owner)
        self._alive.acquire()
        return connection

    def _is_alive(self, owner: int) -> bool:
        try:
            with self._lock_of(owner) as lock:
                Path(lock.lock_file).unlink(missing_ok=True)
        except Timeout:
            return True
        except OSError:
            pass  # Windows does not remove a file that is open.
        return False

    def _begin_the_schema(self) -> None:
        pass

    def _spelt(self, sql: str) -> str:
        return "BEGIN IMMEDIATE" if sql == "BEGIN" else sql

    def _lock_of(self, owner: int) -> FileLock:
        return FileLock(f"{self._path}.{owner:x}.lock", blocking=False, thread_local=False)


class PostgreSQL(Database):
    def __init__(self, url: str) -> None:
        try:
            import psycopg
        except ImportError:
            raise InputError(
                'A PostgreSQL store needs psycopg. In a clone, run: pip install ".[postgres]"'
            ) from None
        self._url, self._driver, self._errors = url, psycopg, psycopg.Error
        try:
            psycopg.conninfo.conninfo_to_dict(url)
        except psycopg.Error:
            # Its own message would repeat the password.
            raise InputError(
                "--store cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME."
            ) from None
        super().__init__()

    def _connect(self) -> Any:
        connection = self._driver.connect(
            self._url, autocommit=True, connect_timeout=10, tcp_user_timeout=_SILENT_SECONDS * 1000
        )
        for setting in ("idle_session", "idle_in_transaction_session", "statement"):
            connection.execute(f"SET {setting}_timeout = '{_SILENT_SECONDS}s'")
        connection.execute("SELECT pg_advisory_lock(%s)", [self._owner])
        return connection

    def _is_alive(self, owner: int) -> bool:
        return not self._one("SELECT pg_try_advisory_xact_lock_shared(?)", owner)[0]

    def _begin_the_schema(self) -> None:
        self._run("SELECT pg_advisory_xact_lock(hashtext('cardecs'), 0)")

    def _spelt(self, sql: str) -> str:
        return sql.replace("?", "%s")


def open_database(url: str | None) -> Database:
    """`url` is postgresql://..., sqlite:///PATH or a file's path. None is the usual file."""
    if url is None:
        return SQLite(home() / "server" / "tables.sqlite")
    scheme, is_a_url, rest = url.strip().partition("://")
    if not is_a_url or (scheme.lower() == "sqlite" and rest.strip("/")):
        return SQLite(path_typed(rest.removeprefix("/") if is_a_url else url))
    if scheme in ("postgresql", "postgres"):
        return PostgreSQL(url.strip())
    raise InputError("--store takes postgresql://..., sqlite:///PATH or the path of a file.")
