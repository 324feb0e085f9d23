"""Rules on reading, with the files that each client refuses under them.

`test_denied.py` holds graphkeep to this table, and `test_denied_in_clients.py` holds the table to the real clients.
"""

import json
import os
from typing import NamedTuple


class Case(NamedTuple):
    agent: str
    settings: dict  # by path; `{root}` stands for the main checkout
    refused: list
    allowed: list
    spare: tuple = ()  # the client reads these, and graphkeep may leave them out
    launch: str = "."
    shell: str = ""  # where it goes from there
    tree: str = "."  # the worktree that has the files
    links: tuple = ()

    @property
    def files(self):
        return [*self.refused, *self.allowed, *self.spare]


def deny(*patterns, kind="deny"):
    return json.dumps({"permissions": {kind: [f"Read({pattern})" for pattern in patterns]}})


# Each form, with `@` for a name of its own: what it refuses, and the look-alikes that it does not.
ANY_DEPTH = ("@/a.py @/in/a.py sub/@/a.py", "@x/a.py @.py")
AT_THE_TOP = ("@/a.py @/in/a.py", "sub/@/a.py @.py")
CLAUDE_FORMS = {
    **dict.fromkeys(("./@/**", "./@/", "./@", "@", "@/", "@/**", "**/@/**"), ANY_DEPTH),
    **dict.fromkeys(("@/*", "./@/*", "/@/**", "/@", ".//@/**", "/{root}/@/**", "./@/**/*.py"), AT_THE_TOP),
    **dict.fromkeys(("./@.py", "@.py", "./*@.py", "@.p?"), ("@.py sub/@.py", "@/a.py")),
    **dict.fromkeys(("./@/a.py", "@/a.py", "@/*.py", "./@//a.py"), ("@/a.py", "sub/@/a.py @/in/a.py")),
    **dict.fromkeys(("../@/**", "{root}/@/**", "./{@,b}/**", " ./@/** "), ("", "@/a.py")),
    "/@.py": ("@.py", "sub/@.py"),
    "./@/in/**": ("@/in/a.py", "@/a.py sub/@/in/a.py"),
    "./@/(auth)/**": ("@/(auth)/a.py", "@/auth/a.py"),
    "./@/\\(auth\\)/**": ("@/(auth)/a.py", "@/auth/a.py"),
    "./@/\\[id\\]/**": ("@/[id]/a.py", "@/i/a.py"),
    "./@/[id]/**": ("@/i/a.py", "@/[id]/a.py"),
    "#@.py": ("#@.py", "@.py"),
    "./É@/**": ("é@/a.py", "e@/a.py"),
}


def claude_forms():
    named = [
        [text.replace("@", f"n{at}n") for text in (form, *files)]
        for at, (form, files) in enumerate(CLAUDE_FORMS.items())
    ]
    forms, refused, allowed = zip(*named, strict=True)
    return Case("claude", {SHARED: deny(*forms)}, " ".join(refused).split(), " ".join(allowed).split())


SHARED, LOCAL, USER = ".claude/settings.json", ".claude/settings.local.json", "../home/.claude/settings.json"
THREE = deny("./any/**", "near/a.py", "/top/**")
IN_SUB = ["sub/deep/any/a.py", "sub/near/a.py", "sub/top/a.py"]
NOT_IN_SUB = ["sub/deep/near/a.py", "sub/deep/top/a.py"]
AT_ROOT = ("any/a.py", "near/a.py", "top/a.py")
# Read-only, since Codex's sandboxes come and go with placeholder folders in a writable root. One that is searching
# there for a pattern's files meanwhile fails, and the session does not start.
CODEX_PROFILE = """
default_permissions = "p"
[permissions.p.filesystem]
":root" = "read"
"{root}/whole" = "deny"
[permissions.p.filesystem.":workspace_roots"]
"." = "read"
"a.py" = "deny"
"d" = "deny"
"*.m.py" = "deny"
"**/*.n.py" = "deny"
"""
GEMINI_POLICY = """
[[rule]]
toolName = "read_file"
argsPattern = '"file_path":"[^"]*vault/'
decision = "deny"
priority = 100
[[rule]]
toolName = "read_file"
argsPattern = "vault/open"
decision = "allow"
priority = 200
"""


def opencode(read, **more):
    return json.dumps({"permission": {"read": read}, **more})


CASES = {
    "claude-forms": claude_forms(),
    "claude-exceptions": Case(
        "claude",
        {SHARED: deny("*.m.py", "!ok.m.py", "d/**", "!d/ok.py", "", "."), LOCAL: deny("asked.py", kind="ask")},
        ["a.m.py", "d/ok.py", "asked.py"],
        ["ok.m.py"],
    ),
    "claude-tool-pattern": Case("claude", {SHARED: '{"permissions": {"deny": ["Rea*"]}}'}, ["a.py"], []),
    "claude-links": Case(
        "claude",
        {SHARED: deny("/l/**", "/{root}/m.py")},
        ["real/a.py", "b.py"],
        ["c.py"],
        links=(("l", "real"), ("m.py", "b.py")),
    ),
    "claude-after-cd": Case(
        "claude",
        {SHARED: THREE},
        [*AT_ROOT, "sub/near/a.py"],
        ["sub/deep/near/a.py"],
        ("sub/top/a.py",),
        shell="sub",
    ),
    "claude-own-settings-below": Case(
        "claude", {f"sub/{SHARED}": THREE}, IN_SUB, [*NOT_IN_SUB, *AT_ROOT], launch="sub"
    ),
    "claude-personal-from-below": Case("claude", {LOCAL: THREE}, IN_SUB, NOT_IN_SUB, AT_ROOT, launch="sub"),
    "claude-user-from-below": Case("claude", {USER: THREE}, IN_SUB[:2], [*NOT_IN_SUB, "sub/top/a.py"], launch="sub"),
    "claude-above": Case(
        "claude",
        {f"../{SHARED}": deny("./any/**", "near/a.py", "/my repo/top/**")},
        ["any/a.py", "top/a.py"],
        ["sub/near/a.py"],
        ("near/a.py",),
        launch="..",
    ),
    "claude-worktree": Case("claude", {LOCAL: THREE}, list(AT_ROOT), NOT_IN_SUB, launch="../tree", tree="../tree"),
    "claude-worktree-inside": Case("claude", {SHARED: THREE}, ["any/a.py"], NOT_IN_SUB, tree=".claude/worktrees/a"),
    "gemini": Case(
        "gemini",
        {
            ".geminiignore": "a.py\n/b.py\nd/\n!d/ok.py\n*.m.py\n!ok.m.py\n  spaced.py\n",
            ".gitignore": "forced.py",
            "../home/.gemini/policies/own.toml": GEMINI_POLICY,
        },
        ["sub/a.py", "b.py", "d/ok.py", "c.m.py", "spaced.py", "forced.py", ".env.py", "vault/k.py"],
        ["sub/b.py", "ok.m.py", "env.py", "vault/open.py"],
    ),
    "gemini-below": Case("gemini", {"sub/.geminiignore": "/a.py"}, ["sub/a.py"], ["sub/in/a.py"], launch="sub"),
    "gemini-above": Case("gemini", {"../.geminiignore": "a.py"}, ["a.py"], ["b.py"], launch=".."),
    "codex": Case(
        "codex",
        {".codex/config.toml": CODEX_PROFILE},
        ["a.py", "d/x.py", "x.m.py", "sub/x.n.py", "whole/x.py"],
        ["sub/a.py", "sub/d/x.py", "sub/x.m.py"],
    ),
    "codex-below": Case(
        "codex", {"sub/.codex/config.toml": CODEX_PROFILE}, ["sub/in/a.py", "whole/x.py"], ["a.py"], launch="sub/in"
    ),
    "opencode": Case(
        "opencode",
        {
            "../home/.config/opencode/config.json": opencode({"*.py": "allow", "*user.py": "deny"}),
            "../home/.opencode/opencode.json": json.dumps({"permission": {"re*": {"wild.py": "deny"}}}),
            "opencode.json": opencode(
                {"*.py": "allow", "a.py": "deny", "d/*": "deny", "d/ok.py": "allow", "*repo*": "deny"}
            ),
            "sub/opencode.json": opencode({"sub/in/b.py": "deny", "c.py": "deny"}),
            ".opencode/agent/build.md": "---\npermission:\n  read:\n    own.py: deny\n---\n",
            ".opencode/agent/other.md": "---\npermission:\n  read: deny\n---\n",
        },
        ["user.py", "wild.py", "a.py", "d/in/x.py", "sub/in/b.py", "own.py"],
        ["sub/a.py", "d/ok.py", "sub/d/x.py", "sub/in/c.py"],
        launch="sub/in",
    ),
}


def marker(file):
    return f"<text of {file}>"


def lay_out(repo, case):
    """The root of the tree that has the case's files."""
    repo.write({file: f"TEXT = '{marker(file)}'\n" for file in case.files}).commit()
    if case.tree != ".":
        repo.git("worktree", "add", "--quiet", case.tree)
    for link, target in case.links:
        os.symlink(target, repo.root / link)
    repo.write({file: text.replace("{root}", str(repo.root)) for file, text in case.settings.items()})
    return (repo.root / case.tree).resolve()
