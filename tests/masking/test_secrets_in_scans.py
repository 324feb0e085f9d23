"""What the debt rules keep of a file, and what they say of it, has no secret."""

import json

import pytest

import graphkeep

ADDRESS = "https://me:hunter1two@git.example/a.git"
# Each password is written like something that a scan keeps: a prefix, a computed name, a module or a class.
PASSWORDS = ["hunter2-", "hunter_three_", "x9/hunter4four+", "hunter5.six", "HunterSeven", "Hunter8%sx9"]


def assignments(form):
    return "".join(form.format(name=f"db{n}_password", value=value) + "\n" for n, value in enumerate(PASSWORDS))


FILES = {
    "main.py": "import importlib\n"
    + assignments('{name} = "{value}"')
    + 'API_TOKEN = "hunter9token"\nimportlib.import_module(API_TOKEN + ".x")\n'
    + 'def run(it, kind):\n    return getattr(it, kind)(password=f"hunter10_{kind}")\n',
    "web/index.ts": assignments('export const {name} = "{value}";') + "it[`${kind}`]({password: `hunter11_${kind}`});",
    "index.php": "<?php\n" + assignments('${name} = "{value}";') + "$it->$kind(); call_user_func($kind);\n",
    "app.rb": assignments('{name} = "{value}"') + 'send(kind, password: "hunter12_#{kind}")\nkind.constantize\n',
    "Main.java": "class Main { void run() {\n"
    + assignments('String {name} = "{value}";')
    + "Class.forName(db0_password + kind).getMethod(db1_password + kind); } }\n",
    "main.go": "package main\n" + assignments('const {name} = "{value}"'),
    "src/main.rs": assignments('const {name}: &str = "{value}";') + 'const SECRET: &str = "hunter13.rs";\n',
    "docker-compose.yml": assignments('{name}: "{value}"'),
    "README.md": assignments('{name} = "{value}"'),
    "templates/page.html": assignments('{{% set {name} = "{value}" %}}'),
    "requirements.txt": f"--index-url {ADDRESS}\ngit+{ADDRESS}#egg=one\ntwo @ git+{ADDRESS}\n{ADDRESS}\nrich\n",
    "pyproject.toml": f'[project]\nname = "shop"\ndependencies = ["three @ {ADDRESS}", "{ADDRESS}"]\n',
    "uv.lock": f'[[package]]\nname = "three"\nsource = {{ git = "{ADDRESS}" }}\n'
    f'dependencies = [\n  {{ name = "two", source = {{ git = "{ADDRESS}" }} }},\n]\n',
    "Cargo.toml": f'[package]\nname = "shop"\n[dependencies]\nfour = {{ git = "{ADDRESS}" }}\n',
    "package.json": json.dumps({"private": True, "dependencies": {"five": f"git+{ADDRESS}"}}),
    "yarn.lock": f'"five@git+{ADDRESS}":\n  resolved "{ADDRESS}"\n  dependencies:\n    six "{ADDRESS}"\n',
    ".gitmodules": f'[submodule "a"]\n\tpath = a\n\turl = {ADDRESS}\n',
}


@pytest.mark.slow
def test_the_findings_and_the_store_have_no_secret(in_process, without_workers):
    root = in_process.write(FILES).root
    findings = graphkeep.open(root).check().findings
    assert "requirements.txt::rich" in {finding.subject for finding in findings}
    assert "hunter" not in repr(findings).lower()
    stored = {file.name: file.read_bytes().lower() for file in (root / ".graphkeep").glob("*.db*")}
    assert b"templates/page.html" in stored["debt.db"]
    assert [name for name, content in stored.items() if b"hunter" in content] == []
