"""The rule `unused-dependency`: what it finds, what it spares, and when a finding is new."""

import json
import textwrap

import pytest
from debt_helpers import Agent

import graphkeep

RULE = "unused-dependency"
pytestmark = pytest.mark.usefixtures("without_workers")


def findings(repo, **options):
    return [finding for finding in graphkeep.open(repo.root).check(**options).findings if finding.rule == RULE]


def severities(repo, **options):
    return {finding.subject: finding.severity for finding in findings(repo, **options)}


def places(repo):
    return {finding.subject: f"{finding.path}:{finding.line}" for finding in findings(repo)}


def package(dependencies, dev="", **fields):
    tables = {"dependencies": dependencies, "devDependencies": dev}
    return json.dumps(fields | {key: dict.fromkeys(names.split(), "1") for key, names in tables.items()}, indent=2)


def test_a_package_is_used_by_any_import_setting_script_or_host(in_process):
    used = """dayjs next react react-dom sharp lazy-chart pino pino-pretty vue-thing mdx-thing normalize.css bulma
        daisyui theme-fonts dotenv for-member for-tests nodemailer-mjml raphael auth-saml @fonts/serif"""
    tools = "@types/node eslint-plugin-import prettier typescript my-bundler odd-tool supertest"
    in_process.write(
        {
            "package.json": package(f"{used} moment slugo", tools, scripts={"build": "my-bundler"}, keywords=["slugo"]),
            "src/main.ts": """
                import dayjs from "dayjs/esm";
                import "next/server";
                import pino from "pino";
                // import moment from "moment";
                const chart = await import(/* webpackChunkName: "chart" */ "lazy-chart");
                pino({ transport: { target: "pino-pretty" } }).info("Wait a moment", dayjs(), chart, "moment");
                """,
            "src/load.js": 'require("auth-" + kind); import(`@fonts/${name}`);',
            "src/Card.vue": '<script>import thing from "vue-thing";</script>',
            "src/page.mdx": 'import Thing from "mdx-thing"',
            "src/main.scss": '@import "~normalize.css/normalize";\n@use "bulma/sass";\n@plugin "daisyui";',
            "src/main.test.ts": 'require("for-tests");',
            "index.html": '<link href="node_modules/theme-fonts/all.css"> One moment',
            "build.py": 'print("node_modules/raphael/raphael.js")',
            ".github/dependabot.yml": "ignore: [slugo]",
            "lang/en.json": '{"name": "slugo"}',
            "mail.yml": "engine: nodemailer-mjml",
            "Dockerfile": "CMD node -r dotenv/config main.js",
            "packages/ui/package.json": package("ky lodash"),
            "packages/api/package.json": package("ky"),
            "packages/api/index.js": 'import "ky";',
            "packages/ui/index.js": 'export * from "for-member";',
            "examples/basic/package.json": package("axios"),
            "examples/basic/index.js": "",
            "packages/preset/package.json": package("chalk"),
        }
    )
    assert severities(in_process) == {
        "package.json::moment": "warn",
        "package.json::slugo": "warn",
        "package.json::supertest": "warn",
        "package.json::odd-tool": "info",
        "packages/ui/package.json::lodash": "warn",
        "packages/ui/package.json::ky": "info",
    }


LOCKS = {
    "package-lock.json": json.dumps(
        {
            "packages": {
                "": {"dependencies": {"slugo": "1"}},
                "node_modules/@a/host": {"peerDependencies": {"@b/peer": "1"}, "dependencies": {"brought": "1"}},
                "node_modules/runner": {"bin": {"run": "run.js"}},
                "node_modules/helper": {},
            }
        }
    ),
    "pnpm-lock.yaml": """
        lockfileVersion: '9.0'
        importers:
          .:
            dependencies:
              slugo:
                version: 1.0.0
        packages:
          '@a/host@1.0.0':
            peerDependencies:
              '@b/peer': ^1
          runner@1.0.0:
            hasBin: true
          helper@1.0.0:
            resolution: {integrity: x}
        snapshots:
          '@a/host@1.0.0(@b/peer@1.0.0)':
            dependencies:
              brought: 1.0.0
        """,
    "yarn.lock": """
        "shop@workspace:.":
          dependencies:
            slugo: "npm:1"

        "@a/host@npm:1":
          dependencies:
            brought: "npm:1"
          peerDependencies:
            "@b/peer": ^1

        "runner@npm:1":
          bin:
            run: run.js

        "helper@npm:1":
          version: 1.0.0
        """,
    "bun.lock": """
        { "packages": {
            "@a/host": ["@a/host@1", "", {"dependencies": {"brought": "1"}, "peerDependencies": {"@b/peer": "1"}}],
            "runner": ["runner@1", "", { "bin": { "run": "run.js" } }, "x"],
            "helper": ["helper@1", "", {}, "x"],
        } }
        """,
}


def test_each_lock_file_tells_of_peers_and_commands(in_process):
    for folder, (name, text) in enumerate(LOCKS.items()):
        manifest = package("@a/host @b/peer brought slugo", "runner helper")
        files = {name: text, "package.json": manifest, "main.js": 'import "@a/host";'}
        in_process.write({f"{folder}/{path}": content for path, content in files.items()})
    expected = {"slugo": "warn", "helper": "warn", "brought": "info"}
    assert severities(in_process) == {
        f"{folder}/package.json::{name}": severity
        for folder in range(len(LOCKS))
        for name, severity in expected.items()
    }


def test_nothing_is_sure_where_uses_cannot_be_seen(in_process):
    in_process.write(
        {
            ".gitmodules": '[submodule "paid"]\n\tpath = server/src/paid\n',
            "server/package.json": package("stripe"),
            "server/src/main.js": "",
            "site/package.json": package("raphael"),
            "site/copy.js": "for (const name of names) copy(`node_modules/${name}`);",
        }
    )
    assert severities(in_process) == {"server/package.json::stripe": "info"}


PYPROJECT = """
    [project]
    name = "shop"
    keywords = ["requests"]
    dependencies = [
        "Pillow>=10", "PyYAML", "python-ldap", "Django", "django-cors-headers", "psycopg[binary]", "gunicorn",
        "google-cloud-storage", "rich", "seaborn", "asyncpg", "grammar-go", "grammar",
        # "requests",
        "requests>=2",
        "urllib3>=2.6",
        "httpx<1",
        "colorama; sys_platform == 'win32'",
        "lxml",  # needed by the importer
        "arrow",  # graphkeep:ignore unused-dependency plugins import it
        "odd_Thing",
    ]
    [project.optional-dependencies]
    all = ["shop[docs]"]
    docs = ["matplotlib"]
    [dependency-groups]
    dev = ["pytest-mock", "ruff", "types-requests", { include-group = "lint" }, "freezegun"]
    [tool.poetry.group.extra.dependencies]
    python = "^3.11"
    tqdm = { version = "^4" }
    """
SHOP = """
    import json, yaml
    import ldap.filter
    from PIL import Image
    from google.cloud import storage
    from django.conf import settings
    # import requests
    APPS = ["corsheaders", "requests"]
    __import__(f"grammar_{settings.LANGUAGE}")
    HANDLER = "rich.logging.RichHandler"
    """


def test_a_distribution_is_used_under_its_import_name_and_is_found_at_its_line(in_process):
    notebook = {"cells": [{"cell_type": "code", "source": ["import seaborn as sns\n"]}], "nbformat": 4, "metadata": {}}
    in_process.write({"pyproject.toml": PYPROJECT, "shop.py": SHOP, "sales.ipynb": json.dumps(notebook)})
    in_process.write({"templates/api.html": "<pre>\nimport requests\n</pre>", "web/__init__.py": "from . import tqdm"})
    lines = {"requests": 8, "odd-thing": 14, "freezegun": 20, "tqdm": 23}
    assert places(in_process) == {f"pyproject.toml::{name}": f"pyproject.toml:{line}" for name, line in lines.items()}
    assert set(severities(in_process).values()) == {"warn"}
    in_process.write({"other.py": "import who_knows\n"})
    assert [name for name, severity in severities(in_process).items() if severity == "info"] == [
        "pyproject.toml::odd-thing"
    ]


def test_requirements_are_judged_as_people_save_them_unless_a_tool_wrote_them(in_process):
    written = (
        "# Web\n-r other.txt\nFlask==3.0\t# app\n\n  pandas[excel] >= 2 \n-e git+https://example.invalid/a#egg=a\n"
    )
    texts = {
        "requirements.txt": written,
        "requirements/base.txt": written.replace("\n", "\r\n").encode("utf-8-sig"),
        "requirements-dev.txt": written.encode("utf-16"),
        "requirements.in": written,
        "requirements-compiled.txt": "pandas==2.2\n    # via streamlit\n",
        "requirements-frozen.txt": "certifi==2024.2\nidna==3.7\npandas==2.2\n",
        "docs/requirements.txt": "pandas\n",
    }
    in_process.write(texts | {"app.py": "import flask\n", "docs/conf.py": ""})
    assert places(in_process) == {f"{path}::pandas": f"{path}:5" for path in list(texts)[:4]}


def test_a_library_may_be_there_for_another(in_process):
    in_process.write(
        {
            "requirements.txt": "sentry-sdk\naiohttp\npytz\nsix\nurllib3\ntabulate\n",
            "app.py": "from sentry_sdk.integrations.aiohttp import AioHttpIntegration\n",
        }
    )
    assert severities(in_process) == {"requirements.txt::pytz": "info", "requirements.txt::tabulate": "warn"}


def test_a_module_is_used_under_any_build_tag_or_as_a_tool(in_process):
    in_process.write(
        {
            "go.mod": """
                module example.com/shop

                require example.com/left v1.0.0

                require (
                \texample.com/left/over v1.0.0 // indirect
                \texample.com/router/v5 v5.0.0
                \texample.com/router v1.0.0 // graphkeep:ignore unused-dependency
                \texample.com/windows v1.0.0
                \texample.com/stringer v1.0.0
                \texample.com/linter v1.0.0
                \texample.com/mocks v1.0.0
                \texample.com/migrate v1.0.0
                \texample.com/linked v1.0.0
                )

                tool example.com/linter/cmd/lint
                """,
            "main.go": """
                package main

                import _ "example.com/router/v5/middleware"

                //go:generate go run example.com/mocks/cmd/gen
                // See https://example.com/linked.
                func main() {}
                """,
            "main_windows.go": 'package main\n\nimport _ "example.com/windows"\n',
            "tools.go": '//go:build tools\n\npackage main\n\nimport _ "example.com/stringer/cmd"\n',
            "Makefile": "migrate:\n\tgo run example.com/migrate/cmd up\n",
        }
    )
    assert places(in_process) == {"go.mod::example.com/left": "go.mod:3", "go.mod::example.com/linked": "go.mod:14"}
    assert set(severities(in_process).values()) == {"warn"}


def test_a_crate_is_used_by_a_path_a_feature_or_the_linker(in_process):
    in_process.write(
        {
            "Cargo.toml": """
                [workspace]
                members = ["shop", "core"]
                [workspace.dependencies]
                rand = "0.9"
                rayon = "1"
                """,
            "core/Cargo.toml": '[package]\nname = "shop-core"\n[lib]\nname = "kernel"\n',
            "core/src/lib.rs": "pub fn start() {}",
            "shop/Cargo.toml": """
                [package]
                name = "shop"
                [dependencies]
                shop-core = { path = "../core" }
                json = { package = "serde_json", version = "1" }
                thiserror = "2"
                md-5 = "0.10"
                humantime-serde = "1"
                libz-sys = "1"
                mimalloc = { version = "0.1", optional = true }
                rustls = { version = "0.23", features = ["ring"] }
                rand.workspace = true
                log = "0.4"
                [features]
                fast = ["dep:mimalloc"]
                [build-dependencies]
                cc = "1"
                [dev-dependencies]
                doc-helper = "1"
                [target.'cfg(unix)'.dependencies.odd-thing]
                version = "1"
                """,
            "shop/build.rs": "fn main() { cc::Build::new(); }",
            "shop/src/main.rs": """
                use md5::Md5;
                /// ```
                /// doc_helper::run();
                /// ```
                #[derive(thiserror::Error)]
                struct Failure(#[serde(with = "humantime_serde")] u8);
                fn main() { kernel::start(); ::json::to_string("log"); crate::log::write(); }
                """,
        }
    )
    assert {finding.subject: (finding.line, finding.severity) for finding in findings(in_process)} == {
        "Cargo.toml::rayon": (5, "warn"),
        "shop/Cargo.toml::rustls": (11, "info"),
        "shop/Cargo.toml::rand": (12, "warn"),
        "shop/Cargo.toml::log": (13, "warn"),
        "shop/Cargo.toml::odd-thing": (20, "warn"),
    }


def test_a_finding_is_new_when_the_dependency_comes_or_its_last_import_goes(in_process):
    files = {"package.json": package("moment lodash dayjs"), "main.js": 'import "dayjs";'}
    in_process.write(files | {"requirements.txt": "pandas\nodd-thing\n", "app.py": "import odd_thing, who_knows\n"})
    in_process.commit()
    in_process.write(
        {"package.json": package("dayjs axios", "moment"), "requirements.txt": "odd-thing\npandas>=2\ntqdm"}
    )
    assert severities(in_process, since="HEAD") == {"package.json::axios": "warn", "requirements.txt::tqdm": "warn"}
    in_process.commit()
    in_process.write({"main.js": "", "app.py": "import who_knows\n"})
    assert severities(in_process, since="HEAD") == {
        "package.json::dayjs": "warn",
        "requirements.txt::odd-thing": "warn",
    }
    assert severities(in_process)["requirements.txt::odd-thing"] == "info"


def test_a_manifest_without_comments_is_marked_in_a_string_and_a_broken_one_is_not_judged(in_process):
    marked = package("moment lodash", **{"//": ["graphkeep:ignore unused-dependency moment the host loads it"]})
    saved = textwrap.indent(marked, "\t").replace("\n", "\r\n").encode("utf-8-sig")
    in_process.write({"package.json": saved, "main.js": "", "pyproject.toml": '[project]\ndependencies = ["pandas"'})
    in_process.write({"app.py": ""})
    assert places(in_process) == {"package.json::lodash": "package.json:7"}


@pytest.mark.slow
def test_the_gate_blocks_once_and_tells_of_no_denied_manifest(repo):
    repo.write({".claude/settings.json": '{"permissions": {"deny": ["Read(vault/**)"]}}'})
    repo.write({"requirements.txt": "tqdm\n", "app.py": "print()\n", "vault/app.py": "print()\n"})
    repo.write({"vault/requirements.txt": "paramiko\n"}).commit()
    agent = Agent(repo).begin()
    repo.write({"requirements.txt": "pandas\ntqdm\n"})
    agent.wrote("requirements.txt")
    reason = agent.stop()["reason"]
    assert "requirements.txt:1:" in reason
    assert "Nothing imports the dependency pandas." in reason
    assert "tqdm" not in reason
    assert "reason" not in agent.stop()
    for command in (["check"], ["cypher", "MATCH (d:Dependency) RETURN d.name"]):
        assert "paramiko" in repo.out(*command)
        assert "paramiko" not in repo.out(*command, env={"CLAUDECODE": "1"})
