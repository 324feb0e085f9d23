"""Which methods a library may call, by the names of a class's bases. Of any other base, it may call them all."""

import builtins
import re

from graphkeep.core.text import word_set
from graphkeep.languages.entry_points import Lineage
from graphkeep.languages.python.library_bases import library_has
from graphkeep.languages.scan.record import Declaration

# What libraries ask of an object that has no base of theirs: streams, loops, loggers, middleware, users and plugins.
OF_ANY_OBJECT = re.compile(
    r"(?:on|visit|depart|process|pytest|test|do|resolve|mutate|db_for|allow|before|after|as)_\w+|has_\w*perms?"
    r"|a?(?:read(?:into|lines?|able)?|write(?:lines)?|writable|seek(?:able)?|tell|flush|close[d]?|fileno|isatty|send)"
    r"|a?throw|truncate|keys|items|values|get|filter|format|emit|handle|dispatch|run|default|encode|decode|dumps|loads"
    r"|a?authenticate\w*|a?get_(?:id|user|\w*permissions)|is_(?:active|anonymous|authenticated)|with_perm"
    r"|(?:find|exec|create|load)_(?:spec|module)|to_(?:python|url|json|dict)|for_json|deconstruct|validate"
    r"|get_help_text|password_changed|\w+_(?:received|made|lost)|(?:pause|resume)_writing|fit|transform|predict\w*"
    r"|_(?:asdict|repr_\w+|ipython_\w+)|init_app|setUp\w*|tearDown\w*|get_(?:schema|paginated)\w*|filter_queryset"
    r"|step|inverse|finalize"
)
_MODEL = (
    r"a?(?:save(?:_base)?|delete|refresh_from_db)|clean\w*|full_clean|validate_\w+|from_db|natural_key|pk|check|_check_\w+"
    r"|get_(?:absolute_url|deferred_fields|constraints|\w+_display|(?:next|previous)_\w+|config)|serializable_value"
    r"|\w+_error_message|prepare_database_save|_(?:do|get|set|save|perform|prepare|is|parse|validate)_\w+|query\w*"
    r"|(?:create|drop|truncate)_table|table_exists|select|update|insert\w*|replace\w*|create|delete_instance|dependencies"
)
_PYDANTIC = (
    r"model_\w+|dict|json|copy|schema\w*|parse_\w+|from_orm|construct|\w*customise_sources|_iter"
    r"|_\w*(?:values?|keys|sources)|update_forward_refs"
)
_VIEW = (
    r"(?:get|form|render|paginate|has|handle|perform|filter|check|initial|finalize|http|raise|permission|determine"
    r"|default|allowed|view|create|reverse)_\w+|post|put|patch|delete|head|options|trace|setup|initial|throttled|list"
    r"|create|retrieve|(?:partial_)?update|destroy|paginator|initialize_request|\w+_(?:class|classes|name|url|by)"
    r"|queryset|model|fields|ordering|extra_context|raise_exception|test_func|_allowed_methods|decorators"
    r"|dispatch_request|methods|schema|settings|url|permanent|query_\w+|prefix|content_type|template_\w+"
    r"|\w+_(?:field|kwarg)"
)
_FORM = (
    r"(?:clean|get|add|has|is|non_field|visible|hidden|validate|_clean|_post|_get|_update|_save|_html)_\w+|clean|save"
    r"|full_clean|errors|media|changed_data|order_fields|render|template_name\w*|populate_obj|filter_\w+|(?:post_)?process"
    r"|data|prefix|field_order|default_renderer|bound_field_class|use_required_attribute|_widget_data_value"
)
_SERIALIZER = (
    r"(?:get|validate|to|build|run|include|is|many|_get)_\w+|create|update|save|data|errors|fields|validated_data|bind"
    r"|_\w+_fields|validators|context|root|fail|_read_only_defaults|set_value|initial|default_\w+"
    r"|serializer_\w+|url_field_name"
)
_COMMAND = r"add_\w*arguments?|(?:handle|check|get|create|print|run)\w*|execute|help|requires_\w+|\w*stealth_options"
_MANAGER = (
    r"_\w+|a?(?:get|create|bulk|update|contribute|natural|make|normalize|values|select|prefetch)\w*|a?(?:all|count"
    r"|delete|exists|first|last|exclude|order_by|none|iterator|annotate|distinct|aggregate|contains|earliest|latest"
    r"|in_bulk|explain)|alias|complex_filter|dates|datetimes|db(?:_manager)?|defer|difference|extra|intersection|only"
    r"|ordered|query|raw|reverse|union|using|check"
)
# By the names of some bases, those of the members that their library may call. Each is wider than it need be.
BY_BASE = {
    base: re.compile(members)
    for bases, members in {
        "ABC ABCMeta Generic NamedTuple TypedDict object total": "",
        "Enum IntEnum StrEnum Flag IntFlag TextChoices IntegerChoices": "name|value|label|choices",
        "Model Base DeclarativeBase AsyncAttrs MappedAsDataclass": _MODEL,
        "BaseModel BaseSettings RootModel SQLModel": _PYDANTIC,
        """View TemplateView RedirectView ListView DetailView FormView CreateView UpdateView DeleteView MethodView
        APIView GenericAPIView ViewSet GenericViewSet ModelViewSet ReadOnlyModelViewSet ListAPIView CreateAPIView
        RetrieveAPIView ListModelMixin CreateModelMixin RetrieveModelMixin UpdateModelMixin DestroyModelMixin
        LoginRequiredMixin PermissionRequiredMixin UserPassesTestMixin""": _VIEW,
        "Form ModelForm FlaskForm": _FORM,
        "Serializer ModelSerializer HyperlinkedModelSerializer": _SERIALIZER,
        "BaseCommand": _COMMAND,
        "Manager QuerySet": _MANAGER,
        "Thread": "start|join",
    }.items()
    for base in bases.split()
}
# The lists are those of these libraries. Another's `View` or `Model` has other members.
LISTED_LIBRARIES = word_set("""
    abc django enum flask flask_sqlalchemy flask_wtf peewee pydantic pydantic_settings rest_framework sqlalchemy
    sqlmodel threading typing typing_extensions wtforms
""")
# These hand a class to a framework, which calls no more of it than its bases or its members' decorators tell.
PLAIN_DECORATORS = word_set("register controller cbv deconstructible extend_schema extend_schema_view")


def qualified_base(name: str, specifier: str) -> str:
    """With its module before it, where it only has the name of a listed base. A project makes its own `Base`."""
    is_listed = specifier.partition(".")[0] in LISTED_LIBRARIES and not specifier.startswith("django.core.serializers")
    return f"{specifier}.{name}" if name in BY_BASE and name != "Base" and not is_listed else name


def may_call(lineage: Lineage, member: Declaration) -> bool:
    name = member.name.rpartition(".")[2]
    if name.startswith("__"):
        return False
    if OF_ANY_OBJECT.fullmatch(name) or any(_has(base, name) for base in lineage.bases):
        return True
    # Whoever finds a class by its name or is handed it expects some methods, and only a known base tells which.
    is_handed_over = not PLAIN_DECORATORS.issuperset(lineage.decorators) or (
        lineage.is_only_named and not lineage.bases
    )
    return is_handed_over and not member.is_private


def _has(base: str, name: str) -> bool:
    if base in BY_BASE:
        return BY_BASE[base].fullmatch(name) is not None
    return not hasattr(builtins, base) or library_has(base, name) is not False
