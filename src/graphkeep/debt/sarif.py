"""Findings as SARIF 2.1.0, with all that GitHub's code scanning requires."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from graphkeep import __version__
from graphkeep.core.model import Finding
from graphkeep.core.text import clipped, sentences
from graphkeep.debt.findings import PLACEHOLDER
from graphkeep.debt.policy import Rule

LEVELS = {"info": "note", "warn": "warning", "error": "error"}
# GitHub's limit.
DESCRIPTION_CHARS = 1024


def as_sarif(findings: Sequence[Finding], rules: Mapping[str, Rule], prefix: str) -> dict[str, Any]:
    """`prefix` leads from the top of the checkout to the root."""
    described = [_described(rules[name]) for name in dict.fromkeys(finding.rule for finding in findings)]
    driver = {"name": "graphkeep", "version": __version__, "rules": described}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": [_result(finding, prefix) for finding in findings]}],
    }


def _described(rule: Rule) -> dict[str, Any]:
    description = rule.description or f"What the query in {rule.origin} finds."
    advice = PLACEHOLDER.sub(
        lambda column: "the other code" if column[1] == "related" else f"<{column[1]}>", rule.advice
    )
    silencing = f"To keep it as it is, put `graphkeep:ignore {rule.name} REASON` in a comment above it."
    return {
        "id": rule.name,
        "shortDescription": {"text": clipped(sentences(description)[0], DESCRIPTION_CHARS)},
        "fullDescription": {"text": clipped(description, DESCRIPTION_CHARS)},
        "help": {"text": " ".join(filter(None, (description, advice, silencing)))},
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
