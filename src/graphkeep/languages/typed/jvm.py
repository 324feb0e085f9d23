"""The types that Java, Kotlin and Scala hand to each other."""

TOP_TYPES = frozenset({"Object", "Any", "AnyRef"})
ROOT_MEMBERS = frozenset("equals hashCode toString getClass clone wait notify notifyAll".split())
SCALAR_TYPES = {
    **dict.fromkeys("byte short int long float double Byte Short Int Integer Long Float Double".split(), "number"),
    **dict.fromkeys(("char", "Char", "Character"), "character"),
    **dict.fromkeys(("boolean", "Boolean"), "truth"),
    "String": "text",
}
