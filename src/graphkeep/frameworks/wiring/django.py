"""The methods that Django's classes run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

SIGNAL = "signal"
FORM = r"(forms|models)\.\w*Form(Set)?"
MODEL_FORM = r"(forms|models)\.ModelForm|forms\.(UserCreation|UserChange)Form"
# The REST framework and Flask also have a module `views`.
VIEWS = r"(generic|views|base|edit|detail|list|dates)\.(?!APIView|MethodView)"
VIEW = rf"{VIEWS}(\w*View|ContextMixin|\w*ObjectMixin|\w*FormMixin)"
EDITING = rf"{VIEWS}((Base)?(Form|Create|Update)View|\w*FormMixin)"
# Other libraries' bases for models, such as `TimeStampedModel`, have no description.
MODEL = r"Model|models\.\w+Model"
ADMIN = r"\w+\.(\w*Admin|\w+Inline)"
CREATING = "create acreate get_or_create aget_or_create update_or_create aupdate_or_create create_user create_superuser"
QUERIES = "all filter exclude get first last count exists order_by values values_list select_related prefetch_related"

OF_VIEWS = (
    "setup|dispatch|get|post|put|patch|delete|head|options|http_method_not_allowed|render_to_response"
    "|get_(context_data|context_object_name|template_names|queryset|object|ordering|paginate_by|paginator|redirect_url)"
    "|get_(form|form_class|form_kwargs|initial|prefix|success_url|success_message|allow_empty|slug_field)"
    "|paginate_queryset|form_valid|form_invalid"
)
OF_ADMINS = (
    "get_(queryset|form|formset|fields|fieldsets|readonly_fields|list_display|list_filter|search_results|urls|actions)"
    r"|get_(inlines|inline_instances|changeform_initial_data|ordering|extra)|has_\w+_permission|formfield_for_\w+"
    "|(save|delete)_(model|form|formset|related|queryset)|(add|change|changelist|changeform|delete|history)_view"
    "|response_(add|change|delete|action)"
)

RULES = (
    Hooks("Django signal", MODEL, when="save", sends="pre_save post_save", channel=SIGNAL),
    Hooks("Django signal", MODEL, when="delete", sends="pre_delete post_delete", channel=SIGNAL),
    Hooks("Django signal", "QuerySet", when="delete", sends="pre_delete post_delete", through="row__", channel=SIGNAL),
    Hooks("Django model", MODEL, "save", when="asave"),
    Hooks("Django model", MODEL, "delete", when="adelete"),
    Hooks("Django model", MODEL, "clean|clean_fields|validate_(unique|constraints)", when="full_clean"),
    Hooks("Django manager", "QuerySet", "get_queryset", when=QUERIES),
    Hooks("Django manager", "QuerySet", "__init__|save", when=CREATING, through="row__"),
    Hooks("Django form", FORM, "full_clean", when="is_valid"),
    Hooks("Django form", FORM, r"clean(_\w+)?", when="full_clean"),
    Hooks("Django form", MODEL_FORM, "full_clean", when="full_clean", through="Meta.model"),
    Hooks("Django form", MODEL_FORM, "save", when="save", through="Meta.model"),
    Hooks("Django form", r"forms\.\w*Field", "clean|to_python|validate|prepare_value|compress|has_changed"),
    Hooks("Django form", r"forms\.Model\w+Field", "label_from_instance"),
    Hooks(
        "Django widget",
        r"(forms|widgets)\.\w*(Widget|Input|Select|SelectMultiple|Textarea)",
        "render|get_context|format_value|value_from_datadict|create_option|optgroups|decompress|build_attrs",
    ),
    Hooks(
        "Django model",
        r"models\.\w*Field",
        "from_db_value|to_python|get_prep_value|get_db_prep_(value|save)|pre_save|formfield|db_type|deconstruct",
    ),
    Hooks("Django view", VIEW, OF_VIEWS),
    Hooks("Django view", VIEW, "get|post|put|patch|delete", when="dispatch"),
    Hooks("Django view", VIEW, "get_(object|queryset|context_data)", when="get"),
    Hooks("Django view", EDITING, "get_form|form_valid|form_invalid", when="post"),
    Hooks("Django view", EDITING, "get_form", when="get_context_data"),
    Hooks("Django view", EDITING, "get_success_url", when="form_valid"),
    Hooks("Django view", EDITING, "__init__", when="get_form", through="form__"),
    Hooks("Django view", VIEW, "get_form_(class|kwargs)", when="get_form"),
    Hooks("Django view", VIEW, "get_(initial|prefix)", when="get_form_kwargs"),
    Hooks("Django view", VIEW, "get_queryset", when="get_object"),
    Hooks("Django view", EDITING, "__init__|is_valid", through="form_class"),
    Hooks("Django view", f"{VIEWS}(Create|Update)View", "save", through="form_class model"),
    Hooks("Django view", f"{VIEWS}DeleteView", "delete", through="model"),
    Hooks(
        "Django view",
        r"mixins\.(Access|LoginRequired|UserPassesTest|PermissionRequired)Mixin",
        "test_func|has_permission|get_permission_required|handle_no_permission|get_login_url",
    ),
    Hooks("Django admin", ADMIN, OF_ADMINS),
    Hooks("Django admin", ADMIN, "__init__|is_valid|save", through="form"),
    Hooks("Django admin", r"\w+\.SimpleListFilter", "lookups|queryset"),
    Hooks("Django middleware", r"\w+\.MiddlewareMixin", "process_(request|view|response|exception|template_response)"),
    Hooks(
        "Django feed",
        r"views\.Feed",
        r"get_object|get_context_data|items|title|link|description|subtitle|categories|ttl|(item|author|feed)_\w+",
    ),
    Hooks("Django sitemap", r"sitemaps\.Sitemap", "items|location|lastmod|changefreq|priority"),
    Hooks("Django application", r"apps\.AppConfig", "ready"),
    Hooks("factory_boy", r"\w+\.DjangoModelFactory", "save", through="made__"),
)
