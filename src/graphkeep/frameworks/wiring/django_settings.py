"""What Django's settings name in strings: the user's model, an application's label, middleware and backends."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.python_tasks import imported_by_path
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.libraries import REPLACED
from graphkeep.languages.python.orms.relations import APPLICATION, shared_model

# By setting: the carrier, and the methods that it runs on each class of the list.
LISTS = {
    "MIDDLEWARE": ("Django middleware", "__init__ __call__ process_view process_exception process_template_response"),
    "AUTHENTICATION_BACKENDS": ("Django authentication", "authenticate get_user has_perm"),
}


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    for setting in wiring.code.all(t.ASSIGN, t.EXTEND):
        name, value = setting.head.name, setting.item(0)
        if name == "AUTH_USER_MODEL" and value.kind == t.TEXT:
            file.share(REPLACED, "django.get_user_model", file.add(f.Signature((), shared_model(file, value.name))))
        elif name == "label" and value.kind == t.TEXT and file.path.endswith("/apps.py"):
            file.share(APPLICATION, value.name, file.add(f.Imported(".models")))
        elif name in LISTS:
            carrier, methods = LISTS[name]
            for path in [part for part in wiring.code.elements(value) if part.kind == t.TEXT]:
                listed = imported_by_path(file, path.name)
                for method in methods.split():
                    wiring.carry(carrier, path, file.member(listed, method))
