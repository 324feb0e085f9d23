# What Flask-SQLAlchemy does with the project's values.

from sqlalchemy import DeclarativeBase, Select, Session, scoped_session

class SQLAlchemy(Session):
    session: scoped_session
    Model: type[DeclarativeBase]
    def select[T](self, model: type[T]) -> Select[T]: ...
