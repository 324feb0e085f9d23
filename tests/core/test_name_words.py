"""Names are compared without their number."""

from graphkeep.core.name_words import singular

NOUNS = """Story:stories Address:addresses Status:statuses Case:cases Cookie:cookies Shelf:shelves Archive:archives
Batch:batches Cache:caches Box:boxes Hero:heroes Key:keys Survey:surveys
Page:pages Plan:plans Plane:planes OrderItem:order_items"""


def test_a_noun_and_its_plural_are_one_and_no_other():
    stems = [set(map(singular, pair.split(":"))) for pair in NOUNS.split()]
    assert [forms for forms in stems if len(forms) > 1] == []
    assert len(set().union(*stems)) == len(stems)
