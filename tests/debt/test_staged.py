"""`check --staged` judges the next commit, and nothing else."""

import pytest
from debt_helpers import APP, append, found, unused

REFUNDS = "reports/refunds.py"
SPARE = [("unused-export", f"{REFUNDS}::spare")]


@pytest.fixture
def app(repo):
    repo.write(APP).commit()
    return repo


@pytest.mark.slow
def test_what_is_not_staged_neither_fails_a_commit_nor_hides_its_debt(app):
    append(app, REFUNDS, unused("spare"))
    app.git("add", REFUNDS)
    append(app, REFUNDS, unused("unstaged") + "\n\nspare()\n")
    app.write(
        {"draft.py": unused("idea"), "announced.py": unused("later"), ".graphkeep.yml": "rules: {unused-export: off}"}
    )
    app.write(
        {
            "graphkeep-rules/all.cypher": "MATCH (f:File) RETURN f.id AS subject",
            "Makefile": "python -m reports.refunds:spare",
        }
    )
    app.git("add", "--intent-to-add", "announced.py")
    assert found(app, "--staged") == SPARE
    assert found(app, "--since", "HEAD", env={"PRE_COMMIT": "1"}) == SPARE


@pytest.mark.slow
def test_the_first_commit_has_all_that_is_staged(repo):
    repo.write(APP | {REFUNDS: APP[REFUNDS] + unused("spare")}).git("add", "--all")
    assert found(repo.write({"draft.py": unused("idea")}), "--staged") == SPARE


@pytest.mark.slow
def test_a_hook_judges_the_index_that_git_gives_it(app):
    app.write({".git/hooks/pre-commit": "#!/bin/sh\ngraphkeep check --staged --fail-on warn\n"})
    (app.root / ".git/hooks/pre-commit").chmod(0o755)
    append(app, REFUNDS, unused("spare"))
    append(app, "run.py", "# a remark\n")
    with pytest.raises(AssertionError, match="function spare"):
        app.git("commit", "--all", "--message", "all")
    app.git("add", REFUNDS)
    app.git("commit", "--message", "one", "run.py")


@pytest.mark.slow
def test_what_a_merge_brings_is_not_this_commits_debt(app):
    app.git("switch", "--quiet", "--create", "team")
    append(app, "storage/disk.py", unused("theirs"))
    app.write({"notes.txt": "1"}).commit()
    app.git("switch", "--quiet", "main")
    app.write({"notes.txt": "2"}).commit()
    with pytest.raises(AssertionError):
        app.git("merge", "team")
    assert "notes.txt has a merge conflict" in app.fails("check", "--staged")
    append(app, REFUNDS, unused("spare"))
    app.git("add", "--all")
    assert found(app, "--staged") == SPARE
