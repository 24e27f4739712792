"""What every table's model is built on."""

from datetime import datetime
from typing import TYPE_CHECKING

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Index, MetaData, Text, orm, text
from sqlalchemy.orm import DeclarativeBase

from ..moments import Moment

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


class Base(DeclarativeBase):
    metadata = metadata
    registry = orm.registry(metadata=metadata, type_annotation_map={str: Text, datetime: Moment})


db = SQLAlchemy(model_class=Base)

# Type checkers cannot follow a base class that is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))
