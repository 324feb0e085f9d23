"""The named elements of XML and HTML. Tags are read one by one, since a strict parser gives up at the first fault."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import word_set
from graphkeep.documents.readers.parts import MAX_DEPTH, MAX_LIST_ITEMS, Page, Part

Steps = tuple[str, ...]

TAG = re.compile(
    r"<(?:!--(?s:.*?)(?:-->|\Z)|!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)"
    r"""|(?P<closing>/?)(?P<tag>[A-Za-z_][\w:.-]*+)(?P<rest>(?>[^<>"']|"[^"<]*+"|'[^'<]*+'|["'])*+)>)"""
)
ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
RAW_TEXT = re.compile(r"(?is)(<(script|style)\b[^<>]*+>)(.*?)(?=</\2|\Z)")
VOID_TAGS = word_set("area base br col embed hr img input link meta source track wbr")
HEADING_TAGS = word_set("h1 h2 h3 h4 h5 h6")
MAX_TEXT_CHARS = 600

NAMING_ATTRIBUTES = (
    *("id", "name", "key", "Name", "Key", "x:Name", "x:Key", "android:id", "android:name"),
    *("Include", "Update", "Id"),
)
NAMING_CHILDREN = ("artifactId", "id", "name", "servlet-name", "filter-name", "param-name")
# In a project file, what these hold is named as if it stood outside.
GROUPS = word_set("PropertyGroup ItemGroup dict")
# Liquibase: for each element, the attribute that names what it declares.
DECLARATIONS = {
    "createTable": ("tableName", SymbolKind.TABLE),
    "renameTable": ("newTableName", SymbolKind.TABLE),
    "createView": ("viewName", SymbolKind.TABLE),
    "createIndex": ("indexName", SymbolKind.SCHEMA),
    "createSequence": ("sequenceName", SymbolKind.SCHEMA),
}
COLUMN_ATTRIBUTES = ("columnName", "oldColumnName", "newColumnName")
COLUMN_CHANGES = word_set("createTable addColumn dropColumn renameColumn modifyDataType")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    start: int
    inner_start: int
    inner_end: int
    end: int
    children: list["Element"] = field(default_factory=list)


def read(page: Page) -> list[Part]:
    if page.format is Format.HTML:
        text = RAW_TEXT.sub(lambda raw: raw[1] + " " * len(raw[3]), page.text)
        return list(_html(page, _elements(text, VOID_TAGS)))
    roots = _elements(page.text, frozenset())
    if page.path.endswith((".resx", ".resw")):
        # The rest is the same in every such file.
        for root in roots:
            root.children = [child for child in root.children if child.tag == "data"]
    return [
        part
        for root in roots
        for part in (_changes(page, root.children) if root.tag == "databaseChangeLog" else _xml(page, root, ()))
    ]


def _elements(text: str, void_tags: frozenset[str]) -> list[Element]:
    """One that is never closed ends with its last child."""
    stack = [Element("", {}, 0, 0, 0, 0)]
    for found in TAG.finditer(text):
        tag, start, end = found["tag"], found.start(), found.end()
        if tag and found["closing"]:
            depth = next((depth for depth in range(len(stack) - 1, 0, -1) if stack[depth].tag == tag), 0)
            if depth:
                stack[depth].inner_end, stack[depth].end = start, end
                _close(stack, depth)
        elif tag:
            attributes = {name: a or b or c for name, a, b, c in ATTRIBUTE.findall(found["rest"])}
            element = Element(tag, attributes, start, end, end, end)
            stack[-1].children.append(element)
            if not found["rest"].endswith("/") and tag.lower() not in void_tags and len(stack) < MAX_DEPTH:
                stack.append(element)
    _close(stack, 1)
    return stack[0].children


def _close(stack: list[Element], depth: int) -> None:
    while len(stack) > depth:
        element = stack.pop()
        if element.children:
            element.end = max(element.end, element.children[-1].end)


def _text(page: Page, element: Element) -> str:
    inner = page.text[element.inner_start : min(element.inner_end, element.inner_start + MAX_TEXT_CHARS)]
    return TAG.sub("", inner).strip()


def _html(page: Page, elements: list[Element]) -> Iterator[Part]:
    """A heading's section runs up to the next heading beside it that is no smaller."""
    ends: dict[int, int] = {}
    around: list[Element] = []
    for element in elements:
        if element.tag.lower() in HEADING_TAGS:
            around = [heading for heading in around if heading.tag[1] < element.tag[1]] + [element]
        ends.update((heading.start, element.end) for heading in around)
    for element in elements:
        name = element.attributes.get("id", "")
        if element.start in ends and not re.search(r"[{<]", title := _text(page, element)):
            yield page.part((title,), SymbolKind.SECTION, element.start, ends[element.start])
        if re.fullmatch(r"[\w:.-]+", name):
            yield page.part((name,), SymbolKind.SECTION, element.start, element.end)
        if element.tag != "svg":
            yield from _html(page, element.children)


def _xml(page: Page, parent: Element, steps: Steps, *, are_tags_keys: bool = True) -> Iterator[Part]:
    """An element is named by what identifies it, or else by its tag if that is the only one of its kind there."""
    counts = Counter(child.tag for child in parent.children)
    for index, element in enumerate(parent.children):
        if element.tag == "key" and parent.tag == "dict":
            value = parent.children[min(index + 1, len(parent.children) - 1)]
            own = (*steps, _text(page, element))
            yield page.part(own, SymbolKind.KEY, element.start, value.end)
            yield from _xml(page, value, own, are_tags_keys=False)
        elif parent.tag == "dict" or (counts[element.tag] > MAX_LIST_ITEMS and not _attribute_name(element)):
            continue
        elif name := _attribute_name(element) or _child_name(page, element, counts[element.tag], parent):
            yield page.part((*steps, name), SymbolKind.KEY, element.start, element.end)
            yield from _xml(page, element, (*steps, name), are_tags_keys=False)
        elif are_tags_keys and counts[element.tag] == 1 and element.tag not in GROUPS and _is_setting(page, element):
            yield page.part((*steps, element.tag), SymbolKind.KEY, element.start, element.end)
            yield from _xml(page, element, (*steps, element.tag))
        else:
            yield from _xml(page, element, steps, are_tags_keys=element.tag in ("PropertyGroup", "properties"))


def _attribute_name(element: Element) -> str:
    name = next(filter(None, map(element.attributes.get, NAMING_ATTRIBUTES)), "")
    return name.removeprefix("@+id/")


def _child_name(page: Page, element: Element, namesakes: int, parent: Element) -> str:
    """Of an item of a list, such as a `dependency` in `dependencies`."""
    if namesakes == 1 and not parent.tag.startswith(element.tag[:-1]):
        return ""
    children = {child.tag: child for child in element.children}
    return next((_text(page, children[tag]) for tag in NAMING_CHILDREN if tag in children), "")


def _is_setting(page: Page, element: Element) -> bool:
    """The tags of a screen's layout are its widgets."""
    is_layout = page.path.endswith("xaml") or "android:layout_width" in element.attributes
    return not is_layout and ":" not in element.tag


def _changes(page: Page, elements: list[Element]) -> Iterator[Part]:
    for element in elements:
        attributes, span = element.attributes, (element.start, element.end)
        if element.tag == "changeSet":
            yield page.part((attributes.get("id", ""),), SymbolKind.SECTION, *span)
            yield from _changes(page, element.children)
        if element.tag in DECLARATIONS:
            attribute, kind = DECLARATIONS[element.tag]
            yield page.part((attributes.get(attribute, ""),), kind, *span)
        if element.tag in COLUMN_CHANGES and (table := attributes.get("tableName")):
            for name in filter(None, map(attributes.get, COLUMN_ATTRIBUTES)):
                yield page.part((table, name), SymbolKind.COLUMN, *span)
            for column in element.children:
                yield page.part((table, column.attributes.get("name", "")), SymbolKind.COLUMN, column.start, column.end)
