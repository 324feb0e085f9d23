"""Names that join code to text: where each is defined, read and set, and what a change to it reaches."""

import pytest
from front_ends import tool_calls

import graphkeep

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_workers")]

MAIL = {
    "mail.py": 'import os\n\n\ndef retries():\n    return int(os.environ["MAIL_RETRIES"])\n',
    "api.py": """
        from flask import Flask
        from mail import retries

        app = Flask(__name__)


        @app.post("/send")
        def send():
            return retries()
    """,
    "tests/test_api.py": "from api import send\n\n\ndef test_send():\n    send()\n",
    "tests/test_env.py": 'def test_env(monkeypatch):\n    monkeypatch.setenv("MAIL_RETRIES", "1")\n',
    "compose.yml": "services:\n  app:\n    environment:\n      MAIL_RETRIES: 3\n      MAIL_RETRIES_MAX: 9\n",
    ".env.example": "MAIL_RETRIES=3\n",
    "README.md": "Set `MAIL_RETRIES`.\n",
}


def uses(repo, name):
    return {f"{place.path}:{place.line}": place.usage for place in graphkeep.open(repo.root).callers(name).places}


def text(repo, command, name):
    return graphkeep.as_text(getattr(graphkeep.open(repo.root), command)(name))


def check(repo, name, files):
    """Each file is its text, and how each of the lines that count uses the name."""
    repo.write({path: content for path, (content, _) in files.items()})
    expected = {f"{path}:{line}": usage for path, (_, lines) in files.items() for line, usage in lines.items()}
    assert uses(repo, name) == expected


def test_a_variable_of_the_environment_in_every_language_and_file(in_process):
    reads = {
        "a.py": 'x = os.environ.get(\n"MAIL_RETRIES")',
        "b.ts": "\nconst x = process.env.MAIL_RETRIES;",
        "c.js": "\nconst { PORT, MAIL_RETRIES: x } = process.env;",
        "d.go": 'package d\nvar x = os.Getenv("MAIL_RETRIES")',
        "e.rb": '\nx = ENV.fetch("MAIL_RETRIES", 3)',
        "f.php": "<?php\n$x = $_ENV['MAIL_RETRIES'];",
        "G.java": 'class G {\nString x = System.getenv("MAIL_RETRIES"); }',
        "H.cs": 'class H {\nstring x = Environment.GetEnvironmentVariable("MAIL_RETRIES"); }',
        "i.rs": 'fn f() {\nlet x = std::env::var("MAIL_RETRIES"); }',
        "j.ex": '\nSystem.get_env("MAIL_RETRIES")',
        "k.c": 'void f() {\ngetenv("MAIL_RETRIES"); }',
        "l.swift": '\nlet x = ProcessInfo.processInfo.environment["MAIL_RETRIES"]',
        "m.sh": '\necho "${MAIL_RETRIES:-3}"',
        "n.yml": "mail:\n  retries: ${MAIL_RETRIES}",
        "o.yml": "steps:\n  - run: echo ${{ vars.MAIL_RETRIES }}",
        "p.yml": "mail:\n  retries: <%= ENV['MAIL_RETRIES'] %>",
    }
    sets = {
        "q.py": '\nos.environ["MAIL_RETRIES"] = "1"',
        "r.js": "\nprocess.env.MAIL_RETRIES = 1;",
        "s.go": 'package s\nfunc f() { os.Setenv("MAIL_RETRIES", "1") }',
        "t.php": "<?php\nputenv('MAIL_RETRIES=1');",
        "Dockerfile": "FROM base\nENV MAIL_RETRIES=3",
        "compose.yml": "environment:\n  - MAIL_RETRIES=${MAIL_RETRIES}",
        "pod.yml": "env:\n  - name: MAIL_RETRIES\n    value: 1",
        "u.sh": "\nMAIL_RETRIES=1 ./run",
    }
    files = {path: (f"{code}\n".encode(), {2: "read"}) for path, code in reads.items()}
    files |= {path: (f"{code}\n".encode(), {2: "set"}) for path, code in sets.items()}
    files[".env.example"] = ("MAIL_RETRIES=3\n# MAIL_RETRIES=4\nOLD_MAIL_RETRIES=1\n", {1: "defined", 2: "defined"})
    files["v.py"] = ('# os.getenv("MAIL_RETRIES")\nprint("set MAIL_RETRIES first")\n', {1: "mentioned", 2: "mentioned"})
    check(in_process, "MAIL_RETRIES", files)


def test_a_key_meets_the_file_that_it_starts_with(in_process):
    settings = "<?php\nreturn [\n    'mail' => [\n        'retries' => 3,\n    ],\n    'retries' => 1,\n];\n"
    files = {
        "config/app.php": (settings, {4: "defined"}),
        "config/queue.php": (settings, {}),
        "send.php": (
            "<?php\nconfig('app.mail.retries');\nconfig()->set('app.mail.retries', 1);\n",
            {2: "read", 3: "set"},
        ),
    }
    check(in_process, "app.mail.retries", files)


def test_a_key_meets_nested_yaml_properties_and_the_environment(in_process):
    files = {
        "application.yml": ("mail:\n  max-retries: 3\nhttp:\n  max-retries: 1\n", {2: "defined"}),
        "application-dev.properties": ("mail.max-retries=1\n", {1: "defined"}),
        "Mail.java": ('class Mail {\n  @Value("${mail.max-retries:3}") int most;\n}\n', {2: "read"}),
        "compose.yml": ("environment:\n  MAIL_MAXRETRIES: 2\n", {2: "set"}),
    }
    check(in_process, "mail.max-retries", files)


@pytest.mark.parametrize("name", ["Identity:Url", "Identity__Url", "Identity.Url"])
def test_a_key_is_the_same_with_any_separator(in_process, name):
    code = """
        class Start {
          string A() => Configuration["Identity:Url"];
          string B() {
            var section = Configuration.GetSection("Identity");
            return section.GetValue<string>("Url");
          }
          string C() => Configuration.GetValue<string>("Url");
        }
    """
    files = {
        "appsettings.json": ('{\n "Identity": {\n  "Url": "a"\n },\n "Mail": {"Url": "b"}\n}\n', {3: "defined"}),
        "compose.yml": ("environment:\n  - Identity__Url=c\n", {2: "set"}),
        "Start.cs": (code, {2: "read", 5: "read"}),
    }
    check(in_process, name, files)


SCHEMA = "CREATE TABLE feeds (\n  id int,\n  title text\n);\nCREATE TABLE entries (\n  title text\n);\n"
STORE = """
    package store

    type Feed struct {
        Title string `db:"title"`
    }

    func Load() string {
        return `SELECT
            f.title,
            e.title
            FROM feeds f JOIN entries e ON e.feed = f.id`
    }

    func Save() []string {
        return []string{"UPDATE feeds SET title = $1",
            "INSERT INTO entries (title) VALUES ($1)",
            "DELETE FROM feeds WHERE title = $1"}
    }
"""


def test_a_column_is_told_from_another_tables(in_process):
    migration = 'create_table "feeds" do |t|\n  t.string "title"\nend\nadd_column :entries, :title, :string\n'
    files = {
        "schema.sql": (SCHEMA, {3: "defined"}),
        "store.go": (STORE, {4: "defined", 9: "read", 15: "set", 17: "read"}),
        "db/migrate/1_feeds.rb": (migration, {2: "defined"}),
    }
    check(in_process, "feeds.title", files)


def test_a_table(in_process):
    files = {
        "schema.sql": (SCHEMA, {1: "defined"}),
        "store.go": (STORE, {11: "read", 15: "set", 17: "set"}),
        "models.py": ('class Feed(Base):\n    __tablename__ = "feeds"\n', {2: "defined"}),
    }
    check(in_process, "feeds", files)
    assert "3\t  title text" in text(in_process, "show", "feeds")


def test_a_translation_is_shown_once(in_process):
    messages = '{\n  "login": {\n    "title": "Hello"\n  },\n  "home": {\n    "title": "Home"\n  }\n}\n'
    files = {
        "locales/en.json": (messages, {3: "defined"}),
        "locales/de.json": (messages, {}),
        "locales/fr.json": (messages, {}),
        "login.ts": ("export const heading = () => t('login.title');\n", {1: "read"}),
        "login.html": ("<h1>{{ 'login.title' | translate }}</h1>\n", {1: "read"}),
    }
    check(in_process, "login.title", files)
    said = text(in_process, "callers", "login.title")
    assert "translation key" in said
    assert "(and 2 other locales)" in said


def test_a_translation_key_starts_with_its_file(in_process):
    messages = "<?php\nreturn [\n    'new_book' => 'New',\n];\n"
    files = {
        "lang/en/entities.php": (messages, {3: "defined"}),
        "lang/de/entities.php": (messages, {}),
        "lang/en/errors.php": (messages, {}),
        "page.php": ("<?php\necho trans('entities.new_book');\n", {2: "read"}),
    }
    check(in_process, "entities.new_book", files)


def test_stop_words_long_lines_and_dashes_are_found(in_process):
    in_process.write({"a.py": "x = 1\n", "notes.md": f"{'word ' * 150}far_away\nis-it on-call\nis-it-not\n" + "\n" * 9})
    assert uses(in_process, "far_away") == {"notes.md:1": "mentioned"}
    assert uses(in_process, "is-it") == {"notes.md:2": "mentioned"}
    assert "far_away" in text(in_process, "callers", "far_away").partition("\n")[2]


def test_a_generated_file_counts_only_if_nothing_else_has_the_name(in_process):
    in_process.write({"a.py": "x = 1\n", "yarn.lock": "left-pad\nright-pad\n", "notes.md": "left-pad\n"})
    assert list(uses(in_process, "left-pad")) == ["notes.md:1"]
    assert list(uses(in_process, "right-pad")) == ["yarn.lock:2"]
    with pytest.raises(graphkeep.NotFoundError, match="No symbol"):
        uses(in_process, "center-pad")


def test_values_are_masked_and_cannot_be_asked_for(in_process):
    secret = "x9Kq2mZ7vB4nR8tW1pL5"
    in_process.write({"a.py": "x = 1\n", "compose.yml": f"db:\n  DB_PASSWORD: {secret}\n  port: 1\n"})
    for name in ("DB_PASSWORD", "db"):
        shown = graphkeep.open(in_process.root).show(name)
        assert "DB_PASSWORD" in graphkeep.as_text(shown)
        assert secret not in graphkeep.as_text(shown) + graphkeep.as_json(shown)
    with pytest.raises(graphkeep.NotFoundError):
        uses(in_process, secret)


def test_a_denied_file_gives_no_place_and_no_all_clear(repo):
    repo.write(MAIL | {"jobs.py": "def nightly_run():\n    pass\n", "private/cron.yml": "job: jobs.nightly_run\n"})
    repo.write({".claude/settings.json": '{"permissions": {"deny": ["Read(./compose.yml)", "Read(./private/**)"]}}'})
    assert "compose.yml:4" not in repo.out("callers", "MAIL_RETRIES", env={"CLAUDECODE": "1"})
    said = repo.out("callers", "nightly_run", env={"CLAUDECODE": "1"})
    assert "No callers" not in said
    assert "cron.yml" not in said


def test_impact_goes_on_from_the_code_that_reads_a_name(repo):
    found = repo.write(MAIL).json("impact", "MAIL_RETRIES")
    assert [(d["id"], d["distance"]) for d in found["dependents"]] == [("mail.py::retries", 1), ("api.py::send", 2)]
    assert [route["path"] for route in found["routes"]] == ["/send"]
    assert {test["id"] for test in found["tests"]} == {"tests/test_api.py::test_send", "tests/test_env.py::test_env"}
    assert [place["path"] for place in found["places"] if place["usage"] == "set"] == [
        "compose.yml",
        "tests/test_env.py",
    ]
    assert "- `compose.yml:4`" in repo.out("impact", "MAIL_RETRIES", "--format", "markdown")
    for said in tool_calls(repo, ("symbol", {"name": "MAIL_RETRIES"}), ("impact", {"target": "MAIL_RETRIES"})):
        assert "Defined, 1:\n  .env.example:1" in said


def test_impact_goes_on_through_the_setting_that_a_variable_fills(in_process):
    in_process.write(
        {
            "config/app.php": "<?php\nreturn [\n    'robots' => env('ALLOW_ROBOTS'),\n];\n",
            "meta.php": "<?php\nfunction robots() { return config('app.robots'); }\n",
        }
    )
    assert "meta.php:2  robots reads app.robots" in text(in_process, "impact", "ALLOW_ROBOTS")


def test_code_comes_before_parts_and_keys_of_one_name_are_one_answer(repo):
    repo.write(
        {f"conf/{n}.yml": "retry_limit: 1\ntotal: 2\n" for n in range(20)} | {"a.py": "def total():\n    pass\n"}
    )
    assert [symbol["id"] for symbol in repo.json("show", "total")["symbols"]] == ["a.py::total"]
    assert repo.out("callers", "retry_limit").startswith("retry_limit  key, spelled at 20 places in 20 files\nDefined")
    assert repo.out("callers", "conf/3.yml:1") == repo.out("callers", "retry_limit")
    for command in (["rename", "retry_limit", "most"], ["path", "retry_limit", "total"], ["note", "retry_limit", "hm"]):
        assert "No symbol" in repo.fails(*command, status=1)


def test_a_table_is_answered_after_a_field_of_its_name(in_process):
    in_process.write({"schema.sql": SCHEMA, "store.go": STORE, "user.py": "class User:\n    feeds: list\n"})
    for command in ("callers", "impact", "show"):
        of_field, _, of_table = text(in_process, command, "feeds").partition("\n\nfeeds  table")
        assert of_field.startswith("user.py:2  field User.feeds")
        assert "Defined, 1:\n  schema.sql:1" in of_table


def test_a_key_that_only_other_locales_have(in_process):
    messages = '{\n  "login": {\n    "title": "Hallo"\n  }\n}\n'
    files = {
        "locales/de.json": (messages, {3: "defined"}),
        "locales/fr.json": (messages, {}),
        "login.ts": ("export const heading = () => t('login.title');\n", {1: "read"}),
    }
    check(in_process, "login.title", files)


def test_an_attribute_by_its_name_and_a_table_in_a_change_set(in_process):
    changes = (
        '<changeSet>\n<createTable tableName="hat_requests"/>\n<addColumn tableName="hat_requests"/>\n</changeSet>\n'
    )
    files = {
        "changes.xml": (changes, {2: "defined", 3: "mentioned"}),
        "a.py": ('getattr(user, "hat_requests")\nsetattr(user, "hat_requests", [])\n', {1: "read", 2: "set"}),
    }
    check(in_process, "hat_requests", files)


def test_a_flag_after_two_dashes_is_no_comment(in_process):
    script = 'serve -- --port "$APP_PORT"\nserve # $APP_PORT\necho "a # $APP_PORT"\n'
    check(in_process, "APP_PORT", {"start.sh": (script, {1: "read", 2: "mentioned", 3: "read"})})


def test_a_key_meets_the_field_that_it_is_bound_to(in_process):
    code = '@ConfigurationProperties(prefix = "shop")\nclass AppProperties {\n  int pageSize;\n}\n'
    files = {"AppProperties.java": (code, {3: "defined"}), "Page.java": ("class Page {\n  int pageSize;\n}\n", {})}
    check(in_process, "shop.page-size", files)


def test_a_variable_and_a_column_that_macros_declare(in_process):
    config = "make_config! {\n    a: bool;\n    signups_allowed: bool;\n}\nfn f() { CONFIG.signups_allowed(); }\n"
    files = {".env.template": ("# SIGNUPS_ALLOWED=true\n", {1: "defined"})}
    check(in_process, "SIGNUPS_ALLOWED", files | {"config.rs": (config, {3: "defined", 5: "read"})})
    schema = "table! {\n    users (id) {\n        password_hint -> Text,\n    }\n}\n"
    code = "fn password_hint(password_hint: u8) {\n    users::table.select(users::password_hint);\n}\n"
    check(in_process, "users.password_hint", {"schema.rs": (schema, {3: "defined"}), "api.rs": (code, {2: "read"})})


def test_a_column_meets_only_the_field_of_its_tables_model(in_process):
    models = "class Book {\n  int shelfId;\n}\nclass Loan {\n  int shelfId;\n}\n"
    files = {
        "a.sql": ("CREATE TABLE books (\n  shelf_id int\n);\n", {2: "defined"}),
        "M.java": (models, {2: "defined"}),
    }
    check(in_process, "books.shelf_id", files)


def test_a_table_that_is_named_after_its_application_and_model(in_process):
    models = "class Order:\n    ship_date: int\n\n\nclass Parcel:\n    ship_date: int\n"
    check(in_process, "shop_order.ship_date", {"shop/models.py": (models, {2: "defined"})})


def test_a_query_builder_sets_a_column(in_process):
    code = "class Dao {\n  void f() { q.set(l.SCAN_TIME, 1); }\n  void g() { q.select(l.SCAN_TIME); }\n}\n"
    check(in_process, "SCAN_TIME", {"Dao.java": (code, {2: "set", 3: "read"})})
