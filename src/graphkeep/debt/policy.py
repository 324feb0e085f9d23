"""What findings are judged by: the config and the rule files, as they read at one moment."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.config.loading import config_from_texts
from graphkeep.core.config.model import OFF, SEVERITIES, Config, RuleSetting
from graphkeep.core.errors import ConfigError
from graphkeep.core.model import ON_EDIT, ON_STOP, ONCE
from graphkeep.core.own_files import CONFIG_NAME

SUFFIX = ".cypher"
# The parameter that is 1 while a rule keeps its lesser findings at `info`.
ADVISORY = "advisory"

# What makes two findings the same debt.
PAIRS, MEMBERS = "pairs", "members"

CHOICES = {"severity": SEVERITIES, "timing": (ON_STOP, ON_EDIT, ONCE), "identity": (PAIRS, MEMBERS)}
FIELDS = (*CHOICES, "message", "advice", "parameters")
FIELD = re.compile(r"\s*//\s*(\w+)\s*:\s*(.*)")
CONTINUED = re.compile(r"\s*//\s{3,}(\S.*)")
PARAMETER = re.compile(r"\s*\$?(\w+)\s*=\s*(-?\d+(\.\d+)?)\s*", re.ASCII)


class Rule(NamedTuple):
    name: str
    origin: str  # its file, for errors
    query: str
    parameters: dict[str, float]
    is_builtin: bool
    severity: str = "warn"
    timing: str = ON_STOP
    identity: str = PAIRS
    message: str = "{subject} matches this rule."
    advice: str = ""
    description: str = ""  # the comments that are no field


class Policy(NamedTuple):
    config: Config
    rules: dict[str, Rule]  # those that are on
    texts: Mapping[str, str]


def policy_from(texts: Mapping[str, str]) -> Policy:
    config = config_from_texts({name: text for name, text in texts.items() if not name.endswith(SUFFIX)})
    builtin = sorted(Path(__file__).with_name("rules").glob("*" + SUFFIX))
    parsed = [_parse(path.name, path.read_text("utf-8"), is_builtin=True) for path in builtin]
    parsed += [_parse(name, text, is_builtin=False) for name, text in texts.items() if name.endswith(SUFFIX)]
    rules = {rule.name: rule for rule in parsed}
    for setting in config.rules:
        if setting.name in rules:
            rules[setting.name] = _configured(rules[setting.name], setting)
        # The user's own defaults may name a rule that only another repository has.
        elif setting.place.startswith(CONFIG_NAME + ":"):
            raise ConfigError(f"{setting.place}: no rule {setting.name!r}. {_nearest(setting.name, rules)}")
    return Policy(config, {name: rule for name, rule in rules.items() if rule.severity != OFF}, texts)


def _nearest(name: str, names: Mapping[str, object] | tuple[str, ...]) -> str:
    return f"Did you mean {get_close_matches(name.lower(), list(names), 1, 0)[0]!r}?"


def _configured(rule: Rule, setting: RuleSetting) -> Rule:
    for name in setting.parameters.keys() - rule.parameters.keys():
        known = ("severity", *rule.parameters)
        raise ConfigError(f"{setting.place}: {rule.name} has no setting {name!r}. {_nearest(name, known)}")
    # A severity in the config is for all of a rule's findings, unless the config also says otherwise.
    raised = {ADVISORY: 0} if setting.severity and ADVISORY in rule.parameters else {}
    parameters = rule.parameters | raised | setting.parameters
    return rule._replace(severity=setting.severity or rule.severity, parameters=parameters)


def _parse(origin: str, text: str, *, is_builtin: bool) -> Rule:
    """The comments above the query hold its fields. An indented line goes on with the field before it."""
    text = text.replace("\u00a0", " ")
    fields: dict[str, str] = {}
    parameters: dict[str, float] = {}
    key, remarks = "", []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("//"):
            break
        field = FIELD.fullmatch(line)
        named = field[1].lower() if field else ""
        if key in ("message", "advice") and named not in FIELDS and (more := CONTINUED.fullmatch(line)):
            fields[key] += " " + more[1].strip()
            continue
        key, value = named, field[2].strip() if field else ""
        if key == "parameters":
            parameters |= _parameters(f"{origin}:{number}", value)
        elif key in CHOICES and value.lower() not in CHOICES[key]:
            raise ConfigError(f"{origin}:{number}: {key} must be one of {', '.join(CHOICES[key])}.")
        elif key in FIELDS:
            fields[key] = value.lower() if key in CHOICES else value
        elif get_close_matches(key, FIELDS, 1, 0.8):
            raise ConfigError(f"{origin}:{number}: no field {key!r}. {_nearest(key, FIELDS)}")
        else:
            remarks += line.strip().lstrip("/").split()
    fields["description"] = " ".join(remarks)
    return Rule(origin.rpartition("/")[2].removesuffix(SUFFIX), origin, text, parameters, is_builtin, **fields)


def _parameters(place: str, text: str) -> dict[str, float]:
    matches = [PARAMETER.fullmatch(part) for part in text.split(",") if part.strip()]
    if not all(matches):
        raise ConfigError(f"{place}: expected names with numbers, as in `parameters: fan_in = 10, fan_out = 3`.")
    return {match[1]: float(match[2]) if match[3] else int(match[2]) for match in matches if match}
