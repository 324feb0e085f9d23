"""The methods that the classes of Django REST framework and django-filter run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

CARRIER = "Django REST framework"
VIEW = r"\w+\.(\w*APIView|\w*ViewSet)"
WRITING = r"\w+\.(ModelViewSet|\w*(Create|Update)\w*(APIView|ModelMixin))"
DESTROYING = r"\w+\.(ModelViewSet|\w*Destroy\w*(APIView|ModelMixin))"
SERIALIZER = r"serializers\.\w*Serializer"
POLICIES = "permission_classes authentication_classes throttle_classes filter_backends pagination_class filterset_class"

RULES = (
    # A view set's actions have routes of their own.
    Hooks(CARRIER, r"\w+\.\w*APIView", "get|post|put|patch|delete|head|options|list|create|retrieve|update|destroy"),
    Hooks(
        CARRIER,
        VIEW,
        "dispatch|initial|finalize_response|handle_exception|check_(object_)?permissions|(filter|paginate)_queryset"
        "|get_(queryset|object|serializer|serializer_class|serializer_context|permissions|throttles|authenticators)"
        "|get_paginated_response|perform_(create|update|destroy)",
    ),
    Hooks(CARRIER, VIEW, "get_serializer_(class|context)", when="get_serializer"),
    Hooks(CARRIER, VIEW, "(get|filter)_queryset|check_object_permissions", when="get_object"),
    Hooks(CARRIER, VIEW, "has_object_permission", when="check_object_permissions", through="permission_classes"),
    Hooks(CARRIER, VIEW, "(get|filter|paginate)_queryset|get_serializer", when="list"),
    Hooks(CARRIER, VIEW, "get_object|get_serializer", when="retrieve"),
    Hooks(CARRIER, WRITING, "get_serializer|perform_create", when="create"),
    Hooks(CARRIER, VIEW, "get_object|get_serializer|perform_update", when="update partial_update"),
    Hooks(CARRIER, VIEW, "get_object|perform_destroy", when="destroy"),
    Hooks(CARRIER, VIEW, "__init__|data", when="get_serializer", through="serializer_class"),
    Hooks(CARRIER, WRITING, "is_valid|save", when="create update partial_update", through="serializer_class"),
    Hooks(CARRIER, WRITING, "is_valid|save", through="serializer_class"),
    Hooks(CARRIER, DESTROYING, "delete", through="queryset.row__"),
    Hooks(
        CARRIER,
        VIEW,
        "has_(object_)?permission|authenticate|allow_request|(filter|paginate)_queryset|get_paginated_response",
        through=POLICIES,
    ),
    Hooks(CARRIER, SERIALIZER, r"run_validation", when="is_valid"),
    Hooks(CARRIER, SERIALIZER, r"validate(_\w+)?|to_internal_value", when="run_validation"),
    Hooks(CARRIER, SERIALIZER, "create|update", when="save"),
    Hooks(CARRIER, SERIALIZER, "to_representation", when="data"),
    Hooks(CARRIER, SERIALIZER, "save", when="create update", through="Meta.model"),
    # A serializer that is another's field is named by no call.
    Hooks(CARRIER, SERIALIZER, "to_representation|get_fields"),
    Hooks(CARRIER, r"(serializers|fields|relations)\.\w*Field", "to_representation|to_internal_value|get_queryset"),
    Hooks("django-filter", r"\w+\.FilterSet", "filter_queryset"),
    Hooks("django-filter", r"(django_filters|filters|rest_framework)\.\w*Filter", "filter"),
)
