"""Telling a database that is away, which passes with time, from a fault of the program."""

from sqlalchemy import exc

DATABASE_AWAY = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
