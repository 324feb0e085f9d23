"""Part of the table of frameworks."""

from graphkeep.frameworks import PYTHON, Entry

ROWS: tuple[Entry, ...] = (
    Entry("wiring.django", PYTHON, has_hooks=True),
    Entry("wiring.django_rest", PYTHON, has_hooks=True),
    Entry("wiring.python_bases", PYTHON, has_hooks=True),
    Entry("wiring.python_models", PYTHON, ("__tablename__", r"db\.Model\b"), r"/models(?:/.*)?\.py$", True),
    Entry(
        "wiring.django_classes",
        PYTHON,
        (
            r"    (?:model|queryset|form_class|serializer_class|list_display|readonly_fields|actions) = ",
            "MethodField",
            "FilterSet",
        ),
        reads_tests=True,
    ),
    Entry("wiring.django_settings", PYTHON, ("AUTH_USER_MODEL =", r"MIDDLEWARE \+?=", r"AUTHENTICATION_BACKENDS \+?=")),
    Entry(
        "wiring.django_signals",
        PYTHON,
        (r"@receiver\(", r"\.connect(?:_via)?\b", r"send(?:_robust|_async)?\("),
        "",
        True,
    ),
    Entry("wiring.sqlalchemy", PYTHON, (r"listens_for\(", r"listen\([\w.]+, [\"']"), has_hooks=True),
    Entry(
        "wiring.validators",
        PYTHON,
        (r"@(?:\w+\.)?(?:\w*validat|\w+_serializer|p\w+_(?:load|dump|generation)|reconstructor|lazy_attribute)",),
        reads_tests=True,
    ),
    Entry(
        "wiring.python_tasks",
        PYTHON,
        (
            r"@(?:\w+\.)?(?:\w*task|actor|job)\b",
            r"\.(?:delay|apply_async|apply|si?|signature|schedule|a?enqueue|send|message)(?:_\w+)?\(",
            r"_task\(",
            r"BackgroundTask\(",
            "django_q",
        ),
        reads_tests=True,
    ),
    Entry("wiring.fastapi", PYTHON, (r"Depends\(", r"Security\("), reads_tests=True),
    Entry("wiring.flask", PYTHON, (r"from flask\b", r"import flask\b", "user_loader", r"_request\r?\n")),
)
