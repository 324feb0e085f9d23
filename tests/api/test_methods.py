"""Each reading command has a method, whose result has the command's JSON as typed attributes."""

import inspect
import json
import pickle
import shlex
from collections.abc import Mapping

import pytest

import graphkeep
from graphkeep.cli.commands import COMMANDS

NOT_READING = {"init", "uninstall", "build", "trust", "mcp", "watch", "statusline", "completion", "hook"}
WITH_ACTIONS = {name for name, command in COMMANDS.items() if command.actions}
READING = sorted(set(COMMANDS) - NOT_READING - WITH_ACTIONS)
# These choose how to print, or make the command write.
COMMAND_ONLY = {"--all", "--format", "--out", "--source", "--write", "--remove", "--move", "text"}
NEW_SOURCE = "def vat_rate(country):\n    return 0.25\n"
QUERY = "MATCH (f:File) RETURN f.path ORDER BY f.path"
ARGUMENTS = {
    "ask": ["how are prices summed?"],
    "callees": ["Cart.total"],
    "callers": ["Cart.total"],
    "cypher": [QUERY],
    "grep": ["vat_"],
    "impact": ["vat_rate"],
    "path": ["pay", "vat_rate"],
    "rename": ["Cart.total", "grand_total"],
    "replace": ["vat_rate", NEW_SOURCE],
    "show": ["Cart"],
}
SERVER = """
    from flask import Flask

    from shop.checkout import pay

    app = Flask(__name__)


    @app.post("/orders")
    def order():
        return pay([], "FR")
"""


def assert_has_fields(value, data):
    if isinstance(data, list):
        assert isinstance(value, tuple)
        for item, expected in zip(value, data, strict=True):
            assert_has_fields(item, expected)
    elif isinstance(data, dict):
        for key, expected in data.items():
            field = value[key] if isinstance(value, Mapping) else getattr(value, key.replace("from", "from_"))
            assert_has_fields(field, expected)
    else:
        assert value == data


@pytest.mark.parametrize("name", READING)
def test_a_method_takes_the_options_of_its_command_with_the_same_defaults(name):
    parameters = inspect.signature(getattr(graphkeep.Repository, name)).parameters
    for option, settings in COMMANDS[name].options:
        if option not in COMMAND_ONLY:
            default = parameters[option.lstrip("-").replace("-", "_")].default
            assert not settings.get("default") or default == settings["default"]


@pytest.mark.slow
def test_each_result_is_what_its_command_prints(shop, in_process):
    shop.write({"server.py": SERVER}).commit()
    shop.run("note", "Cart", "Round last.")
    shop.hook("session-start")
    shop.hook("prompt", prompt="change Cart.total")
    shop.write({"shop/extra.py": "from server import app\n\n\ndef _forgotten():\n    return app\n"})
    shop.hook("post-tool", tool_name="Write", tool_input={"file_path": str(shop.root / "shop/extra.py")})
    repository = graphkeep.open(shop.root)
    for name in READING:
        arguments = ARGUMENTS.get(name, [])
        result = getattr(repository, name)(*arguments)
        words = [name, *(word for word in arguments if word != NEW_SOURCE)]
        printed = shop.out(*words, "--format", "json", stdin=NEW_SOURCE, status=None)
        assert graphkeep.as_json(result) + "\n" == printed
        assert next(iter(json.loads(printed).values())), f"{shlex.join(words)} has nothing to compare"
        assert_has_fields(result, json.loads(printed))
        assert graphkeep.as_text(result) + "\n" == shop.out(*words, stdin=NEW_SOURCE, status=None)
    assert graphkeep.as_json(repository.status(last=True)) + "\n" == shop.out("status", "--last", "--format", "json")


def test_a_result_is_a_value(shop, in_process):
    repository = graphkeep.open(shop.root)
    result = repository.callers("total")
    assert result == repository.callers("total") == pickle.loads(pickle.dumps(result))
    assert result != repository.callers("vat_rate")
    assert len({*result.callers, *result.callers}) == 3
    with pytest.raises(AttributeError):
        result.callers = ()
