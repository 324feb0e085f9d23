"""A request to add X like Y, and one that names only X's kind."""

import pytest
from conftest import Repo

from graphkeep.context.asked import Asked
from graphkeep.context.leads import like
from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace

SENDERS = {"alerta": "Alerta", "gotify": "Gotify", "slack": "Slack", "google_chat": "GoogleChat"}
SENDERS |= {"slack_canvas": "SlackCanvas", "linkace": "LinkAce"}
BOTH = 'CHATS = "slack_canvas", "slack"'
START = {
    "app/user.py": """
        class User:
            show_reading_time = True


        def category_of(entry):
            # The last one wins, whatever the timeout.
            return entry.categories[-1]
    """,
    "app/form.js": "export function fill(form) {\n  form.showReadingTime = true;\n  form.reshowReadingTimes = 1;\n}\n",
    "templates/settings.html": '{% block form %}<input name="show-reading-time">{% endblock %}',
    "app/quota.py": f"def may_send(form):\n    return form.LinkAceEnabled\n{BOTH}\n",
    "app/migrations/0001_kinds.py": 'KINDS = ["gotify"]',
    "app/migrations/0002_kinds.py": 'KINDS = ["gotify", "slack"]',
    **{f"app/helpers/{name}.py": f"def {name}(): ..." for name in ("dates", "money", "paging", "slugs")},
    **{f"app/batch/senders/{name}.py": "" for name in ("hourly", "daily", "weekly", "yearly")},
    "settings.yml": "gotify_password: zqxjkvwpzmfhtrbn9X\nSHOW_READING_TIME: true\n",
}


def add_sender(repo, names):
    """The last one, in a commit that also counts it in a file that names none."""
    name, listed = names[-1], sorted(names)
    imports = "".join(f"from app.senders.{each} import {SENDERS[each]}\n" for each in listed)
    labels = "{\n" + ",\n".join(f'  "{each}_label": "Send"' for each in listed) + "\n}\n"
    files = {
        f"app/senders/{name}.py": f"class {SENDERS[name]}:\n    def send(self, text):\n        return text\n",
        f"tests/test_{name}.py": "def test_it_sends(): ...",
        "app/registry.py": imports + "\nALL = [\n" + "".join(f"    {SENDERS[each]}(),\n" for each in listed) + "]\n",
        "app/limits.py": f"MOST_CHANNELS = {len(names)}",
    }
    repo.write(files | {f"locales/{locale}.json": labels for locale in ("en", "de", "fr")}).commit()


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("like").resolve()
    repo = Repo(folder / "app", folder / "home")
    repo.git("init", "--quiet")
    repo.write(START | {"app/registry.py": "", "app/limits.py": ""}).commit()
    for number in range(len(SENDERS)):
        add_sender(repo, list(SENDERS)[: number + 1])
    with pytest.MonkeyPatch.context() as patch:
        for name, value in repo.env.items():
            patch.setenv(name, value)
        yield open_workspace(repo.root)


def answer(app, prompt, budget=8000, prepare=lambda graph: None):
    def ask(graph):
        prepare(graph)
        return context_for(graph, prompt, budget, set()).text

    return query(app, ask)


def titles(app, prompts):
    def ask(graph):
        leads = {prompt: like.lead(Asked(graph, prompt, 20, set()), 8000) for prompt in prompts}
        return {prompt: lead and lead.packed.text.partition("\n")[0] for prompt, lead in leads.items()}

    return query(app, ask)


GOTIFY = """\
What makes up `Gotify`:
Its own files:
  app/senders/gotify.py
  tests/test_gotify.py
Code:
  app/registry.py
    3\tfrom app.senders.gotify import Gotify
    11\tGotify(),
  app/migrations/0002_kinds.py
    1\tKINDS = ["gotify", "slack"]
Configuration:
  settings.yml
    1\tgotify_password: MASKED_BY_GRAPHKEEP
Translations:
  locales/en.json (one of 3 locales)
    4\t"gotify_label": "Send",
… and 1 more line in 1 other file
"""
BY_HISTORY = "Changed with it or its siblings, without its name:\n  app/limits.py\n"


def test_the_model_comes_with_its_files_its_lines_and_its_code(app):
    text = answer(app, "add a Zulip integration like the Gotify one")
    assert text.startswith(GOTIFY + BY_HISTORY + "\napp/senders/gotify.py:1-3")


def test_without_history_only_the_files_that_lack_the_name_are_missing(app):
    text = answer(app, "add a Zulip integration like Gotify", prepare=lambda graph: vars(graph).update(commits=None))
    assert text.startswith(GOTIFY + "\napp/senders/gotify.py:1-3")


def test_a_denied_file_is_not_named_by_the_history(app):
    hidden = ("app/limits.py", "app/registry.py", "tests/test_gotify.py")
    text = answer(app, "add a Zulip sender like Gotify", prepare=lambda graph: graph.hide(hidden.__contains__))
    assert [path for path in ("app/senders/gotify.py", *hidden) if path in text] == ["app/senders/gotify.py"]


def test_a_name_is_found_in_every_spelling_and_not_within_a_word_or_a_sibling(app):
    text = answer(app, "add a `hide_counts` user setting, same as `show_reading_time`")
    for line in ("show_reading_time = True", "form.showReadingTime", "SHOW_READING_TIME: true"):
        assert line in text
    assert "Templates:\n  templates/settings.html" in text
    assert "reshow" not in text
    assert "form.LinkAceEnabled" in answer(app, "add a Zulip sender like linkace")
    assert "def category_of" in answer(app, "add an endpoint for tags, modelled on categories")
    slack = answer(app, "mirror what we do for Slack")
    assert [line.strip() for line in slack.splitlines() if "canvas" in line.lower()] == [f"3\t{BOTH}"]


def test_what_is_cut_is_counted_and_every_budget_holds(app):
    for budget in range(100, 1300, 50):
        text = answer(app, "add a Zulip integration like Gotify", budget)
        assert len(text) <= budget
        if text.startswith("What makes up"):
            listing = text.partition("\n\n")[0]
            assert listing.count("\t") + int(listing.partition("\n… and ")[2].split()[0]) == 6


def test_the_ways_to_name_a_model(app):
    models = {
        "mirror what we do for Slack": "Slack",
        "Add Zulip support, just like we did for Google Chat.": "google_chat",
        "Create a sender based on app/senders/gotify.py": "gotify",
        "I\u2019d like a Zulip notifier like `./app/senders/gotify.py`": "gotify",
        "I need a sender for Zulip. It should work like the existing Gotify integration.": "Gotify",
        "can you do the same as we did for alerta but for zulip?": "alerta",
        "add zulip the same way gotify is done": "gotify",
        "add a Zulip sender, using Gotify as a template": "Gotify",
        "Like Gotify, add Zulip": "Gotify",
        "add a folder of parsers similar to app/helpers/": "helpers",
        "add a setting like User.show_reading_time": "show_reading_time",
        "add a flag like the show reading time setting": "show reading time",
    }
    assert titles(app, models) == {prompt: f"What makes up `{name}`:" for prompt, name in models.items()}


def test_other_senses_and_other_additions_get_no_list(app):
    prompts = [
        "add a page that looks like Slack",
        "I'd like Slack to retry, so add a loop",
        "add handling for errors like this: gotify is down",
        "add support for services like Slack",
        "add a like button for Slack",
        'add a warning like "Slack is down"',
        "write a commit message like the Gotify one",
        "make the form load fast like Slack",
        "add a check whether the name is the same as gotify",
        "After adding a channel it hangs, similar to Slack",
        "add a filter based on category",
        "add a limit like the timeout",
        "add a sender like",
        "add a Zulip thing like Mattermost",
        "add a retry option to the Gotify sender",
        "add a Slack thread sender",
        "add a new gotify sender",
        "Don't add a Zulip sender",
        "add a Zulip sender test",
        "add a Currency helper",
        "add a no sender",
        "add a Monthly batch sender",
        "Support Zulip senders in the form",
        "add the Zulip time zone synchronization sender",
        "add",
    ]
    assert titles(app, prompts) == dict.fromkeys(prompts)


def test_a_new_sibling_gets_the_latest_as_its_model(app):
    title = "There are 6 siblings in app/senders/*.py. Taking `linkace` as the model, here is what makes it up:"
    prompts = [
        "feat(chat): Add Discord (beta) sender",
        "add Zulip as a sender",
        "Add a sender for zulip",
        "Add support for the Zulip sender",
        "add a Zulip sender like the others",
        "how do I add a new sender?",
    ]
    assert titles(app, prompts) == dict.fromkeys(prompts, title)
    text = answer(app, prompts[0])
    assert "    12\tLinkAce(),\n" in text
    assert "In order of name, the new one goes after:\n  app/registry.py\n    1\tfrom app.senders.alerta" in text
    assert "class LinkAce:" in text


SERVER = {
    "model/application.go": "package model\n\ntype Application struct {\n\tName string\n\tDescription string\n}\n",
    "model/client.go": "package model\n\ntype Client struct {\n\tName string\n\tToken string\n}\n",
    "model/plugin.go": "package model\n\ntype Plugin struct {\n\tDescription string\n}\n",
    "api/application.go": """
        package api

        // description: of the endpoint
        func ListApplications(page int) []string {
        \treturn withPaging(page, "application/json")
        }
    """,
    "api/client.go": "package api\n\nfunc ListClients() []string {\n\treturn nil\n}\n",
}


def test_a_part_that_the_model_has_comes_with_the_code_that_is_to_get_it(repo):
    server = open_workspace(repo.write(SERVER).root)
    for prompt in (
        "add a description field to clients like the one applications have",
        "add a description to clients, same as on applications",
        "add a description for clients like applications already have",
    ):
        listing, _, code = answer(server, prompt).partition("\n\n")
        assert (
            listing
            == "Where `applications` has `description`:\nCode:\n  model/application.go\n    5\tDescription string"
        )
        assert "type Client struct" in code
    text = answer(server, "add pagination to clients just like applications")
    assert text.startswith(
        "Where `applications` has `pagination`:\nCode:\n  api/application.go\n    5\treturn withPaging"
    )
    assert "func ListClients" in text
    others = {
        "add a colour to clients like applications have": None,
        "add an endpoint for clients like applications": "What makes up `applications`:",
        "add Webhook to the models like applications": "What makes up `applications`:",
    }
    assert titles(server, others) == others
