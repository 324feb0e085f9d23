"""What Java, Kotlin and Scala have in common: the platform's types, and the layout of a build."""

import re

from graphkeep.languages.language import Layout

# The preludes describe some of their types.
DESCRIBED_LIBRARIES = (
    "org.springframework.data.",
    "org.springframework.context.",
    "org.springframework.beans.factory.",
    "jakarta.persistence.",
    "javax.persistence.",
    "com.google.inject.",
)
TOP_TYPES = frozenset({"Object", "Any", "AnyRef"})
ROOT_MEMBERS = frozenset("equals hashCode toString getClass clone wait notify notifyAll".split())
SCALAR_TYPES = {
    **dict.fromkeys("byte short int long float double Byte Short Int Integer Long Float Double".split(), "number"),
    **dict.fromkeys(("char", "Char", "Character"), "character"),
    **dict.fromkeys(("boolean", "Boolean"), "truth"),
    "String": "text",
}
SOURCE_SET = re.compile(r"((?:.*/)?src/\w+)/(?:java|kotlin|scala)")

_COLLECTION = "add addAll clear contains isEmpty iterator remove size stream"
_FAILURE = "getCause getMessage printStackTrace"
_CONTEXT = "getString getSystemService startActivity"
# Classes that inner classes often extend, with the members whose names the code around them may well have too.
BASE_MEMBERS = {
    base: frozenset(members.split())
    for bases, members in {
        "Thread": "getId getName getState interrupt isAlive isInterrupted join run setName sleep start",
        "TimerTask CountDownTimer": "cancel",
        "AsyncTask FutureTask SwingWorker": "cancel get isCancelled",
        "AbstractCollection AbstractSet HashSet": _COLLECTION,
        "AbstractList ArrayList LinkedList": _COLLECTION + " get indexOf set",
        "AbstractMap HashMap LinkedHashMap TreeMap": "clear containsKey get isEmpty keySet put remove size values",
        "InputStream FilterInputStream Reader": "close mark read reset skip",
        "OutputStream FilterOutputStream Writer": "close flush write",
        "Throwable Exception RuntimeException IOException": _FAILURE,
        "ThreadLocal": "get remove set",
        "Handler": "post postDelayed sendMessage",
        "Activity AppCompatActivity ComponentActivity": _CONTEXT + " finish",
        "Dialog": "cancel dismiss hide show",
    }.items()
    for base in bases.split()
}


def library_has(library: str, member: str) -> bool:
    return member in BASE_MEMBERS.get(library, ())


def source_sets(layout: Layout) -> set[str]:
    """Maven, Gradle and sbt agree on where a module keeps them, as in `shop/src/main`."""
    return {found[1] for folder in layout.folders if (found := SOURCE_SET.match(folder))}
