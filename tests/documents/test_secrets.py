"""No format of document brings a secret into the graph, or into an answer that did not ask for it."""

import re
import sqlite3
from contextlib import closing

import pytest

from graphkeep.masking import MASK, masked_text

SECRET = "hunter2x"
KUBERNETES = "apiVersion: v1\nkind: Secret\n"
PLANTED = {
    "insert.sql": "INSERT INTO users (name, password) VALUES ('a', 'hunter2x'),\n(lower('b, c'), md5('hunter2x'));",
    "dump.sql": "CREATE TABLE u (a numeric(1, 2),\n api_key text);\nINSERT INTO u VALUES (1,'hunter2x');",
    "copy.sql": "COPY public.users (id, password, x) FROM stdin;\n1\thunter2x\tb\n\\.\n",
    "roles.sql": "CREATE USER a IDENTIFIED BY 'hunter2x';\nSET PASSWORD FOR 'a'@'b' = 'hunter2x';",
    "users.csv": 'name,password\n"a, b",hunter2x\n',
    "run.log": "connecting with password=hunter2x\n",
    "locales/de.json": '{"api_key": "hunter2x"}',
    "logins.md": "# Password: hunter2x\n| user | password |\n|--|--|\n| a | `hunter2x` |\n\n**Password:** hunter2x\n"
    "The password is `hunter2x`.",
    "docs/ops/passwords.txt": "mail hunter2x\n",
    "flow.yml": KUBERNETES + "data: {a: hunter2x}\n",
    "block.yml": KUBERNETES + "stringData: # b\n  a: |\n    hunter2x\n",
    "object.json": '{"apiVersion": "v1", "kind": "Secret", "data": {"a": "hunter2x"}}',
    "kustomization.yml": "secretGenerator:\n- name: a\n  literals:\n  - db=hunter2x\n",
    "app.yml": "# password: hunter2x\npassword: &p hunter2x\nc:\n  password:\n    hunter2x\npasswords:\n  - hunter2x\n"
    "e:\n  - value: hunter2x\n    name: DB_PASSWORD\nAPI_KEY:\n  required: true\n  default: hunter2x\n"
    "f:\n  - name: postgres://a:hunter2x@b/c\n",
    "vars.json": '[{"name": "DB_PASSWORD", "type": "text", "value": "hunter2x"}]',
    "vars.tf": 'variable "db_password" {\n  type = string\n  default = "hunter2x"\n}',
    "web.xml": '<a><password><![CDATA[hunter2x]]></password><password>\n hunter2x\n</password>\n<b name="password">'
    '<value>hunter2x</value></b><add value="hunter2x" key="password"/></a>',
    "app.properties": "db.password hunter2x\nx.password=\\\n  hunter2x\n",
    "app.toml": '[db]\npassword = """\nhunter2x"""\n',
    "database.yml.erb": "password: hunter2x\npool: <%= size %>\n",
    "secrets.yml.erb": "mail: hunter2x\n",
    "app.ini": "[db]\npassword = hunter2x\n",
    "Dockerfile": 'ENV DB_PASSWORD hunter2x\nENV A=1 \\\n PASSWORD="hunter2x"',
    "Makefile": "PASSWORD ?= hunter2x\n",
    "schema.prisma": 'datasource db {\n url = "postgres://a:hunter2x@b/c"\n}',
    "shadow.txt": "admin:$2a$10$gSAhZrxMllrbgj/kkK9UceBPpChGWJA7SYIb1Mqo.hunter2x1/oRrC",
    ".env.example": "DB_PASSWORD=hunter2x\n# OLD_PASSWORD=hunter2x\n",
}


@pytest.mark.parametrize("path", PLANTED)
def test_a_planted_secret_is_masked(path):
    assert SECRET not in masked_text(path, PLANTED[path])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.sql", "INSERT INTO users (name, password) VALUES ('admin1x', NULL), ('admin2x', :password);"),
        ("a.md", "| user | password |\n|--|--|\n| admin1x | required |\n\nThe password is `null` at first."),
        (
            "a.yml",
            "password:\n  type: string\n  min: 8\nsecrets:\n  - db_password\ntoken:\n  default: ${{ a.b }}",
        ),
        ("a.yml", "password:\n  reset:\n    default: Choose another\n"),
        ("a.yml", "  # basic_auth:\n  targets:\n    - localhost:8080\n"),
        ("a.json", '{"authorIds": "5f80d777a31e1f3712275904", "PW": "Palau", "PW-150": "Koror"}'),
        ("intl/ru.json", r'{"password": "\u041f\u0430\u0440\u043e\u043b\u044c"}'),
        ("Labels.de.resx", '<data name="Password"><value>Kennwort</value></data>'),
        ("docs/auth/passwords.txt", "Passwords\n=========\n\nHow they are stored.\n"),
    ],
)
def test_what_is_only_about_a_secret_stays(path, text):
    assert masked_text(path, text) == text


def test_secret_files_are_not_listed_and_their_examples_are(repo):
    secret = """.env .env.test env.production config/master.key config/credentials.yml.enc k8s/db-secret.yaml
        config/credentials/production.yml.enc tempkey.jwk a.gpg .ssh/deploy db_password.txt service-account.json"""
    listed = """.env.example env.sample .env.dist chart/serviceaccount.yaml k8s/external-secret.yaml docs/secrets.mdx
        docs/auth/passwords.txt mail/reset_password.txt bin/reset-password views/passwords.haml"""
    assert repo.write(dict.fromkeys([*secret.split(), *listed.split()], "")).symbols() == set(listed.split())


def test_no_secret_is_stored_or_goes_out(repo):
    repo.write({**PLANTED, "app.py": "", ".env": f"PLAIN={SECRET}\n", "config/master.key": SECRET})
    assert ".env.example::DB_PASSWORD" in repo.symbols()
    stored = b"".join(path.read_bytes() for path in (repo.root / ".graphkeep").glob("graph.db*"))
    assert b"DB_PASSWORD" in stored
    assert b"hunter" not in stored
    asked = repo.out("ask", "DB_PASSWORD of the db")
    assert MASK in asked
    assert SECRET not in asked + repo.out("export", "--format", "json")


def test_grep_masks_files_that_have_no_words_and_reads_no_secret_file(repo):
    paths = ("users.csv", "run.log", "locales/de.json")
    repo.write({"app.py": "", "config/master.key": SECRET} | {path: PLANTED[path] for path in paths})
    found = repo.out("grep", "hunte[r]")
    assert [path for path in (*paths, "master.key") if path in found] == list(paths)
    assert SECRET not in found


@pytest.mark.slow
def test_a_secret_that_stands_as_a_members_name_is_not_stored(repo):
    token = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6xY8zC0fL5rU7"
    uses = {
        "a.ts": f'export const role = (roles: any, own: Map<string, 1>) => [roles["{token}"], own["{token}"]];\n',
        "b.vue": f"<template><p :title=\"sign('{token}')\"/></template>\n<script>export default {{}}</script>\n",
        "c.py": f'def role(user):\n    return getattr(user, "{token}")\n',
        "templates/d.html": f'{{% if roles["{token}"] %}}{{% include "{token}" %}}{{% endif %}}\n',
        "e.blade.php": f"@include('{token}', ['{token}' => $roles['{token}']])\n",
    }
    for path, text in uses.items():
        repo.write({path: text}).run("build", "--rebuild")
        assert token.encode() not in (repo.root / ".graphkeep/graph.db").read_bytes(), path


def test_a_file_with_a_secret_as_a_name_keeps_its_calls_where_they_are(repo):
    token = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6xY8zC0fL5rU7"
    line = f'    return "é", getattr(user, "{token}"), check(user), getattr(user, "{token}"), check(None)\n'
    text = f"def check(user): ...\ndef role(user):\n{line}"
    repo.write({"c.py": text}).run("build")
    with closing(sqlite3.connect(repo.root / ".graphkeep/graph.db")) as stored:
        columns = [column for (column,) in stored.execute("SELECT column FROM edges WHERE line = 3 ORDER BY 1")]
    assert columns == [found.start() for found in re.finditer(b"check", line.encode())]
