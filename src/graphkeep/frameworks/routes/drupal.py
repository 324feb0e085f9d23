"""Drupal's `*.routing.yml`. The table of languages counts it as PHP, since it names PHP's classes."""

import yaml

from graphkeep.core.ids import symbol_id
from graphkeep.frameworks.routing.model import Choice, Handler
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads
from graphkeep.languages import facts as f
from graphkeep.languages.php.names import class_named


@reads("drupal", "braces")
def read(r: Reader) -> None:
    file = r.code.file
    try:
        document = yaml.compose(file.source, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        file.error_line = mark.line + 1 if mark else 1
        return
    for route in _entries(document).values():
        settings = _entries(route)
        defaults = _entries(settings.get("defaults"))
        for path in _strings(settings.get("path")):
            line, choices = settings["path"].start_mark.line + 1, []
            for target in _strings(defaults.get("_controller") or defaults.get("_form")):
                name, _, method = target.partition("::")
                owner = class_named(file, "\\" + name.lstrip("\\"))
                action = file.member(owner, method or "__invoke")
                choices = [Choice(action), Choice(owner)]
                file.facts.sites.append(f.Site(f.REFERENCES, action if method else owner, "", line, 0))
            r.endpoint(
                SERVER, _strings(settings.get("methods")), path, Handler(tuple(choices), symbol_id(file.path)), line
            )


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _strings(node: yaml.Node | None) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return [item.value for item in items if isinstance(item, yaml.ScalarNode)]
