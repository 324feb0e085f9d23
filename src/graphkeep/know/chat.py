"""Whether a prompt is about the code at all. For talk about the conversation, git or the day, code is pure cost."""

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
    today tomorrow yesterday day week time morning night late lunch meeting team monday tuesday wednesday thursday friday
    """.split()
)
# The share of a question's own words that one match must have.
MIN_COVERAGE = 0.34
ENOUGH_WORDS = 3


def is_about_code(question: Question, ranking: Ranking) -> bool:
    if ranking.names_code or not ranking.matches:
        return ranking.names_code
    own = [word for word in question.words if word not in CONVERSATION and (word.isascii() or word in ranking.words)]
    if len(own) <= len(question.words.keys() & CONVERSATION):
        return False
    hits = [key for word in own for key in ranking.found_by.get(word, ())]
    most = max(map(hits.count, set(hits)), default=0)
    return most >= ENOUGH_WORDS or most == len(own) or (most >= 2 and most / len(own) >= MIN_COVERAGE)
