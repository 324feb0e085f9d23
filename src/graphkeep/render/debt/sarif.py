"""Findings as SARIF 2.1.0, with all that GitHub's code scanning requires."""

import json
import zlib
from typing import Any
from urllib.parse import quote

from graphkeep import __version__
from graphkeep.core.model import Finding
from graphkeep.core.text import clipped, sentences
from graphkeep.results.debt import CheckResult, RuleRecord

LEVELS = {"info": "note", "warn": "warning", "error": "error"}
# GitHub's limit.
DESCRIPTION_CHARS = 1024


def as_sarif(result: CheckResult) -> str:
    driver = {"name": "graphkeep", "version": __version__, "rules": [_described(rule) for rule in result.rules]}
    run = {"tool": {"driver": driver}, "results": [_result(finding, result.prefix) for finding in result.findings]}
    return json.dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _described(rule: RuleRecord) -> dict[str, Any]:
    description = rule.description
    silencing = f"To keep it as it is, put `graphkeep:ignore {rule.name} REASON` in a comment above it."
    return {
        "id": rule.name,
        "shortDescription": {"text": clipped(sentences(description)[0], DESCRIPTION_CHARS)},
        "fullDescription": {"text": clipped(description, DESCRIPTION_CHARS)},
        "help": {"text": " ".join(filter(None, (description, rule.advice, silencing)))},
        "defaultConfiguration": {"level": LEVELS[rule.severity]},
    }


def _result(finding: Finding, prefix: str) -> dict[str, Any]:
    place = {
        "artifactLocation": {"uri": quote(prefix + finding.path), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": max(finding.line, 1)},
    }
    fingerprint = zlib.crc32(json.dumps([finding.subject, finding.related]).encode())
    return {
        "ruleId": finding.rule,
        "level": LEVELS[finding.severity],
        "message": {"text": f"{finding.message} {finding.advice}".strip()},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"graphkeep/v1": f"{fingerprint:08x}"},
    }
