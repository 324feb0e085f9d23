"""Whether a prompt is about the code at all. For talk about the conversation, git or the day, code is pure cost."""

import re
from collections import Counter

from graphkeep.know.question import Question
from graphkeep.know.rank import Ranking

# Words of talking to an assistant. Any large repository has all of them somewhere, so finding them proves nothing.
CONVERSATION = frozenset(
    """
    thanks thank please sorry hello hi hey bye ok okay yes yeah yep nope sure good great nice fine perfect cool wrong
    go going ahead continue proceed stop wait keep try again undo redo done finish finished let lets look looks looking
    give tell say said saying mean meant ask think want need like make made use get fix work works help explain
    summarize summary answer option options first second third last previous way thing things something everything
    long short shorter longer much many still now right far left really actually instead one two three
    commit commits push pull rebase merge squash branch main master git pr review reviewer release
    run rerun test tests chat conversation context history
    today tomorrow yesterday day week time morning night late lunch meeting team
    monday tuesday wednesday thursday friday
    """.split()
)
PERSONAL = re.compile(r"\b(?:you|your|my|me|let's|that's)\b")
ASKS_ABOUT_CODE = re.compile(r"\b(?:how|where|why|what|when|which)\b|\?", re.IGNORECASE)
# One match must have this many of the prompt's own words, or most of them, or for a question a fair share.
ENOUGH_WORDS = 3
MOST_WORDS = 0.6
MIN_COVERAGE = 0.25


def is_about_code(question: Question, ranking: Ranking) -> bool:
    if ranking.names_code or not ranking.matches:
        return ranking.names_code
    own = [word for word in question.words if word not in CONVERSATION]
    # In another script, the words in Latin letters are the ones that code can share.
    own = [word for word in own if word.isascii() or ranking.found_by.get(word)] if any(map(str.isascii, own)) else own
    hits = Counter(key for word in own for key in ranking.found_by.get(word, ()))
    most = max(hits.values(), default=0)
    talk = len(question.words.keys() & CONVERSATION) + len(set(PERSONAL.findall(question.text.lower())))
    if most >= ENOUGH_WORDS:
        return 2 * most > talk or len(own) > talk
    needed = len(own) * (MIN_COVERAGE if most > 1 and ASKS_ABOUT_CODE.search(question.text) else MOST_WORDS)
    return len(own) > talk and most >= needed
