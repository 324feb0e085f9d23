"""Which files are indexed, and what becomes of the bad ones."""

import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, SHOP, Repo, wait_until

import graphkeep
from graphkeep import languages
from graphkeep.worktree.root import find_root

GOOD = "def good(): ...\n"


def files_of(repo, **options):
    return {symbol for symbol in repo.symbols(**options) if "::" not in symbol and languages.entry_for(symbol)}


@pytest.mark.slow
def test_bad_files_are_skipped_and_listed_with_the_reason(repo, tmp_path):
    (tmp_path / "secret.py").write_text("def secret(): ...\n")
    repo.write(
        {
            "good.py": GOOD,
            "binary.py": b"\x7fELF\0\0\0",
            "bundle.js": "function a(b){return b+1};" * 500,
            "huge.py": "x = 1\n" * 700_000,
            "deep.py": "x = " + "[" * 20_000 + "]" * 20_000,
            "fifo.py": "",
            "broken.py": "def ready(): ...\ndef half(\n",
            "data.js": f"export const picture = '{'A' * 5000}';\n",
            os.fsdecode(b"caf\xe9.py"): GOOD,
        }
    )
    repo.git("add", "fifo.py")
    (repo.root / "fifo.py").unlink()
    os.mkfifo(repo.root / "fifo.py")
    (repo.root / "link.py").symlink_to(tmp_path / "secret.py")

    status = repo.json("status")
    assert status["skipped"] == {
        "binary.py": "binary, or UTF-16 text",
        "bundle.js": "minified",
        "caf\\udce9.py": "its name is not printable UTF-8",
        "deep.py": "nested too deeply",
        "fifo.py": "not a regular file",
        "huge.py": "larger than 4 MB",
        "link.py": "a symbolic link",
    }
    assert status["syntax_errors"] == {"broken.py": 2}
    assert "  bundle.js: minified" in repo.out("status")
    assert {s for s in repo.symbols() if "::" in s} >= {"good.py::good", "broken.py::ready", "data.js::picture"}
    assert repo.out("build") == "The graph is up to date.\n"
    assert "bundle.js is not indexed: minified." in repo.fails("show", "bundle.js", status=1)


def test_an_unreadable_file_is_listed_until_it_can_be_read(repo):
    repo.write({"good.py": GOOD, "locked.py": GOOD})
    (repo.root / "locked.py").chmod(0)
    # Root reads any file unless it gives up that right.
    prefix = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    done = subprocess.run([*prefix, PROGRAM, "status"], cwd=repo.root, env=repo.env, capture_output=True, text=True)
    assert "locked.py: unreadable (Permission denied)" in done.stdout
    (repo.root / "locked.py").chmod(0o644)
    assert "locked.py::good" in repo.symbols()


@pytest.mark.slow
def test_a_chain_too_long_to_follow_costs_one_type(repo):
    steps = "".join(f"    x{n + 1} = same(x{n})\n" for n in range(20_000))
    head = "def same[T](x: T) -> T: ...\nclass A:\n    def go(self): ...\ndef run():\n    x0 = A()\n    x0.go()\n"
    relay = "".join(f"def f{n}(): return f{n + 1}()\n" for n in range(3000)) + "f0().stop()\n"
    rows = repo.write({"a.py": f"{head}{steps}    x20000.go()\n", "b.py": relay}).json("callers", "go")["callers"]
    assert [row["confidence"] for row in rows] == ["inferred", "guess"]


@pytest.mark.parametrize("place", ["repo", "folder"])
def test_ignored_and_installed_code_is_left_out(request, place):
    repo = request.getfixturevalue(place)
    names = ["app.py", "build/out.py", "web/gen.py", "web/keep.py", "node_modules/x/index.js", "env/bin/tool.py"]
    repo.write(dict.fromkeys(names, "")).write(
        {"env/pyvenv.cfg": "", ".gitignore": "build/\n", "web/.gitignore": "*.py\n!keep.py\n"}
    )
    assert files_of(repo) == {"app.py", "web/keep.py"}


def test_the_store_hides_itself_from_git(shop):
    shop.commit()
    shop.run("build")
    assert shop.git("status", "--porcelain") == ""


def test_submodules_are_inside_and_worktrees_are_apart(shop, tmp_path):
    library = Repo(tmp_path / "library", shop.home).write({"lib.py": GOOD})
    library.git("init", "--quiet")
    library.commit()
    shop.git("submodule", "add", "--quiet", str(library.root), "third")
    shop.commit()
    shop.git("worktree", "add", "--quiet", "trees/next")
    shop.write({"trees/next/extra.py": GOOD})
    assert files_of(shop) == {*SHOP, "third/lib.py"}
    assert files_of(shop, cwd="trees/next/shop") == {*SHOP, "extra.py"}


@pytest.mark.parametrize("place", ["repo", "folder"])
def test_the_empty_git_folder_that_a_sandbox_leaves_is_no_repository(request, place):
    repo = request.getfixturevalue(place).write(SHOP | {"pyproject.toml": ""})
    (repo.root / "shop/.git").mkdir()
    assert files_of(repo, cwd="shop") == set(SHOP)
    assert not (repo.root / "shop/.graphkeep").exists()


def test_a_folder_of_repositories_is_one_graph(folder):
    for name in ("api", "web", ".cache"):
        folder.write({f"{name}/main.py": GOOD, f"{name}/out.py": GOOD}).git("init", "--quiet", name)
        folder.write({f"{name}/.git/info/exclude": "out.py\n"})
    assert files_of(folder) == {"api/main.py", "web/main.py"}


@pytest.mark.parametrize("command", ["init", "build", "status", "export"])
def test_a_folder_with_no_code_says_so_and_is_left_clean(folder, command):
    folder.write({"notes.txt": "hello"})
    assert f"No code in {folder.root} is in a language that graphkeep reads." in folder.fails(command)
    assert os.listdir(folder.root) == ["notes.txt"]


def test_home_and_the_filesystem_root_are_refused_unless_named(folder):
    (folder.home / "script.py").write_text(GOOD)
    assert "your home folder" in folder.fails("build", cwd=folder.home)
    assert "the filesystem root" in folder.fails("build", cwd="/")
    assert not (folder.home / ".graphkeep").exists()
    assert "script.py::good" in folder.out("export", "--root", str(folder.home))


@pytest.mark.parametrize(
    ("outer", "inner", "root"),
    [
        ("go.work", "go.mod", "."),
        ("go.work", "notes.txt", "."),
        ("go.work", "pyproject.toml", "part"),
        ("package.json", "package.json", "part"),
        ("Cargo.lock", "Cargo.toml", "."),
        ("settings.gradle.kts", "build.gradle.kts", "."),
        ("CMakeLists.txt", "CMakeLists.txt", "."),
        ("Shop.sln", "Cart.csproj", "."),
        ("notes.txt", "pubspec.yaml", "part"),
        ("notes.txt", "notes.txt", "part/src"),
    ],
)
def test_without_git_the_root_is_the_project_or_its_workspace(folder, outer, inner, root):
    folder.write({outer: "", f"part/{inner}": "", "part/src/a.txt": ""})
    assert find_root(folder.root / "part/src") == folder.root / root


def test_naming_a_subfolder_once_does_not_move_the_root(shop):
    shop.run("build", "--root", "tests")
    assert files_of(shop, cwd="tests") == set(SHOP)


def test_dotfiles_in_git_do_not_swallow_a_project_under_home(folder):
    folder.git("init", "--quiet", str(folder.home))
    folder.write({"../home/other.py": GOOD, "../home/project/app.py": GOOD})
    assert files_of(folder, cwd=folder.home / "project") == {"app.py"}


def test_a_store_that_came_with_the_repository_is_not_believed(shop):
    shop.write({".graphkeep/graph.db": "planted"}).git("add", "--force", ".graphkeep")
    assert shop.json("status")["store"].startswith(str(shop.home))
    assert shop.read(".graphkeep/graph.db") == "planted"


def test_the_repository_runs_nothing(shop):
    trap = "open('ran', 'w')\n"
    shop.write({"json.py": trap, "msgspec.py": trap, "graphkeep/__init__.py": trap})
    shop.git("add", "json.py")
    shop.git("config", "core.fsmonitor", "touch ran; false")
    assert shop.hook("session-start")
    assert not (shop.root / "ran").exists()


def test_progress_goes_to_a_terminal_only(shop):
    ours, theirs = pty.openpty()
    subprocess.run(
        [PROGRAM, "build"], cwd=shop.root, env=shop.env, stdout=subprocess.DEVNULL, stderr=theirs, check=True
    )
    assert b"/5 files" in os.read(ours, 10_000)
    assert shop.run("build", "--rebuild").stderr == ""


def settle(repo):
    """Query until the listing is kept, so that the next query has to notice a change by itself."""
    kept = repo.root / ".graphkeep/listing.json"
    wait_until(lambda: repo.symbols() and kept.exists() and 0 not in json.loads(kept.read_text())[-1])


@pytest.mark.slow
def test_a_kept_listing_notices_every_way_in_which_a_file_comes_to_count(shop):
    hidden = dict.fromkeys(("by_file.py", "forced.py", "by_user.py", "inner/by_own.py", "logs/deep/x.log"), "")
    rules = {".gitignore": "by_file.py\nforced.py\n*.log", "inner/.gitignore": "*", "../home/ignore": "by_user.py"}
    shop.write(hidden | rules).git("config", "core.excludesFile", "~/ignore")
    (shop.root / "empty/emptier").mkdir(parents=True)
    changes = {
        "empty/emptier/new.py": lambda: shop.write({"empty/emptier/new.py": ""}),
        "logs/deep/new.py": lambda: shop.write({"logs/deep/new.py": ""}),
        "by_file.py": lambda: shop.replace(".gitignore", "by_file", "another"),
        "inner/by_own.py": lambda: shop.write({"inner/.gitignore": ""}),
        "by_user.py": lambda: shop.write({"../home/ignore": ""}),
        "forced.py": lambda: shop.git("add", "--force", "forced.py"),
    }
    for path, change in changes.items():
        settle(shop)
        change()
        assert shop.symbols() & changes.keys() == set(list(changes)[: list(changes).index(path) + 1])


@pytest.mark.slow
def test_a_listing_that_another_install_kept_is_not_believed(shop, tmp_path):
    other = shutil.copytree(Path(graphkeep.__file__).parent, tmp_path / "other/graphkeep")
    listing = other / "worktree/listing.py"
    listing.write_text(listing.read_text().replace("join(INSTALLED_FOLDERS)}", "join(INSTALLED_FOLDERS)}|shop"))
    kept = shop.root / ".graphkeep/listing.json"
    for _ in range(3):
        assert "shop/tax.py" not in shop.symbols(env={"PYTHONPATH": str(other.parent)})
    assert 0 not in json.loads(kept.read_text())[-1]
    assert "shop/tax.py" in shop.symbols()
