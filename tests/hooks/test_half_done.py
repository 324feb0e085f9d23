"""Post-tool tells of a name that has lost its last definition or read while other files still spell it."""

import pytest

pytestmark = pytest.mark.slow

MAIL = {
    "mail.py": 'import os\n\n\ndef retries():\n    return int(os.environ["MAIL_RETRIES"])\n',
    "compose.yml": "services:\n  app:\n    environment:\n      MAIL_RETRIES: ${MAIL_RETRIES}\n",
    ".env.example": "MAIL_RETRIES=3\n",
    "templates/help.html": "<p>Set MAIL_RETRIES to {{ most }}.</p>\n",
    "CHANGELOG.md": "Added MAIL_RETRIES.\n",
}
DJANGO = {
    "shop/__init__.py": "",
    "shop/models.py": "class Order:\n    paid_at: int = 0\n    name: str = ''\n",
    "shop/forms.py": "FIELDS = ['paid_at', 'name']\n",
    "shop/views.py": """
        from django.shortcuts import render


        def detail(request):
            return render(request, "shop/order.html")
    """,
    "shop/urls.py": """
        from django.urls import path
        from shop import views

        urlpatterns = [
            path("orders/<int:pk>/print", views.detail, name="order-print"),
        ]
    """,
    "settings.py": "import django.conf\n\nROOT_URLCONF = 'shop.urls'\n",
    "shop/templates/shop/order.html": "{{ thing.paid_at }}\n<a href=\"{% url 'order-print' 1 %}\">\n",
    "static/print.js": "open(`/orders/${id}/print`);\nopen('https://example.com/orders/1/print');\n",
    "shop/migrations/0001.py": "AddField(model_name='order', name='paid_at')\n",
}
FEEDS = {
    "schema.sql": "CREATE TABLE feeds (\n  site_url text\n);\nCREATE TABLE links (\n  site_url text\n);\n",
    "migrations/1.sql": "ALTER TABLE feeds ADD COLUMN site_url text;\n",
    "store.py": 'FEEDS = "SELECT site_url FROM feeds"\nLINKS = "SELECT site_url FROM links"\n',
}
TEXTS = {
    "locales/en.json": '{\n  "login": {\n    "title": "Hi"\n  },\n  "home": {\n    "title": "Hi"\n  }\n}\n',
    "login.ts": "console.log(t('login.title'));\nconsole.log(t('home.title'));\n",
    "config/app.php": "<?php\nreturn [\n    'allow_robots' => true,\n];\n",
    "meta.php": "<?php\necho config('app.allow_robots');\n",
    "application.yml": "mail:\n  retries: 1\n",
    "Mail.java": 'class Mail {\n  @Value("${mail.retries}") int most;\n}\n',
}


def started(repo, files):
    repo.write(files).commit()
    repo.hook("session-start", source="startup")
    return repo


def after_edit(repo, path, old, new):
    repo.replace(path, old, new)
    return repo.hook("post-tool", tool_name="Edit", tool_input={"file_path": str(repo.root / path)})


def after_command(repo, command):
    return repo.hook("post-tool", tool_name="Bash", tool_input={"command": command})


def rows(said):
    return [line.split()[0] for line in said.split("\n") if line.startswith("  ") and ":" in line.split()[0]]


def test_a_half_done_rename_is_told_once(repo):
    said = after_edit(started(repo, MAIL), "mail.py", "MAIL_RETRIES", "MAIL_ATTEMPTS")
    assert "The environment variable MAIL_RETRIES is no longer read after the edit of mail.py" in said
    assert rows(said) == [".env.example:1", "compose.yml:4", "templates/help.html:1"]
    assert after_edit(repo, ".env.example", "MAIL_RETRIES", "MAIL_ATTEMPTS") == ""


def test_a_rename_may_start_in_a_document(repo):
    assert after_edit(started(repo, MAIL), "compose.yml", "MAIL_RETRIES", "MAIL_ATTEMPTS") == ""
    said = after_edit(repo, ".env.example", "MAIL_RETRIES", "MAIL_ATTEMPTS")
    assert "MAIL_RETRIES is no longer defined" in said
    assert rows(said) == ["mail.py:5", "templates/help.html:1"]


def test_a_whole_rename_is_silent_though_the_changelog_has_the_name(repo):
    started(repo, MAIL)
    for path in MAIL.keys() - {"CHANGELOG.md"}:
        repo.replace(path, "MAIL_RETRIES", "MAIL_ATTEMPTS")
    assert after_command(repo, "sed -i s/RETRIES/ATTEMPTS/ *") == ""


@pytest.mark.parametrize(
    "moved", ["import os\n\nprint(os.getenv('MAIL_RETRIES'))\n", "class Settings:\n    mail_retries: int = 3\n"]
)
def test_a_read_that_moves_is_silent(repo, moved):
    started(repo, MAIL).write({"other.py": moved})
    assert "MAIL_RETRIES" not in after_edit(repo, "mail.py", 'os.environ["MAIL_RETRIES"]', "3")


def test_a_checkout_is_silent(repo):
    repo.write(MAIL | {"mail.py": "def retries():\n    return 3\n"}).commit()
    started(repo, MAIL).git("checkout", "--quiet", "HEAD~")
    assert after_command(repo, "./go-back") == ""


@pytest.mark.parametrize(
    ("files", "edit", "title", "left"),
    [
        (
            DJANGO,
            ("shop/models.py", "paid_at", "paid_on"),
            "field paid_at",
            ["shop/forms.py:1", "shop/templates/shop/order.html:1"],
        ),
        (
            DJANGO,
            ("shop/urls.py", "order-print", "order-pdf"),
            "route order-print",
            ["shop/templates/shop/order.html:2"],
        ),
        (DJANGO, ("shop/urls.py", "/print", "/pdf"), "route /orders/{pk}/print", ["static/print.js:1"]),
        (DJANGO, ("shop/views.py", "order.html", "sale.html"), "template shop/order.html is no longer rendered", []),
        (FEEDS, ("schema.sql", "feeds (\n  site_url", "feeds (\n  home"), "column feeds.site_url", ["store.py:1"]),
        (FEEDS, ("schema.sql", "links", "anchors"), "table links", ["store.py:2"]),
        (
            TEXTS,
            ("locales/en.json", 'login": {\n    "title', 'login": {\n    "head'),
            "key login.title",
            ["login.ts:1"],
        ),
        (TEXTS, ("login.ts", "home.title", "home.head"), "key home.title is no longer read", ["locales/en.json:6"]),
        (TEXTS, ("config/app.php", "allow_robots", "robots"), "key app.allow_robots", ["meta.php:2"]),
        (TEXTS, ("application.yml", "retries", "attempts"), "key mail.retries", ["Mail.java:2"]),
        (TEXTS, ("application.yml", "mail", "email"), "key mail", ["Mail.java:2"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_name(repo, files, edit, title, left):
    said = after_edit(started(repo, files), *edit)
    assert title in said
    assert rows(said) == left


def test_a_migration_removes_a_column_by_adding_a_line(repo):
    started(repo, {path: FEEDS[path] for path in ("migrations/1.sql", "store.py")})
    added = "-- up\nALTER TABLE links ADD size_hint int;\n-- down\nALTER TABLE links DROP size_hint;\n"
    repo.write({"migrations/2.sql": added})
    repo.write({"size.py": 'print("SELECT size_hint FROM links")\n'})
    assert "size_hint" not in after_command(repo, "make migration")
    repo.write({"migrations/3.sql": "ALTER TABLE feeds RENAME COLUMN site_url TO home;\n"})
    assert rows(after_command(repo, "make migration")) == ["store.py:1"]


def test_a_template_that_is_renamed_and_not_one_that_only_moves(repo):
    started(repo, DJANGO)
    (repo.root / "shop/templates").rename(repo.root / "templates")
    assert after_command(repo, "mv shop/templates .") == ""
    (repo.root / "templates/shop/order.html").rename(repo.root / "templates/shop/sale.html")
    assert rows(after_command(repo, "mv order.html sale.html")) == ["shop/views.py:5"]


def test_a_common_word_and_a_new_default_do_not_alarm(repo):
    started(repo, DJANGO | {"use.py": "from shop.models import Order\n\nprint(Order().paid_at)\n"})
    said = after_edit(repo, "shop/models.py", "int = 0", "int = 1")
    assert "Order.paid_at (shop/models.py) is used by (top level) use.py:3" in said
    assert "shop/forms.py" not in said
    assert "shop/forms.py" not in after_edit(repo, "shop/models.py", "name:", "label:")
    assert "shop/forms.py:1 (spells its name)" in after_edit(repo, "shop/models.py", "paid_at: int", "paid_at: float")


@pytest.mark.parametrize(
    ("files", "path", "old", "new"),
    [
        (
            {"a.py": "class A:\n    client_id: str\n", "b.py": "connect(client_id=1)\nlog('no client_id')\n"},
            "a.py",
            "client_id",
            "key",
        ),
        (
            {"a.js": "export class A {\n  fetchUser() {}\n}\n", "b.js": "auth().fetchUser();\n"},
            "a.js",
            "fetchUser",
            "load",
        ),
        (
            {"a.scss": ".a {\n  position: 1;\n    left: 0;\n}\n", "b.js": "const b = a['position']['left'];\n"},
            "a.scss",
            "left",
            "top",
        ),
        (
            {
                "app.py": "x = 1\n",
                "a.props": "<P><NoWarn>$(NoWarn);A</NoWarn></P>\n",
                "b.props": "<P>\n<NoWarn>B</NoWarn></P>\n",
            },
            "a.props",
            "$(NoWarn);",
            "",
        ),
        ({"a.py": 'q.order_by("back_end")\n', "ci.yml": "back_end: 1\n"}, "a.py", "back_end", "pk"),
    ],
    ids=["a library's keyword", "a library's method", "a style's property", "a tool's key", "a key that is no column"],
)
def test_a_name_that_is_also_something_else_is_silent(repo, files, path, old, new):
    assert "still spelled" not in after_edit(started(repo, files), path, old, new)


def test_an_address_is_not_a_templates_name(repo):
    started(repo, {"views/settings/features.blade.php": "<p></p>\n", "a.php": "<?php\nvisit('/settings/features');\n"})
    (repo.root / "views/settings/features.blade.php").unlink()
    assert "still spelled" not in after_command(repo, "rm features.blade.php")


def test_what_a_denied_file_held_is_not_told(repo):
    started(repo, MAIL | {".claude/settings.json": '{"permissions": {"deny": ["Read(./mail.py)"]}}'})
    repo.replace("mail.py", "MAIL_RETRIES", "MAIL_ATTEMPTS")
    assert "MAIL_RETRIES" not in after_command(repo, "./rewrite")


def test_another_locale_does_not_make_up_for_the_main_one(repo):
    started(repo, TEXTS | {"locales/de.json": TEXTS["locales/en.json"]})
    assert after_edit(repo, "locales/de.json", "home", "start") == ""
    assert rows(after_edit(repo, "locales/en.json", "login", "enter")) == ["locales/de.json:3", "login.ts:1"]


@pytest.mark.parametrize(
    ("path", "statement", "left"),
    [
        ("2.sql", "ALTER TABLE FEED_ITEMS RENAME TO ENTRIES;", ["store.py:1"]),
        ("2.sql", "-- slow down the feed\nALTER TABLE FEED_ITEMS CHANGE SITE_URL LINK_URL text;", ["store.py:1"]),
        ("2.sql", "ALTER TABLE FEED_ITEMS CHANGE SITE_URL SITE_URL blob;", []),
        ("U1__undo.sql", "DROP TABLE FEED_ITEMS;", []),
    ],
)
def test_what_a_new_migration_ends(repo, path, statement, left):
    created = "CREATE TABLE FEED_ITEMS (\n  SITE_URL text\n);\n"
    started(repo, {"migrations/1.sql": created, "store.py": 'print("SELECT SITE_URL FROM FEED_ITEMS")\n'})
    repo.write({f"migrations/{path}": f"{statement}\n"})
    assert rows(after_command(repo, "make migration")) == left


PAGES = {
    "views.py": 'def page(request):\n    return {"org_name": 1}\n',
    "templates/base.html": "{% block top_part %}{% endblock %}\n{{ org_name }}\n",
    "templates/child.html": '{% extends "base.html" %}\n{% block top_part %}a{% endblock %}\n',
    "a.component.ts": """
        import { Component } from '@angular/core';
        @Component({ templateUrl: './a.component.html' })
        export class A {
          get subtitle() { return 1; }
        }
    """,
    "a.component.html": '<p [title]="subtitle"></p>\n',
    "ShopProperties.java": "class ShopProperties {\n  String configDir;\n}\n",
    "application.yml": "shop:\n  config-dir: a\n",
    "port.py": 'import os\n\nprint(os.getenv("APP_PORT", 80))\n',
    "compose.yml": "environment:\n  APP_PORT: 1\n  OTHER: 2\n",
}


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (("views.py", "org_name", "team_name"), ["templates/base.html:2"]),
        (("templates/base.html", "top_part", "head_part"), ["templates/child.html:2"]),
        (("a.component.ts", "subtitle", "subhead"), ["a.component.html:1"]),
        (("ShopProperties.java", "configDir", "homeDir"), ["application.yml:2"]),
        (("compose.yml", "APP_PORT", "WEB_PORT"), ["port.py:3"]),
        (("compose.yml", "  APP_PORT: 1\n", ""), []),
    ],
    ids=lambda value: "-".join(value[1:]),
)
def test_what_templates_and_settings_rest_on(repo, edit, left):
    assert rows(after_edit(started(repo, PAGES), *edit)) == left


def test_a_partial_that_is_named_without_quotes(repo):
    started(repo, {"a.py": "x = 1\n", "templates/mail/foot.hbs": "x\n", "templates/mail/a.hbs": "{{> mail/foot }}\n"})
    (repo.root / "templates/mail/foot.hbs").unlink()
    assert rows(after_command(repo, "rm foot.hbs")) == ["templates/mail/a.hbs:1"]


def test_a_link_that_is_removed_and_a_read_that_a_migration_keeps_are_silent(repo):
    started(repo, DJANGO | MAIL | {"migrations/1.py": MAIL["mail.py"]})
    assert after_edit(repo, "shop/templates/shop/order.html", "{% url 'order-print' 1 %}", "{% now 'Y' %}") == ""
    assert "MAIL_RETRIES" not in after_edit(repo, "mail.py", 'os.environ["MAIL_RETRIES"]', "3")


def test_a_fallback_route_strands_no_address(repo):
    urls = DJANGO["shop/urls.py"].replace("<int:pk>/print", "old/<path:rest>")
    started(repo, DJANGO | {"shop/urls.py": urls, "README.md": "See `/orders/old/a`.\n"})
    assert "README" not in after_edit(repo, "shop/urls.py", "orders/old/<path:rest>", "<path:rest>")


def test_a_route_that_takes_anything_there_does_not_stand_in(repo):
    urls = DJANGO["shop/urls.py"].replace("= [", '= [path("orders/<int:pk>/<step>", views.detail),')
    started(repo, DJANGO | {"shop/urls.py": urls, "templates/a.hbs": '<a href="{{base}}/orders/1/print">\n'})
    assert rows(after_edit(repo, "shop/urls.py", "/print", "/pdf")) == ["static/print.js:1", "templates/a.hbs:1"]


def test_a_setting_that_a_macro_declares(repo):
    config = "make_config! {\n    a: bool;\n    signups_allowed: bool;\n}\n"
    started(repo, {"config.rs": config, ".env.template": "# SIGNUPS_ALLOWED=true\n"})
    assert rows(after_edit(repo, "config.rs", "signups_allowed", "joins_allowed")) == [".env.template:1"]


def test_text_follows_the_linked_uses_however_many_those_are(repo):
    many = {f"tests/{'long_' * 40}{n}.py": "from shop.models import Order\n\nOrder().paid_at\n" for n in range(12)}
    said = after_edit(started(repo, DJANGO | many), "shop/models.py", "paid_at", "paid_on")
    assert "is gone, but is still named at" in said
    assert "paid_at is also still spelled at:\n  shop/forms.py:1" in said
