"""Settings files as people keep them, made up at random."""

import json

import yaml

OTHER_HOOK = {"type": "command", "command": "notify // me"}
GROUP = {"matcher": "Edit", "hooks": [OTHER_HOOK]}
SERVERS = {"other": {"command": "npx", "args": ["a,]", "é\\"]}}
LENIENT = {"comments", "commas", "bom"}
CLAUDE = {
    "hooks": {"Stop": [GROUP], "PostToolUse": [GROUP], "PreToolUse": [GROUP]},
    "permissions": {"allow": ["Bash(ls)"], "deny": ["Read(.env)"]},
    "enabledMcpjsonServers": ["other"],
}
# What a file may hold, and the liberties that its agent allows.
JSON_FILES = {
    ".claude/settings.json": (CLAUDE, {"bom"}),
    ".claude/settings.local.json": (CLAUDE, {"bom"}),
    ".mcp.json": ({"mcpServers": SERVERS}, set()),
    ".codex/hooks.json": ({"hooks": {"Stop": [GROUP]}}, set()),
    ".gemini/settings.json": ({"hooks": {"AfterAgent": [GROUP]}, "mcpServers": SERVERS}, {"comments"}),
    ".cursor/hooks.json": ({"version": 1, "hooks": {"stop": [OTHER_HOOK]}}, LENIENT),
    ".cursor/mcp.json": ({"mcpServers": SERVERS}, LENIENT),
    ".vscode/mcp.json": ({"servers": SERVERS}, LENIENT),
    "opencode.jsonc": ({"mcp": SERVERS}, LENIENT),
    ".kiro/settings/mcp.json": ({"mcpServers": SERVERS}, LENIENT),
    ".agents/hooks.json": ({"lint": {"Stop": [OTHER_HOOK]}}, set()),
    "../home/.claude.json": ({"mcpServers": SERVERS}, {"bom"}),
    "../home/.cursor/hooks.json": ({"version": 1, "hooks": {"stop": [OTHER_HOOK]}}, LENIENT),
}
TOML_FILES = [
    "",
    "# ours",
    'model = "x"  # ours\n',
    '[mcp_servers.other]\ncommand = "npx"\nargs = [\n  "a",\n]\n\n\n# last words\n',
    'mcp_servers = { other = { command = "npx" } }\n[tui]\nnote = """\n[x]\n"""\n',
    "mcp_servers = {}\n",
    "mcp_servers = {a={b=1},c={d=1}}\n",
    "[[hooks.Stop]]\na = 1\n\n[[hooks.PreToolUse]]\nb = 1\n\n[[hooks.Stop]]\nc = 1\n",
    "[mcp_servers.a]\nb = 1\n[tui]\nx = 1\n[mcp_servers.a.env]\nc = '1'\n",
    'mcp_servers.other.command = "npx"\n',
    '# graphkeep = { command = "old" }\n"mcp_servers" = { other = { command = "npx" } }\n',
    'note = """\n[mcp_servers.graphkeep]\n"""\n[profiles.a]\nmcp_servers = {}\n[[skills.config]]\n',
]
YAML_FILES = [
    "",
    "# only a comment\n",
    "{}\n",
    "---\nmodel: x\n...\n",
    "# ours\nprompt: |\n  Be brief.",
    "hooks:\n  pre_llm_call:\n    - # a-b\n      command: notify\n",
    "model: x  # ours\nhooks: {}\nmcp_servers:\n",
    "hooks: ~\nmcp_servers: {other: {command: npx}}  # ours\n",
    "---\nhooks:  # ours\n    # first\n    pre_llm_call:\n    -   command: notify\n\n"
    "    pre_verify: []\nnote: |\n  text\nz: 1\n",
    "hooks:\n  pre_llm_call:\n    - {command: notify}\n  post_tool_call:\nmcp_servers:\n  other:\n    command: npx\n",
]
MARKDOWN_FILES = ["", "\n", "# Ours\n\nBe brief.\n", "# Ours\n\n\n", "é\r"]


def thinned(chance, value):
    """Some of a file's entries, so that containers are missing, empty or filled."""
    if isinstance(value, dict) and "command" not in value and value != GROUP:
        kept = [(key, thinned(chance, inner)) for key, inner in value.items() if chance.random() < 0.7]
        return dict(chance.sample(kept, len(kept)))
    return [] if isinstance(value, list) and chance.random() < 0.3 else value


def json_text(chance, data, liberties):
    step = chance.choice(["  ", "    ", "\t", None])

    def maybe(liberty, *texts):
        return chance.choice(texts) if liberty in liberties and chance.random() < 0.3 else ""

    def written(value, indent):
        if not isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=chance.random() < 0.5)
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        inner = indent + (step or "")
        pairs = value.items() if isinstance(value, dict) else ((None, item) for item in value)
        items = [("" if key is None else f'"{key}": ') + written(item, inner) for key, item in pairs]
        if not items:
            return (
                opening + (maybe("comments", " /* none */ ", " // none\n") or chance.choice(["", " ", "\n"])) + closing
            )
        commas = [","] * (len(items) - 1) + [maybe("commas", ",")]
        if step is None or chance.random() < 0.2:
            return opening + " ".join(map(str.__add__, items, commas)) + maybe("comments", " /* , */") + closing
        rows = [f"\n{inner}{item}{comma}" for item, comma in zip(items, commas, strict=True)]
        rows = [
            row + (maybe("comments", ' // "a", ] ', f"\n{inner}// off") or chance.choice(["", "", " "])) for row in rows
        ]
        return f"{opening}{''.join(rows)}\n{indent}{closing}"

    if chance.random() < 0.05:
        return maybe("comments", "// nothing yet")
    return maybe("comments", "// ours\n") + written(data, "") + "\n"


def kept_files(chance):
    """Each file's bytes, by its name."""
    texts = {name: json_text(chance, thinned(chance, data), free) for name, (data, free) in JSON_FILES.items()}
    texts |= {name: chance.choice(TOML_FILES) for name in (".codex/config.toml", "../home/.codex/config.toml")}
    texts |= {"../home/.hermes/config.yaml": chance.choice(YAML_FILES)}
    texts |= {name: chance.choice(MARKDOWN_FILES) for name in ("AGENTS.md", "CLAUDE.md", "GEMINI.md")}
    files = {}
    for name, text in texts.items():
        text = text.removesuffix("\n") if chance.random() < 0.3 else text
        text = text.replace("\n", "\r\n") if chance.random() < 0.3 else text
        text = text.replace("\r\n", "\n", chance.choice([0, 0, 1, 2]))
        takes_mark = name not in JSON_FILES or "bom" in JSON_FILES[name][1]
        if chance.random() < 0.75:
            files[name] = ("\ufeff" * (takes_mark and chance.random() < 0.2) + text).encode()
    return files


def as_hermes_rewrites(text):
    return yaml.safe_dump(yaml.safe_load(text), indent=4)
