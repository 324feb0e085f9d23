"""Each way to install graphkeep gives one that works outside the checkout. `GRAPHKEEP_TEST_PYTHON` names the Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SCRIPTS
from served import served

CHECKOUT = Path(__file__).parents[2]
PYTHON = os.environ.get("GRAPHKEEP_TEST_PYTHON", sys.executable)
UV = shutil.which("uv", path=SCRIPTS)
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)


def run(*words, **variables):
    environment = os.environ | {"UV_PYTHON_DOWNLOADS": "never"} | {name: str(text) for name, text in variables.items()}
    done = subprocess.run(words, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    built = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--python", sys.executable, "--out-dir", built, CHECKOUT)
    commit = run("git", "-C", CHECKOUT, "rev-parse", "HEAD").strip()
    (wheel,), (sdist,) = built.glob("*.whl"), built.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{CHECKOUT.as_uri()}@{commit}"}


def with_pip(source, place):
    run(PYTHON, "-m", "venv", place)
    scripts = place / Path(SCRIPTS).name
    run(shutil.which("pip", path=scripts), "install", source)
    return scripts


def with_pipx(source, place):
    folders = {f"PIPX_{name}": place / name for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    run(sys.executable, "-m", "pipx", "install", "--python", PYTHON, source, **folders)
    return place / "BIN_DIR"


def with_uv(source, place):
    run(UV, "tool", "install", "--python", PYTHON, source, UV_TOOL_DIR=place / "tools", UV_TOOL_BIN_DIR=place / "bin")
    return place / "bin"


@pytest.mark.parametrize("install", [with_pip, with_pipx, with_uv], ids=["pip", "pipx", "uv"])
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_init_ask_check_and_the_page_work(shop, tmp_path, sources, source, install):
    shop.use(install(sources[source], tmp_path / "my tools"))
    shop.run("init", "--target", "claude", "--yes")
    assert "my tools" in shop.read(".claude/settings.local.json")
    assert "def vat_rate" in shop.out("ask", "what share of a price goes to the state?")
    assert "def vat_rate" in shop.hook("prompt", prompt="Where does vat_rate come from?")
    shop.write({"a/one.py": "import b.two", "b/two.py": "import a.one"})
    assert "import-cycle" in {finding["rule"] for finding in shop.json("check")["findings"]}
    with served(shop) as page:
        status, _, text = page.request(page.prefix)
        assert (status, "<title>" in text) == (200, True)
        assert page.request(f"{page.prefix}page.js")[0] == 200
        assert "shop/cart.py::Cart.total" in str(page.ask("search", text="total"))


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_a_wheel(system, python):
    target = ("--python-platform", system, "--python-version", python, "--only-binary", ":all:")
    chosen = run(UV, "pip", "compile", *target, CHECKOUT / "pyproject.toml", MACOSX_DEPLOYMENT_TARGET="11.0")
    assert "\nkglite==" in chosen
