"""A question about a flow gets one chain, from its entry to its effect."""

import pytest
from denied_cases import SHARED, deny
from flows.score_flows import Step, score

import graphkeep
from graphkeep.context.chains.text import FURTHER, TITLE

pytestmark = pytest.mark.usefixtures("in_process")

KITCHEN = {
    "web/Badge.vue": """
        <template><button @click="toggle">Star</button></template>
        <script setup>
        import { addFavorite } from "./client";
        function toggle() {
          addFavorite(7);
        }
        </script>
        """,
    "web/client.js": """
        export function addFavorite(id) {
          return fetch(`/recipes/${id}/favorite`, { method: "POST" });
        }
        export function removeFavorite(id) {
          return fetch(`/recipes/${id}/favorite`, { method: "DELETE" });
        }
        """,
    "views.py": """
        from flask import Flask, render_template

        from ratings import apply_change
        from shelf import join_club

        app = Flask(__name__)

        @app.delete("/recipes/<id>/favorite")
        def remove_favorite(id):
            apply_change(id, False)

        @app.post("/recipes/<id>/favorite")
        def add_favorite(id):
            apply_change(id, True)

        @app.get("/")
        def home():
            return render_template("home.html")

        @app.post("/join")
        def signup():
            join_club("ann")
        """,
    "templates/about.html": """<a href="{{ url_for('signup') }}">Sign up</a>\n""",
    "templates/home.html": """<h1>Hello</h1>\n<form method="post" action="{{ url_for('signup') }}"></form>\n""",
    "ratings.py": """
        def apply_change(key, value):
            save_row(key, value)

        def save_row(key, value):
            print(key, value)
        """,
    "shelf.py": """
        from blinker import signal

        joined = signal("joined")

        def join_club(name):
            joined.send(name)
        """,
    "greeting.py": """
        from shelf import joined

        @joined.connect
        def on_joined(name):
            send_welcome_mail(name)

        def send_welcome_mail(name):
            print(name)
        """,
}
MONITOR = {
    "src/page.js": """
        import { io } from "socket.io-client";
        const socket = io();
        export function pauseProbe(id) {
          socket.emit("pause", id, () => {});
        }
        """,
    "server/app.js": """
        const express = require("express");
        const { Server } = require("socket.io");
        const { saveProbePause, writeState, deleteInvoice, saveInvoice } = require("./store");
        const app = express();
        const io = new Server();
        io.on("connection", (socket) => {
          socket.on("resume", (id) => {
            saveProbePause(id);
          });
          socket.on("pause", (id) => {
            writeState(id);
          });
        });
        app.get("/health", (request, response) => {
          deleteInvoice(0);
        });
        app.post("/orders", (request, response) => {
          saveInvoice(request.body);
        });
        """,
    "server/store.js": """
        function saveProbePause(id) {}
        function writeState(id) {}
        function deleteInvoice(id) {}
        function saveInvoice(order) {}
        module.exports = { saveProbePause, writeState, deleteInvoice, saveInvoice };
        """,
}
ALERTS = {
    "checks.py": """
        from flask import Flask

        app = Flask(__name__)

        @app.post("/ping")
        def ping():
            record_ping()

        def record_ping():
            create_flip()

        def create_flip():
            print("INSERT INTO flips")

        def send_notification(flip):
            print(flip)
        """,
    "jobs/alerts.py": """
        from checks import send_notification

        def drain():
            send_notification("SELECT * FROM flips")
        """,
}
LIBRARY = {
    "report.py": """
        class Report:
            def where(self, condition):
                self.clauses.append(build_clause(condition))

            def rows(self):
                writer = self.get_writer()
                return writer.execute_sql(self.clauses)

            def get_writer(self):
                if not self.writer:
                    self.writer = self.factory()
                return self.writer

        def build_clause(condition):
            return str(condition)
        """,
    "writer.py": """
        class Writer:
            def execute_sql(self, clauses):
                print(clauses)
        """,
}
RELAY = {
    "go.mod": "module relay\n\nrequire github.com/gin-gonic/gin v1.10.0\n",
    "api/message.go": """
        package api

        import "github.com/gin-gonic/gin"

        type Message struct{}

        type Store interface {
            CreateMessage(message *Message) error
        }

        type Notifier interface {
            Notify(message *Message)
        }

        type API struct {
            Store    Store
            Notifier Notifier
        }

        func (a *API) PostMessage(ctx *gin.Context) {
            message := &Message{}
            a.Store.CreateMessage(message)
            a.Notifier.Notify(message)
        }

        func Mount(engine *gin.Engine, a *API) {
            engine.POST("/message", a.PostMessage)
        }
        """,
    "disk/disk.go": """
        package disk

        import "relay/api"

        type Disk struct{}

        func (d *Disk) CreateMessage(message *api.Message) error {
            return nil
        }
        """,
    "stream/stream.go": """
        package stream

        import "relay/api"

        type Hub struct{ queues []chan *api.Message }

        // Notify tells each client.
        func (h *Hub) Notify(item *api.Message) {
            for _, queue := range h.queues {
                if queue != nil {
                    queue <- item
                }
            }
        }
        """,
    "plugin/host.go": """
        package plugin

        func Forward(message string) {
            queueMessage(message)
        }

        func queueMessage(message string) {}
        """,
    "web/page.js": 'export function sendMessage() {\n  return fetch("/message", { method: "POST" });\n}\n',
}


def ask(repo, question, **options):
    return graphkeep.open(repo.root).ask(question, **options).text


def chain(repo, question):
    first = ask(repo, question).partition("\n\n")[0].split("\n")
    return [line.strip() for line in first[1:]] if first[0] == TITLE else []


def test_a_chain_runs_from_the_screen_over_requests_and_events_to_the_effect(repo):
    repo.write(KITCHEN)
    question = "What happens when a user favourites a recipe?"
    assert chain(repo, question) == [
        "toggle (web/Badge.vue:4)",
        "-> addFavorite (web/client.js:1)",
        "-> add_favorite (views.py:13) (by HTTP request, POST /recipes/{id}/favorite)",
        "-> apply_change (ratings.py:1)",
        "-> save_row (ratings.py:4)",
    ]
    answer = ask(repo, question)
    calls = ["5\t  addFavorite(7);", "2\t  return fetch(", "14\t    apply_change(id, True)", "2\t    save_row("]
    assert sorted(calls, key=answer.index) == calls
    assert chain(repo, "What happens when a favourite is removed?")[0] == "removeFavorite (web/client.js:4)"
    assert chain(repo, "How does signing up lead to a welcome mail?") == [
        "templates/home.html:2",
        "-> signup (views.py:21) (by form, POST /join)",
        "-> join_club (shelf.py:5)",
        "-> on_joined (greeting.py:4) (by signal)",
        "-> send_welcome_mail (greeting.py:7)",
    ]
    assert chain(repo, "How does signing up lead to a welcome mail about a recipe?")[-1].startswith("-> send_welcome")
    for chainless in (
        "How is the project structured?",
        "How does the weather work?",
        "How does adding a favorite end up as a welcome mail?",
        "Fix the favorite flow",
        "How do I add a favorite?",
    ):
        assert chain(repo, chainless) == [], chainless
    assert all(len(ask(repo, question, budget=budget)) <= budget for budget in (200, 700))


def test_a_handler_written_in_place_leads_only_to_its_own_calls(repo):
    repo.write(MONITOR)
    assert chain(repo, "What happens when I pause a probe?") == [
        "pauseProbe (src/page.js:3)",
        '-> on "pause" (server/app.js:10) (by Socket.IO)',
        "-> writeState (server/store.js:2)",
    ]
    question = "How does an order become an invoice?"
    assert chain(repo, question) == ["POST /orders (server/app.js:17)", "-> saveInvoice (server/store.js:4)"]
    assert "18\t  saveInvoice(request.body);" in ask(repo, question)


def test_a_flow_through_a_table_has_a_further_part_only_if_its_goal_is_asked_for(repo):
    repo.write(ALERTS)
    first = ["ping (checks.py:6) (serves POST /ping)", "-> record_ping (checks.py:9)", "-> create_flip (checks.py:12)"]
    assert chain(repo, "What happens on a ping?") == first
    further = [FURTHER, "drain (jobs/alerts.py:3)", "-> send_notification (checks.py:15)"]
    assert chain(repo, "How does a ping end up as a notification?") == first + further


def test_a_chain_passes_an_interface_and_has_the_actor_and_the_goal_of_its_question(repo):
    repo.write(RELAY)
    assert chain(repo, "What happens when a message is created?")[-2:] == [
        "also ?> Hub.Notify (stream/stream.go:8)",
        "?> Disk.CreateMessage (disk/disk.go:7)",
    ]
    arrival = chain(repo, "How does a message get from the POST endpoint to the browser's client?")
    assert arrival[-1] == "?> Hub.Notify (stream/stream.go:8)"
    for actorless in ("How is a message sent?", "How does a plugin message get sent?"):
        assert chain(repo, actorless)[0] == "sendMessage (web/page.js:1)"
    assert chain(repo, "How does a plugin send a message?")[0] == "Forward (plugin/host.go:3)"


@pytest.mark.parametrize(
    ("path", "head", "padding"),
    [
        ("web/deprecated/client.js", "", 0),
        ("web/client.js", "// Code generated by a tool. DO NOT EDIT.\n", 0),
        ("web/client.js", "", 30),
    ],
)
def test_a_generated_or_deprecated_client_is_no_entry(repo, path, head, padding):
    body = "  id += 1;\n" * padding + '  return fetch(`/recipes/${id}/favorite`, { method: "POST" });\n'
    server = {name: text for name, text in KITCHEN.items() if not name.startswith("web/")}
    repo.write(server | {path: f"{head}export function addFavorite(id) {{\n{body}}}\n"})
    assert chain(repo, "What happens when a user favourites a recipe?")[0].startswith("add_favorite (views.py:13)")


def test_what_draws_a_page_is_no_flow(repo):
    repo.write(
        {
            "package.json": '{"dependencies": {"next": "15.0.0"}}',
            "app/invite/page.tsx": """
                import { Panel } from "../../panel";
                export default function InvitePage() {
                  return <Panel />;
                }
                """,
            "panel.tsx": """
                export function Panel() {
                  function onSubmit() {
                    fetch("/api/invite", { method: "POST" });
                  }
                  return <form onSubmit={onSubmit} />;
                }
                """,
            "app/api/invite/route.ts": """
                function sendInvite() {}
                export async function POST() {
                  sendInvite();
                }
                """,
        }
    )
    assert chain(repo, "Explain the invite flow.") == [
        "Panel.onSubmit (panel.tsx:2)",
        "-> POST (app/api/invite/route.ts:2) (by HTTP request, POST /api/invite)",
        "-> sendInvite (app/api/invite/route.ts:1)",
    ]


def test_a_library_has_its_phases_and_what_a_guessed_call_is_made_on(repo):
    assert chain(repo.write(LIBRARY), "How does a report build and execute SQL?") == [
        "Report.rows (report.py:5)",
        "also -> Report.get_writer (report.py:9)",
        "?> Writer.execute_sql (writer.py:2)",
        FURTHER,
        "Report.where (report.py:2)",
        "-> build_clause (report.py:14)",
    ]


@pytest.mark.slow
def test_a_denied_file_is_no_step(repo):
    repo.write(KITCHEN)
    prompt = "What happens in add_favorite when a user favourites a recipe?"
    assert "save_row (ratings.py:4)" in repo.hook("prompt", prompt=prompt)
    repo.write({SHARED: deny("./ratings.py")})
    said = repo.hook("prompt", prompt=prompt, session_id="two")
    assert "-> add_favorite (views.py:13)" in said and "ratings.py" not in said and "save_row" not in said


def test_the_benchmark_tells_steps_that_are_named_from_those_that_are_shown():
    answer = f"{TITLE}\n  a (x.py:1)\n  -> stray (y.py:4)\n\nx.py:1-2  function a\n1\tdef a():\n2\t    b()\n"
    answer += "\nAlso relevant:\nx.py:5  def b() -> None"
    steps = [Step("x.py", {1, 2}), Step("x.py", {5, 6}), Step("y.py", {1, 2}), Step("z.py", {4})]
    assert score(answer, steps) == (0.25, 0.5, 0.25, 1, len(answer))
