# What Django does with the project's values.

class Model:
    open__ = True
    objects: Manager[Self]

# A manager is not told from the query set that it gives, so a project's own methods are found along a chain.
class QuerySet[T]:
    row__: T
    element__: T
    item__: T
    model: type[T]
    # A query set that is not known to be a class of the project may still be one.
    any__: Any
    def filter(self) -> Self: ...
    all = exclude = order_by = only = defer = select_related = prefetch_related = annotate = alias = distinct = filter
    reverse = using = none = union = intersection = difference = extra = select_for_update = db_manager = filter
    get_queryset = as_manager = iterator = aiterator = raw = __or__ = __and__ = filter
    def get(self) -> T: ...
    create = first = last = latest = earliest = get_by_natural_key = create_user = create_superuser = get
    aget = acreate = afirst = alast = alatest = aearliest = get
    def get_or_create(self) -> tuple[T, bool]: ...
    update_or_create = aget_or_create = aupdate_or_create = get_or_create
    def bulk_create(self) -> list[T]: ...
    def in_bulk(self) -> dict[Any, T]: ...
    def from_queryset[Q](self, queryset: type[Q]) -> type[Self] | type[Q]: ...
    def count(self) -> int: ...
    exists = contains = update = delete = bulk_update = add = remove = set = clear = count
    acount = aexists = aupdate = adelete = aadd = aremove = aset = aclear = count
    def values(self) -> Rows: ...
    values_list = dates = datetimes = values
    def aggregate(self) -> dict: ...

Manager = BaseManager = BaseUserManager = UserManager = RelatedManager = QuerySet

class Rows:
    def filter(self) -> Rows: ...
    exclude = order_by = annotate = distinct = values = values_list = filter

class AbstractBaseUser(Model): ...
class AbstractUser(AbstractBaseUser): ...

class User(AbstractUser):
    # It also stands for a user model of the project's that the settings do not name plainly.
    any__: Any
    def save(self) -> str: ...
    delete = refresh_from_db = set_password = check_password = set_unusable_password = has_usable_password = save
    has_perm = has_perms = has_module_perms = get_all_permissions = get_username = get_full_name = get_short_name = save
    id = pk = username = email = password = first_name = last_name = last_login = date_joined = ""
    is_active = is_staff = is_superuser = is_authenticated = is_anonymous = True

def default__get_user_model() -> type[User]: ...
def get_object_or_404[T](model: type[T] | QuerySet[T]) -> T: ...
def get_list_or_404[T](model: type[T] | QuerySet[T]) -> list[T]: ...

aget_object_or_404 = get_object_or_404

class Paginator[T]:
    def __init__(self, items: list[T]): ...
    def page(self) -> list[T]: ...
    get_page = page

# These are given to the classes that name a model, a form or a serializer in their body.
class ViewOf__[T]:
    row__: T
    object: T
    object_list: QuerySet[T]
    def get_object(self) -> T: ...
    def get_queryset(self) -> QuerySet[T]: ...

class ViewWith__[F]:
    form__: F
    def get_form(self) -> F: ...
    get_serializer = get_form

class FormOf__[T]:
    row__: T
    instance: T
    def save(self) -> T: ...
    create = update = save
