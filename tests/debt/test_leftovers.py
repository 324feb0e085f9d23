"""When an orphaned template or a scratch script is new debt."""

import pytest
from debt_helpers import Agent

import graphkeep

VIEWS = """
    from flask import render_template

    print(render_template("home.html"))
    print(render_template("cart.html"))
"""
SITE = {
    "app.py": VIEWS,
    "templates/home.html": '{% include "menu.html" %}',
    "templates/menu.html": "<nav></nav>",
    "templates/cart.html": "<p>Cart</p>",
    "templates/old_offer.html": "<p>Offer</p>",
    "templates/promos/spring.html": "<p>Spring</p>",
    "debug_old.py": "print('old')",
}


def added(repo):
    return {(finding.subject, finding.severity) for finding in graphkeep.open(repo.root).check(since="HEAD").findings}


@pytest.mark.slow
def test_a_template_is_new_debt_when_it_loses_its_last_use_or_comes_without_one(in_process):
    repo = in_process.write(SITE)
    repo.commit()
    repo.git("mv", "templates/old_offer.html", "templates/last_offer.html")
    # The first use of a template in a folder shows that the others there were unused all along.
    repo.write({"app.py": VIEWS.replace("cart", "promos/summer"), "templates/promos/summer.html": "<p>Summer</p>"})
    repo.write(
        {"templates/home.html": "<p>Home</p>", "templates/draft.html": "<p>Draft</p>", "check_db.py": "print(1)"}
    )
    paths = ("templates/cart.html", "templates/menu.html", "templates/draft.html", "check_db.py")
    assert added(repo) == {(path, "warn") for path in paths}


@pytest.mark.slow
def test_the_gate_holds_an_agent_to_its_scratch_script_until_the_readme_names_it(repo):
    repo.write(SITE).commit()
    agent = Agent(repo).begin()
    repo.write({"check_db.py": "print('rows')"})
    agent.wrote("check_db.py")
    reason = agent.stop()["reason"]
    assert "check_db.py" in reason
    assert "debug_old.py" not in reason
    repo.write({"README.md": "`python check_db.py` counts the rows."})
    agent.wrote("README.md")
    assert repo.out("gate", env={"CLAUDE_CODE_SESSION_ID": "one"}) == "No findings.\n"
