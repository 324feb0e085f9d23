# What SQLModel does with the project's values.

from sqlalchemy import DeclarativeBase, Session, select

class SQLModel(DeclarativeBase): ...
