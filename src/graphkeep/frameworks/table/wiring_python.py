"""The readers of what Python's frameworks call: models, signals, tasks and dependencies."""

from graphkeep.frameworks import PYTHON, Entry

_IN_A_CLASS = r"\n    (?:model|queryset|form_class|serializer_class|list_display|readonly_fields|actions) = "
_VALIDATORS = r"@(?:\w+\.)?(?:\w*validat|\w+_serializer|p\w+_(?:load|dump|generation)|reconstructor|lazy_attribute)"
_QUEUES = r"\.(?:(?:delay|apply_async|a?enqueue)(?:_\w+)?\(|si?\(|apply\((?:args|kwargs|\)))"

ROWS = (
    Entry("wiring.django", PYTHON, has_hooks=True),
    Entry("wiring.django_rest", PYTHON, has_hooks=True),
    Entry("wiring.python_bases", PYTHON, has_hooks=True),
    Entry("wiring.python_models", PYTHON, ("__tablename__", r"db\.Model\b"), r"/models(?:/.*)?\.py$"),
    Entry("wiring.django_classes", PYTHON, (_IN_A_CLASS, "class Meta", "MethodField", "FilterSet", "upload_to=")),
    Entry("wiring.django_classes", PYTHON, ("import factory", "from factory"), reads_tests=True),
    Entry("wiring.django_forms", PYTHON, ("commit *= *False",), reads_tests=True),
    Entry(
        "wiring.django_settings",
        PYTHON,
        ("AUTH_USER_MODEL *=", r"MIDDLEWARE *\+?=", r"AUTHENTICATION_BACKENDS *\+?="),
        r"/apps\.py$",
    ),
    Entry("wiring.django_signals", PYTHON, (r"@receiver\(", r"\.connect(?:_via)?\b", r"send(?:_robust|_async)?\(")),
    Entry("wiring.django_signals", PYTHON, (r"send(?:_robust)?\(\s*sender=",), reads_tests=True),
    Entry("wiring.sqlalchemy", PYTHON, (r"listens_for\(", r"listen\([\w.]+, [\"']"), has_hooks=True),
    Entry("wiring.validators", PYTHON, (_VALIDATORS,), reads_tests=True),
    Entry(
        "wiring.python_tasks",
        PYTHON,
        (r"@(?:\w+\.)?(?:\w*task|actor|job)\b", r"\.(?:send|schedule)\w*\(", "celery", "django_q", r"BackgroundTask\("),
    ),
    Entry("wiring.python_tasks", PYTHON, (_QUEUES, r"_task\("), reads_tests=True),
    Entry("wiring.python_socketio", PYTHON, ("socketio", r"sio\.(?:emit|on|event)\b"), reads_tests=True),
    Entry("wiring.fastapi", PYTHON, (r"Depends\(", r"Security\("), reads_tests=True),
    Entry("wiring.flask", PYTHON, (r"from flask\b", r"import flask\b", "user_loader", r"_request\r?\n")),
)
