"""Which Python packages are judged as applications, and what of their dead code is minor."""

import graphkeep

BUILT = '[build-system]\nrequires = ["hatchling"]\n[project]\nname = "shop"\n'
COMMAND = '[project.scripts]\nshop = "shop.cli:run"\n'
FOR_PROGRAMMERS = 'classifiers = ["Topic :: Software Development :: Libraries"]\n'
FACTORY = {"shop/__init__.py": "def create_app(): ...\n"}
SITE = {"shop/templates/home.html": "Home", "shop/static/home.js": "start();"}
SCHEMA = {"Dockerfile": "FROM python", "shop/migrations/first.py": ""}
# In each folder, the files of a project and whether they show that it is only run.
PROJECTS = {
    "plain": ({"pyproject.toml": BUILT}, False),
    "command": ({"pyproject.toml": BUILT + COMMAND, "shop/__init__.py": 'import os\nVERSION = "1"\n'}, True),
    "setup": ({"setup.cfg": "[options.entry_points]\nconsole_scripts =\n  shop = shop.cli:run\n"}, True),
    "classified": ({"setup.py": 'setup(console_scripts=[], classifiers=["Development :: Libraries"])'}, False),
    "offering": ({"pyproject.toml": BUILT + COMMAND} | FACTORY, False),
    "shown": ({"pyproject.toml": BUILT + COMMAND, "README.md": "```\nfrom shop.cli import run\n```\n"}, False),
    "documented": ({"pyproject.toml": BUILT + COMMAND, "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]'}, False),
    "typed": ({"pyproject.toml": BUILT + COMMAND, "shop/py.typed": ""}, False),
    "windows": ({"pyproject.toml": BUILT + COMMAND.replace(".scripts", ".gui-scripts"), "shop/py.typed": ""}, True),
    "site": ({"pyproject.toml": BUILT + COMMAND} | FACTORY | SITE, True),
    "extension": ({"pyproject.toml": BUILT + FOR_PROGRAMMERS + COMMAND} | FACTORY | SITE, False),
    "served": ({"pyproject.toml": BUILT, "Dockerfile": "FROM python", "shop/wsgi.py": ""} | FACTORY, True),
    "stored": ({"pyproject.toml": BUILT + FOR_PROGRAMMERS + COMMAND} | FACTORY | SCHEMA, True),
    "unbuilt": ({"pyproject.toml": '[project]\nname = "shop"\n', "Dockerfile": "FROM python"} | FACTORY, True),
}


def unused(repository, files):
    findings = graphkeep.open(repository.write(files).root).check().findings
    return {finding.subject: finding.severity for finding in findings if finding.rule == "unused-export"}


def test_a_public_function_is_judged_only_in_an_application(in_process):
    shared = {
        "shop/__init__.py": "",
        "shop/__main__.py": "from shop.cli import run\n\nrun()\n",
        "shop/cli.py": "def run(): ...\n\n\ndef old(): ...\n",
    }
    files = {
        f"{name}/{path}".replace("shop", f"shop_{name}"): text.replace("shop", f"shop_{name}")
        for name, (own, _) in PROJECTS.items()
        for path, text in (shared | own).items()
    }
    judged = {subject.partition("/")[0] for subject in unused(in_process, files) if subject.endswith("::old")}
    assert judged == {name for name, (_, is_application) in PROJECTS.items() if is_application}


def test_a_function_that_each_module_of_one_name_has_is_info(in_process):
    parts = ("carts", "orders", "stock", "tags", "users")
    files = {f"{part}/service.py": "def get_all(): ...\n\n\ndef old(): ...\n" for part in parts}
    files["main.py"] = "".join(f"import {part}.service\n" for part in parts) + "carts.service.get_all()\n"
    assert unused(in_process, files) == {f"{part}/service.py::old": "warn" for part in parts} | {
        f"{part}/service.py::get_all": "info" for part in parts[1:]
    }
