"""Changing a database of either kind behind the server's back."""

import sqlite3
from contextlib import closing

import psycopg


def execute(db, script):
    if isinstance(db, str):
        with psycopg.connect(db, autocommit=True) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(script)


def refuse_events(db):
    if isinstance(db, str):
        fail = "f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''full''; END'"
        execute(db, f"CREATE FUNCTION {fail}")
        execute(db, "CREATE TRIGGER t BEFORE INSERT ON events EXECUTE FUNCTION f()")
    else:
        fail = "BEGIN SELECT RAISE(FAIL, 'full'); END"
        execute(db, f"CREATE TRIGGER t BEFORE INSERT ON events {fail}")


def allow_events(db):
    execute(db, "DROP TRIGGER t" + " ON events" * isinstance(db, str))
