"""Valid input made odd at random."""

MARKS = [
    *"{}[],:\"'#&*!|>-?%@`\\=$();<~ \t\r\n\0\x1b\x85\xa0\u2028\ufeffé",
    *("\r\n", "//", "/*", "*/", '"""', "'''", "null", "NaN", "1e999", "9" * 5000, "[" * 3000, "\\u", '"\\ud800"'),
    *("&a ", "*a", "<<: ", "? ", "---\n", "...\n", "!!set ", "!!int ", "!!bool ", "!!timestamp ", "!!null "),
    *(": []", ": {}", "2001-13-45", "<<E\n", "$(", "${", "~nobody/", "[z-a]"),
]
ODD_VALUES = [
    *(None, True, 0, -1, 1.5, float("nan"), 10**30, [], [[]], [None], ["", "\0"], {}, {"": {}}),
    *("", " ", ".", "\0", "a\0b", "\ud800", "\udcff", "\x1b[2J", "-h", "'\"(*", "x" * 5000, "a/" * 3000, "[" * 3000),
]


def mangled_text(chance, text):
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        at, lines = chance.randint(0, len(text)), text.splitlines(keepends=True) or [""]
        line, other = chance.randrange(len(lines)), chance.choice(lines)
        edge = chance.choice([0, *(index + 1 for index, letter in enumerate(text) if letter in " \n")])
        text = chance.choice(
            [
                text[:at] + chance.choice(MARKS) + text[at:],
                text[:edge] + chance.choice(MARKS) + text[edge:],
                text[:at] + text[at + chance.randint(1, 8) :],
                "".join([*lines[:line], *lines[line + 1 :]]),
                "".join([*lines[:line], other, *lines[line:]]),
                "".join(
                    [*lines[:line], lines[line].partition(":")[0], ":", other.partition(":")[2], *lines[line + 1 :]]
                ),
            ]
        )
    return text


def mangled_value(chance, value):
    """One part of a JSON value is replaced or left out. No string is cut, since part of a path is another folder."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    changed = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.2:
        del changed[key]
    else:
        changed[key] = mangled_value(chance, value[key])
    return changed
