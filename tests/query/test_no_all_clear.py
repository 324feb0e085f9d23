"""What `callers`, `impact` and `show` say of a symbol that text spells, and of fields and templates."""

import pytest

import graphkeep

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_workers")]

ALL_CLEARS = ("No callers", "No other production code", "No test is seen", "Nothing reads")
POST = "class Post:\n    title: str = ''\n"


def text(repo, command, name):
    return graphkeep.as_text(getattr(graphkeep.open(repo.root), command)(name))


def places(repo, name):
    return [f"{place.path}:{place.line}" for place in graphkeep.open(repo.root).callers(name).places]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("cron.yml", "job: jobs.nightly_run\n"),
        ("README.md", "Call `nightly_run`.\n"),
        ("other.py", "getattr(thing, 'nightly_run')\n"),
        ("broken.py", "def f(:\n  ] nightly_run ]\n"),
        ("Procfile", "worker: poetry run -- invoke nightly_run\n"),
        ("crontab", "0 * * * * cd /app ; python -m jobs nightly_run\n"),
        ("page.html", '<td>Item # 3 <button data-job="nightly_run"></td>\n'),
        ("a.js", 'url.replace(/\\/*$/, "");\nrpc("nightly_run");\n/* a */\n'),
        ("plan.csv", "1,nightly_run\n"),
        ("big.json", b'["nightly_run"' + b" " * 4_100_000 + b"]"),
        ("wide.xml", "<job>nightly_run</job>".encode("utf-16")),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_no_all_clear_while_a_file_spells_the_name(in_process, path, content):
    in_process.write({"jobs.py": "def nightly_run():\n    pass\n\n\ndef weekly_run():\n    pass\n", path: content})
    for command in ("callers", "impact"):
        said = text(in_process, command, "nightly_run")
        assert path in said
        assert not any(clear in said for clear in ALL_CLEARS)
        assert any(clear in text(in_process, command, "weekly_run") for clear in ALL_CLEARS)


def test_a_file_is_not_clear_while_text_names_it_or_its_function(in_process):
    in_process.write({"a/run.py": "x = 1\n", "jobs.py": "def nightly_run():\n    pass\n", "b/run.py": "x = 1\n"})
    in_process.write({"Dockerfile": 'CMD ["python", "a/run.py"]\n', "cron.yml": "job: jobs.nightly_run\n"})
    assert "Dockerfile:1" in text(in_process, "impact", "a/run.py")
    assert "cron.yml:1" in text(in_process, "impact", "jobs.py")
    assert "No other production code" in text(in_process, "impact", "b/run.py")


def test_strings_keywords_and_keys_count_but_not_locals_or_other_symbols(in_process):
    code = """
        fields = ["title"]
        narrow(title__icontains="a")
        data = {"title": 1}


        class Book:
            title: str = ""


        def show(book: Book, title=None):
            # the title
            title = book.title
            print(f"{title} is the title")


        show(Book(), title="a")
    """
    in_process.write({"post.py": POST, "other.py": code})
    assert places(in_process, "Post.title") == ["other.py:1", "other.py:2", "other.py:3"]


def test_a_common_word_stays_short_with_the_likeliest_first(in_process):
    in_process.write({f"a/{n}.yml": "title: a\n" for n in range(30)} | {f"a/{n}.md": "The title.\n" for n in range(30)})
    in_process.write({"post.py": POST, "z/forms.py": 'class PostForm:\n    fields = ["title"]\n'})
    lines = text(in_process, "callers", "Post.title").split("\n")
    assert lines[2] == "61 places with no link spell title:"
    assert lines[3].startswith("  z/forms.py:2")
    assert len(lines) <= 10


CART = """
    class Cart:
        total: int = 0

        def __init__(self):
            self.items = []


    class Gift(Cart):
        total: int = 1


    def read(cart: Cart):
        return cart.total


    def reset(gift: Gift):
        gift.total = 0
"""


def test_reads_and_writes_are_apart_and_a_redeclaration_counts(in_process):
    in_process.write({"cart.py": CART})
    for name in ("Cart.total", "Gift.total"):
        lines = text(in_process, "callers", name).split("\n")
        assert [line.split()[0] for line in lines[1:]] == ["1", "cart.py:13", "1", "cart.py:17"]
        assert (lines[1], lines[3]) == ("1 read:", "1 write:")
    assert "reset sets Cart.total (via Gift.total)" in text(in_process, "impact", "Cart.total")


def test_a_line_in_a_method_means_the_method(in_process):
    repository = graphkeep.open(in_process.write({"cart.py": CART}).root)
    assert [repository.show(f"cart.py:{n}").symbols[0].name for n in (2, 5)] == ["total", "__init__"]


def test_a_class_does_not_drown_in_its_fields_plain_names(in_process):
    in_process.write({"post.py": POST, "other.py": "def f(thing):\n    return thing.title\n"})
    for name in ("Post", "post.py"):
        said = text(in_process, "impact", name)
        assert "other.py" not in said
        assert "Not listed: 1 use" in said
        assert not any(clear in said for clear in ALL_CLEARS)
    assert "other.py:2  f may read Post.title" in text(in_process, "impact", "Post.title")


def test_outlines_stay_short(in_process):
    keys = "".join(f"part{n}:\n" + "".join(f"  key{k}: 1\n" for k in range(20)) for n in range(10))
    in_process.write({"wide.py": "class Wide:\n" + "".join(f"    f{n}: int\n" for n in range(30)), "long.yml": keys})
    assert text(in_process, "show", "wide.py").count("\n") == 2
    assert text(in_process, "show", "long.yml").count("\n") == 10


def test_a_template_is_rendered_and_impact_goes_through_it(in_process):
    views = """
        from django.shortcuts import render
        from shop.models import Order


        def detail(request):
            return render(request, "shop/order.html", {"order": Order()})
    """
    in_process.write({"shop/__init__.py": "", "shop/views.py": views})
    in_process.write({"shop/models.py": "class Order:\n    def label(self):\n        pass\n"})
    in_process.write({"shop/templates/shop/order.html": "{% load static %}<p>{{ order.label }}</p>\n"})
    assert "Rendered by 1 site:\n  shop/views.py:6" in text(in_process, "callers", "shop/order.html")
    assert "detail renders shop/templates/shop/order.html" in text(in_process, "impact", "Order.label")


def test_each_line_of_a_template_is_told(in_process):
    in_process.write({"post.py": POST, "templates/post.html": "{% if a %}{{ a.title }}\n{{ b.title }}{% endif %}\n"})
    assert "post.html:1  (top level) may read Post.title (also at line 2)" in text(in_process, "impact", "Post.title")


def test_many_fields_of_one_name_get_short_lists(in_process):
    reads = "    def show(self):\n" + "        print(self.title)\n" * 20
    in_process.write({f"m{n}.py": POST + reads for n in range(12)})
    assert text(in_process, "callers", "title").count("\n") < 70
    assert text(in_process, "callers", "m1.py::Post.title").count("print") == 20


def test_a_script_may_name_a_function_by_one_word(in_process):
    in_process.write({"jobs.py": "def purge():\n    pass\n", "start.sh": "purge=1\npython -m jobs purge\n"})
    assert places(in_process, "purge") == ["start.sh:2"]


@pytest.mark.parametrize("path", ["private/plan.csv", "private/call.py"])
def test_no_all_clear_while_a_denied_file_spells_the_name(repo, path):
    repo.write({"jobs.py": "def nightly_run():\n    pass\n\n\ndef weekly_run():\n    pass\n", path: '"nightly_run"\n'})
    repo.write({".claude/settings.json": '{"permissions": {"deny": ["Read(./private/**)"]}}'})
    said = repo.out("callers", "nightly_run", env={"CLAUDECODE": "1"})
    assert said.endswith("No call is linked to it.\nNot shown: 1 file that the agent's settings deny may spell it.\n")
    assert "No callers" in repo.out("callers", "weekly_run", env={"CLAUDECODE": "1"})


BEAN = "class Owner {\n  int poolSize;\n  void setHomeTown(String a) {}\n}\n"


@pytest.mark.parametrize(
    ("name", "path", "content"),
    [
        ("Post.title", "templates/a.html", "{% if a %}{{ post.get_title_display }}{% endif %}\n"),
        ("Post.title", "templates/mail/de_DE/a.html", "{{ post.title }}\n"),
        ("poolSize", "application.yml", "app:\n  pool-size: 1\n"),
        ("poolSize", "Owners.java", "interface Owners {\n  Owner findByNameAndPoolSize(int a);\n}\n"),
        ("setHomeTown", "beans.xml", '<bean><property name="homeTown"/></bean>\n'),
    ],
)
def test_no_all_clear_while_a_framework_may_derive_the_name(in_process, name, path, content):
    said = text(in_process.write({"post.py": POST, "Owner.java": BEAN, path: content}), "impact", name)
    assert path in said
    assert not any(clear in said for clear in ALL_CLEARS[:2])


def test_a_file_outside_the_scope_that_spells_the_name_is_named(repo):
    models = "class Order:\n    def short_label(self): ...\n    def long_label(self): ...\n"
    repo.write({"shop/models.py": models, "pages/order.html": "{{ order.short_label }}", ".env": "A=long_label\n"})
    repo.write({".graphkeep.yml": "scope: [shop]\n"})
    said = repo.out("impact", "short_label")
    assert "pages/order.html" in said and not any(clear in said for clear in ALL_CLEARS)
    assert "No other production code" in repo.out("impact", "long_label")
