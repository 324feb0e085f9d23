# What SQLAlchemy does with the project's values.

class DeclarativeBase:
    open__ = True

def declarative_base() -> type[DeclarativeBase]: ...

# Also the objects of a result or of a relationship.
class Select[T]:
    row__: T
    element__: T
    item__: T
    def filter(self) -> Self: ...
    where = filter_by = order_by = group_by = having = limit = offset = slice = distinct = unique = options = filter
    join = outerjoin = select_from = union = union_all = with_for_update = execution_options = select = filter
    yield_per = populate_existing = params = filter
    def first(self) -> T: ...
    get = one = one_or_none = scalar = first_or_404 = get_or_404 = one_or_404 = first
    def all(self) -> list[T]: ...
    fetchall = fetchmany = all
    def paginate(self) -> Pagination[T]: ...
    def count(self) -> int: ...
    update = delete = add = append = remove = extend = count

ScalarResult = WriteOnlyMapped = DynamicMapped = WriteOnlyCollection = AppenderQuery = Select

# What a session gives. A project may have its own class of queries, and a session of unknown type may be none.
class Query[T](Select[T]):
    any__: Any

class Pagination[T]:
    element__: T
    items: list[T]

class Result[T]:
    element__: tuple[T]
    any__: Any
    def scalars(self) -> Query[T]: ...
    def unique(self) -> Self: ...
    def scalar(self) -> T: ...
    scalar_one = scalar_one_or_none = scalar

def select[T](model: type[T]) -> Select[T]: ...

class Session:
    entered__: Self
    def query[T](self, model: type[T]) -> Query[T]: ...
    def get[T](self, model: type[T]) -> T: ...
    get_one = get_or_404 = get
    def merge[T](self, given: T) -> T: ...
    def execute[T](self, statement: Select[T]) -> Result[T]: ...
    def scalars[T](self, statement: Select[T]) -> Query[T]: ...
    exec = stream_scalars = scalars
    def scalar[T](self, statement: Select[T]) -> T: ...
    first_or_404 = one_or_404 = scalar
    def paginate[T](self, statement: Select[T]) -> Pagination[T]: ...

AsyncSession = Session

class sessionmaker:
    def __call__(self) -> Session: ...
    begin = __call__

async_sessionmaker = sessionmaker

class scoped_session(Session, sessionmaker): ...
