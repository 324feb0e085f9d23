import json
import os
import random
import subprocess

import pytest
from conftest import EVENT_NAMES, PROGRAM, SCRIPTS

from graphkeep.agents import json_edit

LOCAL, SHARED = ".claude/settings.local.json", ".claude/settings.json"
SKILL = ".claude/skills/graphkeep/SKILL.md"


def commands(repo, name):
    hooks = json.loads(repo.read(name).removeprefix("\ufeff"))["hooks"]
    return {event: [hook["command"] for group in groups for hook in group["hooks"]] for event, groups in hooks.items()}


def only_grew(before, after):
    rest = iter(after)
    return all(character in rest for character in before)


def test_init_builds_wires_this_user_and_says_what_it_wrote(shop):
    shop.commit()
    said = shop.out("init", cwd="shop")
    assert "5 files (5 Python)" in said
    assert all(f"Wrote {name}" in said for name in (LOCAL, SKILL, ".git/info/exclude"))
    assert "The hook ran and answered" in said
    assert commands(shop, LOCAL) == {
        name: [f"{PROGRAM} hook {event} 2>/dev/null || true"] for event, name in EVENT_NAMES.items()
    }
    assert shop.read(SKILL).startswith("---\nname: graphkeep\n")
    assert shop.git("status", "--porcelain") == ""
    assert f"wired in {LOCAL}. No hook has run yet." in shop.out("status")


@pytest.mark.parametrize("options", [[], ["--shared"], ["--scope", "shop"]])
def test_a_dry_run_writes_nothing_and_a_second_run_changes_nothing(shop, options):
    untouched = shop.snapshot()
    assert "Would write .claude/settings" in shop.out("init", "--dry-run", *options)
    assert shop.snapshot() == untouched
    assert not (shop.root / ".graphkeep").exists()
    shop.run("init", *options)
    wired = shop.snapshot()
    assert "Wrote" not in shop.out("init", *options)
    assert shop.snapshot() == wired


def test_shared_settings_can_be_committed_and_are_silent_without_graphkeep(shop):
    shop.commit()
    shop.run("init")
    shop.run("init", "--shared")
    shop.run("init")
    assert shop.git("status", "--porcelain", "--untracked-files=all").splitlines() == [f"?? {SHARED}", f"?? {SKILL}"]
    assert SCRIPTS not in shop.read(SHARED) + shop.read(SKILL)
    for (command,) in commands(shop, SHARED).values():
        done = subprocess.run(
            ["/bin/sh", "-c", command], env={"PATH": str(shop.home)}, input=b"{}", capture_output=True
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_it_says_what_to_do_when_graphkeep_is_not_on_the_path(shop):
    bare = {"PATH": os.defpath}
    said = shop.out("init", "--shared", env=bare)
    assert f"`graphkeep` is not found on your PATH: these hooks stay silent. Add {SCRIPTS} to PATH" in said
    assert "The hook ran" not in said
    assert "The hooks run `graphkeep`, which is not found." in shop.out("status", env=bare)
    assert "The hook ran and answered" in shop.out("init", env=bare)


@pytest.mark.parametrize(
    "before",
    [
        '{"model":"opus","env":{"NAME":"Zoë \\u00e9"}}',
        '\ufeff{\r\n\t"z": 1.50,\r\n\t"hooks": {},\r\n\t"a": []\r\n}\r\n',
        '{\n    "hooks": {\n        "Stop": [\n            '
        '{"hooks": [{"type": "command", "command": "notify"}]}\n        ]\n    }\n}',
        "",
    ],
)
def test_the_users_settings_keep_every_byte(shop, before):
    shop.write({LOCAL: before.encode()})
    (shop.root / LOCAL).chmod(0o600)
    shop.run("init")
    after = shop.read(LOCAL)
    assert only_grew(before, after)
    assert all("graphkeep hook" in listed[-1] for listed in commands(shop, LOCAL).values())
    assert ("\n" in after.replace("\r\n", "")) == ("\r\n" not in before and not before.startswith('{"'))
    assert (shop.root / LOCAL).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ('{\n  "a": 1\n  // mine\n}', f"{LOCAL}:3:"),
        ('{"a": 1,\n}', f"{LOCAL}:1: a trailing comma"),
        ("[]", "expected an object"),
        ('{"hooks": {"Stop": {}}}', "a list for each event"),
    ],
)
def test_settings_that_do_not_parse_are_left_alone(shop, before, message):
    untouched = shop.write({LOCAL: before}).snapshot()
    assert message in shop.fails("init", "--scope", "shop")
    assert shop.snapshot() == untouched


def test_a_moved_installation_is_followed_and_the_users_own_wording_is_kept(shop):
    shop.run("init")
    shop.replace(LOCAL, f"{PROGRAM} hook stop", "/gone/graphkeep hook stop")
    shop.replace(LOCAL, f"{PROGRAM} hook session-start", "touch ran; graphkeep hook session-start")
    shop.replace(SKILL, "# graphkeep", "# Our own notes")
    assert "The hooks run `/gone/graphkeep`, which is not found." in shop.out("status")
    assert "kept and not tried" in shop.out("init")
    assert commands(shop, LOCAL)["Stop"] == [f"{PROGRAM} hook stop 2>/dev/null || true"]
    assert commands(shop, LOCAL)["SessionStart"] == ["touch ran; graphkeep hook session-start 2>/dev/null || true"]
    assert "# Our own notes" in shop.read(SKILL)
    assert not (shop.root / "ran").exists()


def test_the_users_link_is_followed_but_not_one_that_came_with_the_repository(shop):
    dotfile = shop.home / "settings.json"
    dotfile.write_text("{}")
    (shop.root / ".claude").mkdir()
    (shop.root / LOCAL).symlink_to(dotfile)
    shop.git("add", LOCAL)
    assert "leads out of the repository" in shop.fails("init")
    assert dotfile.read_text() == "{}"
    shop.git("rm", "--cached", "--quiet", LOCAL)
    shop.run("init")
    assert (shop.root / LOCAL).is_symlink()
    assert "hook prompt" in dotfile.read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, 'scope: ["shop"]\n'),
        ("# ours\nexclude: [x]  # slow\n", '# ours\nscope: ["shop"]\nexclude: [x]  # slow\n'),
        ("scope:\r\n  - tests\r\n# next\r\nexclude: [x]\r\n", 'scope: ["shop"]\r\n# next\r\nexclude: [x]\r\n'),
        ("scope:\nexclude: [x]\n", 'scope: ["shop"]\nexclude: [x]\n'),
    ],
)
def test_scope_is_written_into_the_config_and_used(shop, before, after):
    shop.write({} if before is None else {".graphkeep.yml": before.encode()}).run("init", "--scope", "shop/")
    assert shop.read(".graphkeep.yml") == after
    assert "tests/test_cart.py" not in shop.symbols()


def test_hooks_that_the_settings_switch_off_are_not_called_working(shop):
    said = shop.write({SHARED: '{"disableAllHooks": true}'}).out("init")
    assert "The hook ran" not in said
    assert all("disableAllHooks" in text for text in (said, shop.out("status")))


def test_a_subfolder_named_as_root_keeps_its_own_graph_in_hooks(shop):
    assert "The hook ran and answered" in shop.out("init", "--root", "shop")
    assert not (shop.root / ".graphkeep").exists()


def test_a_scope_that_is_no_folder_is_refused(shop):
    assert "--scope nowhere is not a folder" in shop.fails("init", "--scope", "nowhere")


def test_appending_to_any_json_changes_only_that_place():
    chance = random.Random(1)

    def value(depth):
        kind = chance.randrange(4 if depth else 2)
        items = [value(depth - 1) for _ in range(chance.randrange(3))] if kind > 1 else []
        return [
            chance.choice(['"],{', "é\\", ""]),
            chance.choice([1.5, None]),
            items,
            dict(zip('a"', items, strict=False)),
        ][kind]

    for _ in range(300):
        inner = [value(2) for _ in range(chance.randrange(3))]
        data = {"first": value(3), "target": [value(2), inner], "last": value(3)}
        before = json.dumps(data, indent=chance.choice([None, 0, 2, "\t"])).replace("\n", chance.choice(["\n", "\r\n"]))
        inner.append(added := value(2))
        after = json_edit.append(before, ["target", 1], added)
        assert json.loads(after) == data
        assert only_grew(before, after)
