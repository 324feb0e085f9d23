"""The map, cards, pictures and the offline page stay about code, and the JSON export has everything."""

import gzip
import json
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from rendered_app import RENDERED
from served import served

pytestmark = pytest.mark.slow


def test_fields_take_no_place_in_the_map_and_a_component_has_a_name(repo):
    fields = [f"field_{number}" for number in range(200)]
    reads = ", ".join(f"row.{name}" for name in fields)
    uses = '<template><Chip /></template>\n<script setup>\nimport Chip from "./Chip.vue";\n</script>\n'
    repo.write(
        {"row.py": "class Row:\n" + "".join(f"    {name}: int\n" for name in fields) + "def load() -> Row: ...\n"}
    )
    repo.write({f"use{n}.py": f"from row import load\nrow = load()\nprint({reads})\n" for n in range(3)})
    repo.write({"Chip.vue": "<template><b /></template>", "One.vue": uses, "Two.vue": uses})
    repo.write({f"resources/views/{name}.blade.php": "@include('footer')" for name in ("a", "b", "c", "footer")})
    text = repo.out("map", "--budget", "500")
    assert "load  row.py:202 (3 files)\n  Chip  Chip.vue:1 (2 files)" in text and "field_" not in text
    assert "footer" not in text


def test_cards_leave_fields_out_and_the_export_lists_them_with_documents(repo):
    repo.write(RENDERED).run("export", "--format", "cards")
    cards = repo.read(".graphkeep/cards/models.py.md") + repo.read(".graphkeep/cards/views.py.md")
    assert "## `Invoice.discount`" in cards and "net_amount" not in cards
    exported = repo.json("export")
    kinds = {symbol["id"]: symbol["kind"] for symbol in exported["symbols"]}
    assert kinds["models.py::Invoice.net_amount"] == "field" and kinds["config/report.yml::report.sort_by"] == "key"
    assert "hunter2" not in json.dumps(exported)
    drawn = ElementTree.fromstring(repo.out("export", "--format", "graphml"))
    assert {node.get("id") for node in drawn.iterfind(".//{*}node")} == kinds.keys()


def test_a_picture_has_fields_and_documents_only_where_there_is_nothing_else(repo):
    def drawn(scope):
        picture = site.ask("picture", scope=scope)
        return [part["name"] for part in picture["parts"]], [tuple(link.values()) for link in picture["links"]]

    with served(repo.write(RENDERED)) as site:
        links = [("export.py", "views.py", 2), ("views.py", "models.py", 2)]
        assert drawn("") == (["export.py", "models.py", "views.py"], links)
        assert drawn("models.py::Invoice") == (["discount"], [])
        assert drawn("models.py::Address") == (["street"], [])
        assert drawn("config/") == (["report.yml"], [])
        assert drawn("config/report.yml") == (["report"], [])


def test_the_offline_page_holds_no_text_of_a_document(repo):
    page = repo.write(RENDERED).out("export", "--format", "html", "--source")
    recorded = json.loads(re.search(r'id="recorded">(.*?)</script>', page)[1])
    text = " ".join(gzip.decompress(b64decode(packed)).decode() for packed in recorded.values())
    assert "models.py::Invoice.net_amount" in text
    assert not [word for word in ("report.yml", "sort_by", "endif") if word in text]
