"""What the commands make of Angular's and Razor's templates, beyond the edges that the cases state."""

import random
import sqlite3

import pytest
from case_files import CASES, read_case

import graphkeep
from graphkeep.documents.templates import read_template
from graphkeep.frameworks.reading.extract import extract_with_frameworks

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_workers")]

TEMPLATE_CASES = [case for case in CASES if case.stem.startswith(("angular-", "razor-"))]
PROJECT = '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>'
BLAZOR = {
    "Shop.csproj": PROJECT,
    "Card.razor": """
        <h1>@Heading</h1>

        @code {
            [Parameter] public string Heading { get; set; }
        }
    """,
    "Basket.razor": """
        <p>The Heading of a Note</p>
        <Card Heading="@Note" />
        <input @bind="Note" />

        @code {
            string Note { get; set; }
        }
    """,
}
ANGULAR = {
    "src/app/card.ts": """
        import { Component, input, model, output } from "@angular/core";

        @Component({ selector: "app-card", templateUrl: "./card.html" })
        export class Card {
          heading = input("", { alias: "title" });
          open = model(false);
          closed = output();
          draft = "";
        }
    """,
    "src/app/card.html": """
        <p>{{ draft }}</p>
        <input [(ngModel)]="draft" />
        <b (click)="draft = ''"></b>
        <app-card
          [title]="1"
          [(open)]="shown"
          (closed)="0"
        />
    """,
}


def uses(repo, symbol):
    found = graphkeep.open(repo.root).callers(symbol)
    return sorted((use.path, use.line, use.writes) for use in found.references)


def test_angular_tells_a_read_from_a_write(in_process):
    repo, page = in_process.write(ANGULAR), "src/app/card.html"

    assert uses(repo, "Card.draft") == [(page, 1, False), (page, 2, True), (page, 3, True)]
    assert [uses(repo, f"Card.{name}") for name in ("heading", "open", "closed")] == [
        [(page, 5, True)],
        [(page, 6, True)],
        [(page, 7, False)],
    ]


def test_razor_tells_a_read_from_a_write(in_process):
    repo = in_process.write(BLAZOR)

    assert uses(repo, "Basket.Note") == [("Basket.razor", 2, False), ("Basket.razor", 3, True)]
    assert uses(repo, "Card.Heading") == [("Basket.razor", 2, True), ("Card.razor", 1, False)]


def test_a_component_moves_with_its_projects_namespace(in_process):
    repo = in_process.write(BLAZOR | {"Start.cs": "class Start { object page = typeof(Store.Card); }"})
    assert [path for path, *_ in uses(repo, "Card.razor::Card")] == ["Basket.razor"]

    repo.replace("Shop.csproj", "><", "><PropertyGroup><RootNamespace>Store</RootNamespace></PropertyGroup><")

    assert [path for path, *_ in uses(repo, "Card.razor::Card")] == ["Basket.razor", "Start.cs"]


def test_rename_follows_a_parameter_into_markup(repo):
    repo.write(BLAZOR).commit()

    repo.run("rename", "Card.Heading", "Caption", "--write", "--assume-own", "--leave-rest")

    assert "<h1>@Caption</h1>" in repo.read("Card.razor")
    assert repo.read("Basket.razor").startswith('<p>The Heading of a Note</p>\n<Card Caption="@Note" />')


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")])
@pytest.mark.parametrize("case", TEMPLATE_CASES, ids=lambda path: path.stem)
def test_valid_templates_have_no_syntax_error_and_the_same_edges_however_they_are_saved(in_process, case, saved):
    facts, files = read_case(case)
    repository = graphkeep.open(in_process.write({path: saved(text) for path, text in files.items()}).root)
    edges = {f"edge: {edge.kind} {edge.source} -> {edge.target}" for edge in repository.export().edges}

    assert [fact for fact in facts if fact.startswith("edge:") and fact not in edges] == []
    assert [path for path, text in files.items() if path.endswith(".razor") and error_line(path, saved(text))] == []


def error_line(path, text):
    return extract_with_frameworks(path, text.decode("utf-8-sig")).error_line


def test_status_names_a_true_syntax_error_in_a_components_code(repo):
    repo.write(BLAZOR).replace("Card.razor", "get; set; }", "get; set; } int = ;")

    status = repo.out("status")

    assert "Card.razor:4" in status
    assert "Basket.razor" not in status


def test_no_secret_in_a_template_is_stored_or_sent_unasked(repo):
    key, password = "ghp_" + "Zx81Qw" * 6, "Tr0ub4dorAndMore9"
    markup = (
        f'<Map Value="{key}" ApiKey="{password}" />\n<a href="https://bob:{password}@example.invalid/atlas">x</a>\n'
    )
    repo.write(
        {
            "Shop.csproj": PROJECT,
            "Atlas.razor": markup + f'@code {{\n    const string Password = "{password}";\n    void Atlas() {{}}\n}}',
            "Atlas.cshtml": markup + f'@{{ var password = "{password}"; }}',
            "atlas.component.html": markup + f"<b [token]=\"'{key}'\">{{{{ atlas['{key}'] }}}}</b>",
        }
    )

    answers = repo.out("ask", "atlas map password") + repo.out("export", "--format", "json")

    with sqlite3.connect(repo.root / ".graphkeep/graph.db") as stored:
        kept = "".join(stored.iterdump()).lower()
    assert "Atlas.razor" in answers
    for secret in (key, password):
        assert secret not in answers
        assert secret.lower() not in kept
        assert secret.encode().hex() not in kept


@pytest.mark.parametrize("case", TEMPLATE_CASES, ids=lambda path: path.stem)
def test_a_half_written_template_is_still_read(case):
    chance = random.Random(case.stem)
    for path, content in read_case(case)[1].items():
        text = content.decode()
        for _ in range(40 if path.endswith(("html", ".razor")) else 0):
            start = chance.randrange(len(text))
            broken = text[:start] + chance.choice("@{}()<>\"'|é ") + text[start + chance.choice((0, 3, 50, 5000)) :]
            read = read_template(path, broken) if path.endswith(".html") else extract_with_frameworks(path, broken)
            assert read is None or "" in read.facts.definitions
