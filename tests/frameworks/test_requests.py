"""Requests whose URL lies in several files: after an edit, and on code that would take long to follow."""

import pytest

import graphkeep

pytestmark = pytest.mark.usefixtures("without_workers")

SERVER = """
    const app = require("express")();
    function tags() {}
    function users() {}
    function newUsers() {}
    app.get("/api/tags", tags);
    app.get("/api/users", users);
    app.get("/v2/users", newUsers);
"""
CLIENT = {
    "server.js": SERVER,
    "prefix.ts": "export const url = (path: string) => `/api/${path}`;",
    "base.ts": """
        import { url } from "./prefix";
        export class Base {
          list() { return fetch(url(this.resource)); }
        }
    """,
    "heir.ts": """
        import { Base } from "./base";
        export class Heir extends Base { resource = "tags"; }
    """,
    "page.ts": """
        import { Heir } from "./heir";
        export const load = (service: Heir) => service.list();
    """,
}


def requests_in(repo):
    routes = graphkeep.open(repo.root).routes().routes
    return {(caller.id, route.handler) for route in routes for caller in route.callers}


def test_a_caller_follows_an_edit_to_any_piece_of_its_url(in_process):
    in_process.write(CLIENT)
    assert requests_in(in_process) == {("page.ts::load", "server.js::tags")}
    in_process.replace("heir.ts", '"tags"', '"users"')
    assert requests_in(in_process) == {("page.ts::load", "server.js::users")}
    in_process.replace("prefix.ts", "/api/", "/v2/")
    assert requests_in(in_process) == {("page.ts::load", "server.js::newUsers")}
    in_process.replace("base.ts", "fetch(", "String(")
    assert requests_in(in_process) == set()
    in_process.replace("base.ts", "String(", "fetch(")
    assert requests_in(in_process) == {("page.ts::load", "server.js::newUsers")}


def test_urls_that_double_branch_or_lead_in_a_circle_hide_no_other_request(in_process):
    steps = range(1, 60)
    lines = [
        'const url0 = "/a", send0 = (path) => fetch(path);',
        *(f"const url{n} = url{n - 1} + (x ? url{n - 1} : url{n - 1} + '/b');" for n in steps),
        *(f"function send{n}(path) {{ send{n - 1}(path + '/a'); send{n - 1}(path + '/b'); }}" for n in steps),
        "function pingUrl(path) { return pongUrl(path + '/a'); }",
        "function pongUrl(path) { return pingUrl(path + '/b'); }",
        'export const lost = () => [fetch(url59), send59("/c"), fetch(pingUrl("/d"))];',
        'export const found = () => send0("/api/tags");',
    ]
    in_process.write({"server.js": SERVER, "web.js": "\n".join(lines)})
    assert requests_in(in_process) == {("web.js::found", "server.js::tags")}


def test_a_guess_outlasts_an_edit_to_another_caller(in_process):
    def confidences():
        edges = graphkeep.open(in_process.root).export().edges
        return {edge.source: edge.confidence for edge in edges if edge.carrier == "HTTP request"}

    in_process.write(
        {
            "server.js": 'import express from "express";\nfunction users() {}\nexpress().get("/api/users", users);\n',
            "far.js": "export const far = () => fetch(`${process.env.GITLAB_URL}/api/users`);\n",
            "near.js": 'export const near = () => fetch("/api/users");\n',
        }
    )
    assert confidences() == {"far.js::far": "guess", "near.js::near": "inferred"}
    in_process.replace("near.js", "/api/users", "/api/none")
    assert confidences() == {"far.js::far": "guess"}
    in_process.replace("far.js", "GITLAB_URL", "API_URL")
    assert confidences() == {"far.js::far": "inferred"}
