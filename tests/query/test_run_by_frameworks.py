"""What `impact`, `callers` and `path` say of code that a framework runs."""

import pytest

import graphkeep
from graphkeep.render.impact import command_notes

pytestmark = pytest.mark.usefixtures("without_workers")

ALL_CLEARS = ("No callers", "No other production code", "No test is seen")

EXPRESS = {
    "src/app.js": """
        import express from 'express';
        import { isAdmin, audit, lonely } from './checks.js';
        export const app = express();
        function listUsers(req, res) {}
        function dropUser(req, res) {}
        function health(req, res) {}
        app.get('/api/users', listUsers);
        app.delete(
          '/api/users/:id',
          isAdmin,
          dropUser,
        );
        app.get('/api/logs', (req, res) => { audit(); });
        app.post('/api/logs', (req, res) => { audit(); });
        app.get('/api/health', lonely, health);
    """,
    "src/checks.js": """
        function verify() {}
        export function isAdmin(req, res, next) { verify(); }
        export function audit() {}
        export function lonely() {}
    """,
    "web/client.js": """
        export function drop() { return fetch('/api/users/1', { method: 'DELETE' }); }
        export function log() { return fetch('/api/logs', { method: 'POST' }); }
    """,
    "test/drop.test.js": "it('drops', () => fetch('/api/users/1', { method: 'DELETE' }));\n",
    "test/list.test.js": "it('lists', () => fetch('/api/users'));\n",
}

DJANGO = {
    "shop/__init__.py": "",
    "shop/settings.py": 'ROOT_URLCONF = "shop.urls"\nMIDDLEWARE = ["shop.layers.Tenant"]\n',
    "shop/layers.py": """
        def tenant_of(request): ...
        class Tenant:
            def __call__(self, request):
                return tenant_of(request)
    """,
    "shop/views.py": """
        from django.shortcuts import render
        def home(request): return render(request, "home.html")
        def edit(request): return render(request, "edit.html")
        def close(request): ...
    """,
    "shop/templates/home.html": "<a href=\"{% url 'edit' %}\">{{ title }}</a>\n",
    "shop/templates/edit.html": "<a href=\"{% url 'close' %}\">close</a>\n",
    "shop/urls.py": """
        from django.urls import path
        from shop import views
        urlpatterns = [
            path("home/", views.home, name="home"),
            path("edit/", views.edit, name="edit"),
            path("close/", views.close, name="close"),
        ]
    """,
    "shop/tests.py": """
        from django.test import TestCase
        from django.urls import reverse
        class Pages(TestCase):
            def test_home(self): self.client.get("/home/")
            def test_edit(self): self.client.get(reverse("edit"))
            def test_sum(self): assert 1 + 1
    """,
}


def opened(repo, files):
    return graphkeep.open(repo.write(files).root)


def tiers(result):
    return {test.id.rpartition("/")[2]: test.tier for test in result.tests}


def all_clears(result):
    said = "\n".join([graphkeep.as_text(result), *command_notes(result)])
    return [clear for clear in ALL_CLEARS if clear in said]


def test_middleware_leads_to_the_routes_that_name_it(in_process):
    graph = opened(in_process, EXPRESS)
    found = graph.impact("verify")
    assert [route.method for route in found.routes] == ["DELETE"]
    assert tiers(found) == {"drop.test.js": "edges"}
    assert [step.line for step in graph.path("drop", "verify").steps] == [1, 10, 2]
    assert [step.line for step in graph.path("log", "audit").steps] == [2, 14]
    assert not graph.path("log", "verify").steps
    assert all_clears(graph.impact("lonely")) == []


def test_middleware_of_the_settings_may_run_for_each_test_with_a_request(in_process):
    found = opened(in_process, DJANGO).impact("tenant_of")
    assert tiers(found) == {"tests.py::Pages.test_home": "possible", "tests.py::Pages.test_edit": "possible"}


@pytest.mark.parametrize(("macro", "tier"), [("before_action", "edges"), ("helper_method", "possible")])
def test_a_parents_callback_runs_for_the_routes_of_its_heirs(in_process, macro, tier):
    files = {
        "config/routes.rb": "Rails.application.routes.draw do\n get '/a', to: 'a#show'\n get '/b', to: 'b#show'\nend\n",
        "app/controllers/base_controller.rb": f"""
            class BaseController < ActionController::Base
              {macro} :authenticate
              private
              def authenticate; end
            end
        """,
        "app/controllers/a_controller.rb": "class AController < BaseController\n  def show; end\nend\n",
        "app/controllers/b_controller.rb": "class BController < ActionController::Base\n  def show; end\nend\n",
        **{f"spec/requests/{n}_spec.rb": f"RSpec.describe 'it' do\n  it {{ get '/{n}' }}\nend\n" for n in "ab"},
    }
    found = opened(in_process, files).impact("authenticate")
    assert tiers(found) == {"a_spec.rb": tier}
    assert all_clears(found) == []


def test_what_a_decorator_registers_gets_no_all_clear(in_process):
    files = {
        "jobs.py": """
            import functools, bus
            def wording(): ...
            @bus.on("paid")
            def when_paid(): wording()
            # See @bus.on
            @functools.cache
            def forgotten(): ...
        """,
        "tests/test_other.py": "def test_other(): ...\n",
    }
    graph = opened(in_process, files)
    assert "a framework may run it: it is marked with bus.on." in graphkeep.as_text(graph.callers("when_paid"))
    assert all_clears(graph.impact("when_paid")) == all_clears(graph.impact("wording")) == []
    assert "No callers" in graphkeep.as_text(graph.callers("forgotten"))
    assert all_clears(graph.impact("forgotten")) == ["No other production code", "No test is seen"]


def test_a_way_takes_a_link_only_from_its_start(in_process):
    graph = opened(in_process, DJANGO)
    assert len(graph.path("shop/templates/home.html", "shop/views.py::edit").steps) == 1
    assert not graph.path("shop/templates/home.html", "shop/views.py::close").steps
    assert not graph.path("shop/views.py::edit", "shop/templates/home.html").steps


def test_a_request_to_a_table_of_routes_calls_none_of_its_other_views(in_process):
    urls = DJANGO["shop/urls.py"].replace("views.home,", "views.make_feed()(),")
    found = opened(in_process, DJANGO | {"shop/urls.py": urls}).callers("shop/views.py::close")
    assert [site.path for site in found.callers] == ["shop/templates/edit.html"]


def test_an_overriding_hook_is_run_only_for_its_own_class(in_process):
    files = {
        "app/Requests.php": """
            <?php
            use Illuminate\\Foundation\\Http\\FormRequest;
            class Base extends FormRequest { public function rules() {} }
            class Special extends Base { public function rules() {} }
            class Plain extends Base {}
            function base(Base $request) {}
            function special(Special $request) {}
            function plain(Plain $request) {}
        """
    }
    found = opened(in_process, files).impact("Special.rules")
    assert [dependent.id.partition("::")[2] for dependent in found.dependents] == ["Special", "special"]


def test_a_helper_that_may_run_it_counts_only_for_the_tests_that_call_its_name(in_process):
    files = {
        "app/Job.php": "<?php\nclass Job { public function handle() {} }\n",
        "tests/TestCase.php": "<?php\nclass TestCase { function dispatch($job) { $job->handle(); } }\n",
        "tests/JobTest.php": "<?php\nuses(TestCase::class);\ntest('a', function () { $this->dispatch(job()); });\n",
        "app/Mail.php": "<?php\nclass Mail { public function handle() {} }\n",
        "tests/MailTest.php": "<?php\nuses(TestCase::class);\ntest('c', fn () => $this->dispatch(new Mail()));\n",
        "tests/AuthTest.php": "<?php\nuses(TestCase::class);\ntest('b', function () { $this->login(); });\n",
    }
    assert tiers(opened(in_process, files).impact("Job.handle")) == {"JobTest.php": "possible"}


def test_a_url_that_a_test_builds_and_sends_is_one_caller(in_process):
    tests = DJANGO["shop/tests.py"].replace('self.client.get(reverse("edit"))', "self.client.get(self.url)")
    tests = tests.replace("def test_sum(self): assert 1 + 1", 'def setUp(self): self.url = reverse("edit")')
    said = graphkeep.as_text(opened(in_process, DJANGO | {"shop/tests.py": tests}).routes())
    assert "views.py::edit  (2 callers, 1 in tests)" in said


def after_edit(repo, files, path, old, new):
    repo.write(files).commit()
    repo.replace(path, old, new)
    return graphkeep.open(repo.root).impact(diff="HEAD")


@pytest.mark.parametrize(
    ("old", "new", "is_broken"),
    [
        ('name="edit"', 'name="change"', True),
        ('    path("edit/", views.edit, name="edit"),\n', "", True),
        ('"edit/"', '"change/"', False),
    ],
)
def test_a_diff_lists_the_links_and_tests_that_have_lost_their_route(in_process, old, new, is_broken):
    found = after_edit(in_process, DJANGO, "shop/urls.py", old, new)
    assert ("shop/templates/home.html" in [dependent.id for dependent in found.dependents]) == is_broken
    assert (tiers(found).get("tests.py::Pages.test_edit") == "edges") == is_broken
    assert not is_broken or all_clears(found) == []


def test_a_diff_lists_only_the_requests_that_were_not_moved_with_their_route(in_process):
    in_process.write(EXPRESS).commit()
    for path in ("src/app.js", "test/drop.test.js"):
        in_process.replace(path, "/api/users/", "/api/people/")
    in_process.replace("web/client.js", "export function drop", "\nexport function drop")
    found = graphkeep.open(in_process.root).impact(diff="HEAD")
    assert [(d.id, d.line) for d in found.dependents if d.target.endswith("dropUser")] == [("web/client.js::drop", 2)]
    assert not [test for test in found.tests if test.target.endswith("dropUser")]


@pytest.mark.parametrize("page", ["{{ title }}", "{% block main %}{{ title }}{% endblock %}"])
def test_a_changed_template_leads_to_the_tests_that_render_it(in_process, page):
    path = "shop/templates/home.html"
    found = after_edit(in_process, DJANGO | {path: page}, path, "title", "heading")
    assert tiers(found) == {"tests.py::Pages.test_home": "edges"}


PRISMA = {
    "schema.prisma": "model Post {\n  id Int @id\n  note String\n}\n\nmodel Page {\n  id Int @id\n  note String\n}\n",
    "posts.ts": """
        import { PrismaClient } from "@prisma/client";
        const db = new PrismaClient();
        export function add(text) { return db.post.create({ data: { note: text } }); }
        export function all() { return db.post.findMany(); }
        export function page(text) { return db.page.create({ data: { note: text } }); }
    """,
    "add.test.ts": "import { add } from './posts';\nit('adds', () => add('a'));\n",
    "page.test.ts": "import { page } from './posts';\nit('adds', () => page('a'));\n",
}


@pytest.mark.parametrize(("new", "sure"), [("", ["add"]), ("  note String\n  rank Int\n", [])])
def test_a_diff_follows_a_removed_or_added_column(in_process, new, sure):
    found = after_edit(in_process, PRISMA, "schema.prisma", "  note String\n}\n\n", new + "}\n\n")
    by_name = {dependent.id.partition("::")[2]: dependent.confidence for dependent in found.dependents}
    assert sorted(by_name) == ["add", "all"]
    assert [name for name, confidence in by_name.items() if confidence != "guess"] == sure
    assert tiers(found) == {"add.test.ts": "edges" if sure else "possible"}


def test_a_column_that_is_given_by_its_id_is_answered_from_its_edges(in_process):
    graph = opened(in_process, PRISMA)
    found = graph.callers("schema.prisma::Post.note")
    assert [(site.id, site.writes) for site in found.references] == [("posts.ts::add", True)]
    assert tiers(graph.impact("schema.prisma::Post.note")) == {"add.test.ts": "edges"}


def test_a_denied_test_is_counted_and_gives_no_all_clear(in_process, monkeypatch):
    settings = {".claude/settings.json": '{"permissions": {"deny": ["Read(./test/drop.test.js)"]}}'}
    monkeypatch.setenv("CLAUDECODE", "1")
    graph = opened(in_process, EXPRESS | settings)
    assert all_clears(graph.impact("dropUser")) == []
    assert "Not shown: 1 use" in graphkeep.as_text(graph.routes())


@pytest.mark.parametrize(("argument", "tier"), [("paid_order", "possible"), ("customer", None)])
def test_a_redirect_to_a_model_may_run_the_view_of_its_url(in_process, argument, tier):
    models = """
        from django.urls import reverse
        class Order:
            def get_absolute_url(self): return reverse("close")
    """
    views = DJANGO["shop/views.py"].replace('render(request, "home.html")', f"redirect({argument})")
    found = opened(in_process, DJANGO | {"shop/models.py": models, "shop/views.py": views}).impact(
        "shop/views.py::close"
    )
    assert tiers(found).get("tests.py::Pages.test_home") == tier
