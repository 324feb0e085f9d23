"""What holds for every engine of templates. Their edges are in the cases."""

import random

import pytest

import graphkeep

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_workers")]

MODELS = "class Order:\n    def label(self): ...\nclass Offer:\n    def label(self): ...\n"
VIEW = "from models import {0}\ndef show(request):\n    return render(request, 'page.html', {{'item': {0}()}})\n"
SUFFIXES = ["j2", "twig", "gohtml", "hbs", "jsp", "html.heex", "html"]
PIECES = """{{ }} {% %} {# #} <% %> <%= ${ *{ ~{ { } ( ) [ ] " ' ` | . , : := = $ $x a B 0 é :: -- > < # /
    for in if else end endfor block macro define template range with include import from as set dict
    th:text=" th:fragment=" <.a"""


def sure_callers(repo, name):
    return [(use.id, use.line) for use in graphkeep.open(repo.root).callers(name).callers]


def test_an_included_template_follows_what_the_view_gives(in_process):
    pages = {"templates/page.html": '{% include "row.html" %}', "templates/row.html": "<p>\n{{ item.label }}"}
    in_process.write({"models.py": MODELS, "views.py": VIEW.format("Order"), **pages})
    assert sure_callers(in_process, "Order.label") == [("templates/row.html", 2)]

    in_process.write({"views.py": VIEW.format("Offer") + "\n"})

    assert sure_callers(in_process, "Order.label") == []
    assert sure_callers(in_process, "Offer.label") == [("templates/row.html", 2)]


def test_a_template_that_appears_later_is_rendered(in_process):
    in_process.write({"models.py": MODELS, "views.py": VIEW.format("Order")})
    assert sure_callers(in_process, "Order.label") == []

    in_process.write({"templates/page.html": "{{ item.label }}"})

    assert sure_callers(in_process, "templates/page.html") == [("views.py::show", 3)]
    assert sure_callers(in_process, "Order.label") == [("templates/page.html", 1)]


def test_a_layout_with_many_pages_and_a_template_that_includes_itself_keep_their_types(in_process):
    files = {"models.py": MODELS, "templates/base.html": '{{ item.label }}{% include "base.html" %}'}
    for number in range(12):
        files[f"views{number}.py"] = VIEW.format("Order").replace("page", f"page{number}")
        files[f"templates/page{number}.html"] = '{% extends "base.html" %}'
    assert sure_callers(in_process.write(files), "Order.label") == [("templates/base.html", 1)]


def test_a_pattern_refers_to_all_its_files(in_process):
    files = {f"pages/{number}.tmpl": "{{ .Name }}" for number in range(12)}
    main = 'package main\nimport "html/template"\nfunc load() { template.ParseGlob("pages/*") }\n'
    edges = graphkeep.open(in_process.write({"main.go": main, **files}).root).export().edges
    assert {edge.target for edge in edges if edge.source == "main.go::load"} == set(files)


def test_a_template_saved_on_windows_reads_the_same(in_process):
    page = b"\xef\xbb\xbf{% if\r\n item %}\r\n<p>caf\xc3\xa9</p>{{ item.label }}\r\n{% endif %}\r\n"
    in_process.write({"models.py": MODELS, "views.py": VIEW.format("Order"), "templates/page.html": page})
    assert sure_callers(in_process, "Order.label") == [("templates/page.html", 3)]


def test_no_secret_is_stored(repo):
    secret = "Zq8" + "vT4mK2pL9xW7rB3n"
    macro = f'{{% macro login(password="{secret}") %}}{{{{ sign(password="{secret}") }}}}{{% endmacro %}}'
    mailer = f'package main\nconst password = "{secret}"\nfunc send() {{ sendTemplate(password, "welcome") }}\n'
    repo.write({"templates/forms.html": macro, "templates/welcome.html": "<p>Hello</p>", "main.go": mailer})

    assert "main.go:3" in repo.out("callers", "templates/welcome.html")
    assert "templates/forms.html::login" in repo.symbols()
    stored = b"".join(path.read_bytes() for path in (repo.root / ".graphkeep").rglob("*") if path.is_file())
    assert secret.encode() not in stored


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_no_jumble_of_tags_costs_a_file_its_place(in_process, suffix):
    chance = random.Random(suffix)
    texts = (
        "".join(piece + chance.choice(["", " "]) for piece in chance.choices(PIECES.split(), k=1500)) for _ in range(8)
    )
    files = {f"templates/{number}.{suffix}": text for number, text in enumerate(texts)}
    files[f"templates/deep.{suffix}"] = "{{ " + "(" * 9000 + " }}" + "{% for a in b %}{{ range . }}" * 300
    graph = graphkeep.open(in_process.write(files).root)
    assert set(files) <= {symbol.id for symbol in graph.export().symbols}
    assert graph.status().skipped == {}
