"""The methods that base classes of React, Node and the browser run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

RULES = (
    Hooks(
        "React",
        r"(?:p?react|default)\.(?:Pure)?Component",
        runs=r"render|component(?:Did|Will)\w+|shouldComponentUpdate|getSnapshotBeforeUpdate|getDerivedStateFrom\w+",
    ),
    Hooks(
        "Node stream",
        r"(?:(?:node:|readable-)?stream|default)\.(?:Readable|Writable|Duplex|Transform)",
        runs=r"_(?:construct|read|writev?|transform|flush|final|destroy)",
    ),
    Hooks(
        "custom element",
        r"HTMLElement|lit(?:-element)?\.LitElement",
        runs=r"(?:connected|disconnected|adopted|attributeChanged|form(?:Associated|Disabled|Reset))Callback",
    ),
    Hooks("Lit", r"lit(?:-element)?\.LitElement", runs="render|update|updated|firstUpdated|willUpdate|shouldUpdate"),
)
