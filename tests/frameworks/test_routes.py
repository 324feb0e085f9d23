"""Routes through the front ends: the list, questions, the prompt hook, impact and the debt rules."""

import pytest

ORDERS = {
    "package.json": '{"private": true, "scripts": {"start": "node server/app.js", "web": "node web/page.js"}}',
    "server/app.js": """
        import express from "express";
        import { orders } from "./orders.js";

        express().use("/api/orders", orders).listen(3000);
    """,
    "server/orders.js": """
        import { Router } from "express";
        import { count, store } from "./store.js";

        export const orders = Router();

        function amend(request, response) {
          store(request.body);
        }

        orders.post("/:id", amend);
        orders.get("/count", (request, response) => {
          response.json(count());
        });
        orders.get("/:id", (request, response) => response.json({}));
    """,
    "server/store.js": """
        export function store(order) {}
        export function count() {}
    """,
    "web/client.js": """
        export const save = (id) => fetch(`/api/orders/${id}`, { method: "POST" });
        export const total = () => fetch("/api/orders/count");
        export const load = (id) => fetch(`/api/orders/${id}`);
    """,
    "web/page.js": """
        import { load, save, total } from "./client.js";

        function submit() {
          save(1);
        }
        [submit, load, total].forEach((step) => step());
    """,
}


@pytest.fixture
def orders(repo):
    return repo.write(ORDERS)


def test_routes_are_listed_and_filtered(orders):
    assert orders.out("routes") == (
        "GET /api/orders/count  server/orders.js:11 in (top level)  (1 caller)\n"
        "GET /api/orders/{id}   server/orders.js:14 in (top level)  (1 caller)\n"
        "POST /api/orders/{id}  server/orders.js::amend  (1 caller)\n"
        "3 routes.\n"
    )
    assert "::amend\n  sent from web/client.js:1  save\n" in orders.out("routes", "amend")
    (route,) = orders.json("routes", "POST", "/api/orders/42")["routes"]
    assert (route["handler"], route["callers"][0]["id"]) == ("server/orders.js::amend", "web/client.js::save")
    assert orders.out("routes", "DELETE /api/orders/42") == "No route fits 'DELETE /api/orders/42'.\n"


def test_a_request_in_a_question_finds_its_handler(orders):
    first = orders.json("ask", "POST /api/orders/42")["results"][0]
    assert first["id"] == "server/orders.js::amend"
    inline = orders.json("ask", "http://localhost:3000/api/orders/count?all=1 is slow")["results"][0]
    assert (inline["path"], inline["line"], inline["end_line"]) == ("server/orders.js", 11, 13)


def test_the_prompt_hook_answers_a_request_but_not_another_sites_link(orders):
    assert "function amend(" in orders.hook("prompt", prompt="POST /api/orders/42 gives 500")
    assert not orders.hook("prompt", prompt="thanks, see https://example.com/api/orders/42")


@pytest.mark.parametrize(
    ("changed", "route", "clients"),
    [
        ("store.js::store", "POST /api/orders/{id}", {"web/client.js::save", "web/page.js::submit", "web/page.js"}),
        # Its handler is inline, and shares the file's top level with that of another route.
        ("store.js::count", "GET /api/orders/count", {"web/client.js::total", "web/page.js"}),
    ],
)
def test_impact_lists_the_routes_and_crosses_to_the_front_end(orders, changed, route, clients):
    found = orders.json("impact", changed)
    assert [f"{row['method']} {row['path']}" for row in found["routes"]] == [route]
    assert {row["id"] for row in found["dependents"] if row["path"].startswith("web/")} == clients


def test_a_new_prefix_unlinks_the_requests_in_files_that_did_not_change(orders):
    assert "web/client.js" in orders.out("callers", "amend")
    orders.replace("server/app.js", "/api/orders", "/v2/orders")
    assert "web/client.js" not in orders.out("callers", "amend")
    assert "POST /v2/orders/{id}" in orders.out("routes")


def test_a_handler_that_nothing_imports_is_an_entry_point(orders):
    loaded_by_name = """
        import { Router } from "express";
        export function refund() {}
        export default Router().post("/refund", refund);
    """
    orders.write({"server/refunds.js": loaded_by_name, "server/spare.js": "export function spare() {}\n"})
    subjects = {finding["subject"] for finding in orders.json("check")["findings"]}
    assert "server/spare.js" in subjects
    assert not {"server/refunds.js", "server/refunds.js::refund"} & subjects


def test_a_path_with_an_unclosed_brace_is_taken_as_it_stands(orders):
    orders.replace("server/orders.js", '"/count"', '"/{count"')
    assert "GET /api/orders/{count " in orders.out("routes")


def test_a_broken_routing_file_is_named(repo):
    repo.write({"shop.routing.yml": "shop.cart:\n  path: '/cart'\n\tdefaults: {}\n"})
    assert "shop.routing.yml:3 does not parse" in repo.out("routes")
