"""The rules for names in Java."""

from graphkeep.languages.spelling import OBJECTS, Spelling

THROWABLE = """addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace getSuppressed
    initCause printStackTrace setStackTrace"""

SPELLING = Spelling(
    f"""{OBJECTS} _ abstract assert boolean byte char const double enum extends final float goto implements import
    instanceof int interface long native package private protected public short static strictfp super synchronized
    throws transient void volatile""",
    word=r"(?!\d)[\w$]+",
    fixed="main|readObject|writeObject|readResolve|writeReplace",
    small_bases={
        **dict.fromkeys(("Serializable", "Cloneable", "RandomAccess"), ""),
        **dict.fromkeys(("Closeable", "AutoCloseable"), "close"),
        **dict.fromkeys(("Throwable", "Exception", "RuntimeException", "IllegalArgumentException"), THROWABLE),
        "Comparable": "compareTo",
        "Runnable": "run",
        "Supplier": "get",
    },
    names_files=True,
    accessors=("get{Name}", "is{Name}", "set{Name}", "with{Name}"),
)
