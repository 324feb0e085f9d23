"""A repository whose git is missing, or refuses it."""

import pytest
from conftest import SCRIPTS

REFUSING = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
MISSING = {"PATH": SCRIPTS}
IGNORED = {
    ".git/info/exclude": "/app/by_info.py\n",
    ".gitignore": "by_top.py\n[\n",
    "../home/.gitconfig": '[includeIf "gitdir:/"]\n\tpath = more.config\n',
    "../home/more.config": '[core]\n\texcludesFile = "~/my ignores" # all of them\n',
    "../home/my ignores": "by_user.py\n",
} | {f"app/{name}.py": "def login(): ...\n" for name in ("by_info", "by_top", "by_user", "main")}


@pytest.mark.slow
@pytest.mark.parametrize(("env", "cause"), [(REFUSING, "--add safe.directory"), (MISSING, "Git cannot be started")])
def test_nothing_that_git_would_ignore_is_served_and_the_cause_is_named(any_git, env, cause):
    repo = any_git.write(IGNORED)
    repo.commit()
    assert repo.git("ls-files", "app") == "app/main.py\n"
    done = repo.run("grep", "login", env=env)
    assert ("main.py" in done.stdout, "by_" in done.stdout, cause in done.stderr) == (True, False, True)
    assert cause in repo.out("status", env=env)
    assert cause in repo.fails("impact", "--diff", env=env)
    assert cause in repo.fails("check", "--since", "HEAD", env=env)


def test_a_root_below_gits_heeds_the_rules_above_it(repo):
    found = repo.write(IGNORED).json("export", "--root", "app", env=REFUSING)["symbols"]
    assert {symbol["id"] for symbol in found} == {"main.py", "main.py::login"}


def test_status_shows_a_refusal_that_only_the_hooks_meet(shop):
    assert "Cart" in shop.hook("prompt", prompt="Cart.total", env=REFUSING)
    assert "safe.directory" in shop.out("status")


def test_a_repository_that_ignores_all_its_files_serves_none(repo):
    repo.write({".git/info/exclude": "*.py\n", "local.py": "def login(): ...\n"})
    assert "No code in" in repo.fails("export")


def test_a_link_that_may_be_tracked_is_not_written_through(shop):
    (shop.write({"../mine.txt": "mine"}).root / "graph.html").symlink_to("../mine.txt")
    shop.commit()
    assert "came with the repository" in shop.fails("export", "--format", "html", "--out", "graph.html", env=REFUSING)
    assert shop.read("../mine.txt") == "mine"
