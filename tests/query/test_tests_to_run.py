"""Which tests `impact` lists, and in which tier."""

import pytest

import graphkeep


def tiers(repo, symbol=None, **options):
    return {test.id.partition("/")[2]: test.tier for test in graphkeep.open(repo.root).impact(symbol, **options).tests}


def dependents(repo, symbol=None, **options):
    return [dependent.id for dependent in graphkeep.open(repo.root).impact(symbol, **options).dependents]


TIERS = {
    "app/__init__.py": "",
    "app/rates.py": """
        import json
        class Rates:
            def convert_amount(self): return rounded()
            def get(self): return fetched()
        def rounded(): ...
        def fetched(): ...
        def unused(): ...
    """,
    "app/bills.py": """
        import registry
        def bill(): registry.find().convert_amount()
        def header(): registry.find().get()
        def loose(thing): thing.convert_amount()
        def common(thing): thing.get()
        def checked(thing): return thing.get() if thing.kind == "Rates" else None
    """,
    "tests/test_rates.py": """
        from app.rates import Rates
        def test_convert(): Rates().convert_amount()
        def test_other(): ...
    """,
    "tests/test_bills.py": """
        from app.bills import checked, common, loose
        def test_checked(thing): checked(thing)
        def test_loose(thing): loose(thing)
        def test_common(thing): common(thing)
        def test_mapping(thing): thing.get("key")
    """,
}


def test_tests_come_in_tiers_and_a_common_name_counts_only_beside_its_type(repo):
    repo.write(TIERS)
    assert tiers(repo, "rounded") == {"test_rates.py::test_convert": "edges", "test_bills.py::test_loose": "possible"}
    assert tiers(repo, "fetched") == {"test_bills.py::test_checked": "possible"}
    assert tiers(repo, "unused") == {"test_rates.py": "imports"}
    opened = graphkeep.open(repo.root)
    assert graphkeep.as_text(opened.impact("rounded")).endswith(
        "Tests to run, 1 file:\n  tests/test_rates.py  test_convert\n"
        "Tests that may reach it, 1 file:\n  tests/test_bills.py  test_loose"
    )
    assert graphkeep.as_text(opened.impact("unused")).endswith(
        "No test is seen to reach it.\nTests that only import it, directly or not, 1 file:\n  tests/test_rates.py"
    )


def test_each_change_of_a_diff_gets_its_tests_and_a_changed_test_is_one(repo):
    repo.write(TIERS | {"app/alone.py": "def alone(): ...\n"}).commit()
    repo.replace("tests/test_bills.py", '"key"', '"other"')
    assert tiers(repo, diff="HEAD") == {"test_bills.py::test_mapping": "edges"}
    repo.replace("app/rates.py", "def unused(): ...", "def unused(): return 1")
    repo.replace("app/alone.py", "...", "return 1")
    assert tiers(repo, diff="HEAD") == {"test_bills.py::test_mapping": "edges", "test_rates.py": "imports"}
    assert "No test is seen to reach a change in app/alone.py." in graphkeep.as_text(
        graphkeep.open(repo.root).impact(diff="HEAD")
    )


def test_fixtures_helpers_set_ups_and_mixins_lead_to_the_tests_that_run_them(repo):
    repo.write(
        {
            "core.py": "def work(): ...\n",
            "tests/conftest.py": "import pytest\nfrom core import work\n@pytest.fixture\ndef test_data(): work()\n",
            "tests/test_a.py": """
                import unittest
                from core import work
                def helper(): work()
                def test_by_helper(): helper()
                def test_by_fixture(test_data): ...
                def test_not(): ...
                class Shared:
                    def test_shared(self): work()
                class Heir(Shared, unittest.TestCase): ...
                class Overriding(Shared, unittest.TestCase):
                    def test_shared(self): ...
                class Prepared(unittest.TestCase):
                    def setUp(self): work()
                    def test_one(self): ...
            """,
        }
    )
    names = ["test_by_helper", "test_by_fixture", "Heir", "Prepared.test_one"]
    assert tiers(repo, "work") == {f"test_a.py::{name}": "edges" for name in names}
    assert [helper.id.rpartition(":")[2] for helper in graphkeep.open(repo.root).impact("work").helpers] == [
        "test_data",
        "helper",
        "Prepared.setUp",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "TABLE = {'a': work}\ndef use(): return TABLE['a']",
        "TABLE = []\nif True:\n    TABLE.extend([\n        work,\n    ])\ndef use(): return len(TABLE)",
        "from lib import Base\nclass View(Base):\n    action = work\ndef use(): return View()",
        "from lib import Base\nclass Form(Base):\n    class Meta:\n        action = work\ndef use(): return Form()",
        "from lib import settings\nON_SAVE = 'app.core.work'\ndef use(): return settings.ON_SAVE",
    ],
)
def test_code_at_the_top_or_in_a_class_body_is_no_dead_end(repo, code):
    name = "do_work" if "settings" in code else "work"
    imported = "" if "settings" in code else "from app.core import work\n"
    tests = "from app.held import other, use\ndef test_use(): use()\ndef test_other(): other()\n"
    held = f"{imported}{code.replace('work', name)}\ndef other(): ...\n"
    repo.write({"app/core.py": f"def {name}(): ...\n", "app/held.py": held, "tests/test_a.py": tests})
    assert list(tiers(repo, name)) == ["test_a.py::test_use"]


def test_a_shared_wrapper_joins_no_two_functions(repo):
    repo.write(
        {
            "app.py": """
                def logged(function):
                    def wrapper(*given):
                        return function(*given)
                    return wrapper
                @logged
                def first(): ...
                @logged
                def second(): ...
            """,
            "tests/test_a.py": "from app import *\ndef test_first(): first()\ndef test_second(): second()\n",
        }
    )
    assert list(tiers(repo, "first")) == ["test_a.py::test_first"]
    assert "app.py::second" not in dependents(repo, "first")
    assert graphkeep.open(repo.root).path("test_second", "first").steps == ()
    assert set(tiers(repo, "logged.wrapper")) == {"test_a.py::test_first", "test_a.py::test_second"}


def test_a_link_is_a_dependent_that_runs_nothing_but_a_redirect_may(repo):
    repo.write(
        {
            "app/site.py": """
                from flask import Flask, redirect, render_template, url_for
                app = Flask(__name__)
                @app.get("/report")
                def report(): ...
                @app.get("/home")
                def home(): return render_template("home.html")
                @app.get("/old")
                def old(): return redirect(url_for("report"))
            """,
            "app/templates/home.html": """<a href="{{ url_for('report') }}">Report</a>""",
            "tests/test_site.py": """
                from app.site import app
                def test_report(): app.test_client().get("/report")
                def test_home(): app.test_client().get("/home")
                def test_old(): app.test_client().get("/old", follow_redirects=True)
            """,
        }
    )
    assert tiers(repo, "site.py::report") == {
        "test_site.py::test_report": "edges",
        "test_site.py::test_old": "possible",
    }
    assert dependents(repo, "site.py::report") == ["app/site.py::old", "app/templates/home.html"]
    opened = graphkeep.open(repo.root)
    assert "old links to report" in graphkeep.as_text(opened.impact("site.py::report"))
    assert "test_report calls report (by HTTP request)" in graphkeep.as_text(
        opened.path("test_report", "site.py::report")
    )


def test_a_new_column_has_the_dependents_of_the_field_and_not_of_its_model(repo):
    models = """
        from orm import Base, column, relation
        class User(Base):
            name: str = column()
        class Group(Base):
            owner: User = relation()
        def groups(): return Group()
        def make(): return User()
        def greet(user: User): return user.name
    """
    tests = "from models import greet, make\ndef test_make(): make()\ndef test_none(): ...\n"
    repo.write({"models.py": models, "tests/test_a.py": tests}).commit()
    repo.replace("models.py", "    name:", "    age: int = column()\n    name:")
    assert (dependents(repo, diff="HEAD"), tiers(repo, diff="HEAD")) == ([], {"test_a.py::test_make": "possible"})
    repo.replace("models.py", "name: str = column()", "name: str = column(unique=True)")
    assert dependents(repo, diff="HEAD") == ["models.py::greet"]
    repo.replace("models.py", "age: int = column()", "age: int")
    assert dependents(repo, diff="HEAD") == ["models.py::make", "models.py::greet"]
