"""Laravel's gates and policies: `authorize('update', $post)` runs `PostPolicy::update`."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring import php
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.php.names import Names, class_named

POLICY, GATE, ABILITY = "Laravel policy", "Laravel gate", "Laravel ability"
ASKS = ("authorize", "can", "cannot", "cant", "allows", "denies")


def read(file: TracedFile) -> None:
    w = Wiring(file)
    _policies(w)
    _constants(w)
    for call in w.code.calls("define"):
        if php.facade(call) == "Gate" and call.item(0).kind == t.TEXT:
            w.listen(GATE, (w.subject(call.item(0)),), php.handler(w, call.item(1), "__invoke"))
    for call in w.code.calls(*ASKS, "check", "inspect"):
        if not call.receiver or not (call.name in ASKS or php.facade(call) == "Gate"):
            continue
        ability = w.code.literal(call.item(0))
        if ability.kind == t.TEXT:
            _ask(w, call, ability.name)
        elif ability.kind == t.MEMBER:
            w.send(POLICY, call, ABILITY, (w.subject(ability.name), w.subject(ability.head, f.BY_TYPE)))


def _ask(w: Wiring, call: Term, ability: str) -> None:
    """A policy's method goes before a gate of that name."""
    about = w.subject(next(iter(php.listed(call.item(1))), t.ABSENT), f.BY_TYPE)
    policy = w.file.add(f.Message(POLICY, (about,))) if about else f.UNKNOWN
    method = w.file.member(policy, _method_name(ability))
    gate = w.file.add(f.Message(GATE, (w.subject(ability),))) if ability else f.UNKNOWN
    w.carry(POLICY if about else GATE, call, w.file.fallback(method, gate))


def _method_name(ability: str) -> str:
    return re.sub(r"-(\w)", lambda dash: dash[1].upper(), ability)


def _constants(w: Wiring) -> None:
    """A policy's constant, as in `authorize(PostPolicy::UPDATE, $post)`, stands for the method that it spells."""
    for constant in w.code.all(t.DECLARE):
        policy, ability = constant.enclosing(t.CLASS), constant.item(0)
        if ability.kind == t.TEXT and (method := php.methods(policy).get(_method_name(ability.name))):
            w.listen(ABILITY, (w.subject(constant.head.name), w.subject(policy, f.BY_TYPE)), w.target(method))


def _policies(w: Wiring) -> None:
    """Those that are registered, and those that are named after their model."""
    pairs = [pair for table in php.properties(w, "$policies") for pair in php.entries(w, table)]
    pairs += [(call.item(0), call.item(1)) for call in w.code.calls("policy") if php.facade(call) == "Gate"]
    pairs += [(mark.decorated, mark.item(0)) for mark in w.code.calls("UsePolicy")]
    for model, policy in pairs:
        w.listen(POLICY, (w.subject(model, f.BY_TYPE),), w.code.node(policy))
    above, _, last = w.file.state(Names).namespace.replace(".", "\\").rpartition("\\")
    for policy in w.code.all(t.CLASS) if last == "Policies" else ():
        name = policy.name.removesuffix("Policy")
        for written in (f"\\{above}\\Models\\{name}", f"\\{above}\\{name}") if name != policy.name else ():
            named = w.file.add(f.Subject(class_named(w.file, written), f.BY_TYPE))
            w.listen(POLICY, (named,), w.code.node(policy))
