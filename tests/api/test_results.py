"""Each method's result is its command's JSON."""

import graphkeep
from graphkeep.render.data import as_json


def test_export_and_check(shop):
    repository = graphkeep.open(shop.root / "shop")
    assert as_json(repository.export()) + "\n" == shop.out("export")
    assert as_json(repository.check()) + "\n" == shop.out("check", "--format", "json")
