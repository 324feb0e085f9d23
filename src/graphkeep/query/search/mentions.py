"""The code that a question points at outright: by a name, a path, a request, a stack frame or the text of an error."""

import math
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import Route, Symbol
from graphkeep.core.words import searchable
from graphkeep.query.genres import Genre, by_text, genre_of
from graphkeep.query.routes import requested_routes
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.traces import Frame
from graphkeep.store.graph import File, Graph
from graphkeep.store.schema import FILE_SHIFT

MAX_NAMES = 60
NAMED_SYMBOL_BONUS = 0.5
NAMED_FILE_BONUS = 0.5
FRAME_BONUS = 1.0
# With frames on this share of its lines, a prompt says little else, and its words are those of the frames.
TRACE_SHARE = 0.25
LONE_FRAME_BONUS = 6.0
# Each frame further out counts this much of the one inside it.
FRAME_DECAY = 0.7
MESSAGE_BONUS = 1.0
# A key is one line of text, and must still pass the code that has the same words.
LABEL_BONUS = 3.0
# A message is looked for in runs of this many words, since the values in it are not in the code.
RUN_WORDS = 3
# A run that more symbols have is a turn of phrase, not a message.
MAX_RUN_HOLDERS = 12
# Locales that lack a translation repeat the message.
MAX_TEXT_HOLDERS = 200
SURE_RUNS = 3
SURE_SHARE = 0.5
MAX_MODULE_DEPTH = 20
DATA_KINDS = PART_KINDS | {SymbolKind.FIELD}
MAX_DATA_NAMESAKES = 6
# A name of several words. `iPhone` and `GitHub` are one.
COMPOUND = re.compile(r"[^\W_]_+[^\W_]|^[a-z]{2,}[A-Z][a-z]")
# Where runtimes keep their own code, and the libraries that are installed.
LIBRARY_FOLDER = ".*(?:{})/".format("|".join(e.installed.in_traces for e in languages.TABLE if e.installed.in_traces))
SOURCE_FOLDERS = ("src", "lib", "packages")


class Mentions(NamedTuple):
    symbols: dict[int, float]  # a bonus, by key
    files: dict[int, float]
    trace: list[tuple[Symbol, int]]  # the frames in this repository, innermost first, each with its line or 0
    is_sure: bool  # the question spells out some of this repository's code
    routes: list[Route]  # those that its requests would reach

    @property
    def homes(self) -> set[int]:
        """The keys of the files with anything that is pointed at."""
        return {*self.files, *(key >> FILE_SHIFT for key in self.symbols)}


def mentions(graph: Graph, question: ParsedQuestion) -> Mentions:
    named, files = _named_symbols(graph, question), _named_files(graph, question)
    files |= _file_bonuses([files_named(graph, path) for path in question.other_paths[:MAX_NAMES]])
    quoted, labelled = _quoted_symbols(graph, question), _labelled_keys(graph, question)
    bonus: dict[int, float] = defaultdict(float, named | dict.fromkeys(labelled, LABEL_BONUS))
    for key, share in quoted.items():
        bonus[key] += MESSAGE_BONUS * share
    trace: dict[int, tuple[Symbol, int]] = {}
    is_all_trace = len(question.frames) >= TRACE_SHARE * (question.text.count("\n") + 1)
    for frame in question.frames:
        for key, symbol, line in symbol_at(graph, frame):
            if key not in trace:
                bonus[key] += (LONE_FRAME_BONUS if is_all_trace else FRAME_BONUS) * FRAME_DECAY ** len(trace)
                trace[key] = symbol, line
    routes = requested_routes(graph.routes(), question.requests) if question.requests else []
    is_sure = bool(named or labelled or files or trace or routes) or 1 in quoted.values()
    for path, weight in question.topic.items():
        if file := graph.file_at(path):
            files[file.key] = max(files.get(file.key, 0), NAMED_FILE_BONUS * weight)
    return Mentions(bonus, files, list(trace.values()), is_sure, routes)


def files_named(graph: Graph, path: str) -> list[File]:
    """A path counts by its longest ending that is in the repository, since traces come from other machines."""
    path = path.rpartition("./")[2] if path.startswith(("./", "../")) else path
    *_, folder, name = f"/{path}".split("/")
    with_stem = _with_stem(graph, name.rpartition(".")[0])
    namesakes = [file for file in with_stem if f"/{file.path}".endswith(f"/{name}")]
    if namesakes and (library := re.match(LIBRARY_FOLDER, f"/{path}")):
        namesakes = [file for file in namesakes if _is_installed_as(graph, file, path[library.end() - 1 :])]
    return _with_longest_ending(namesakes, path) or [f for f in namesakes if f.path.endswith(f"{folder}/{name}")]


def _with_stem(graph: Graph, stem: str) -> list[File]:
    keys = graph.structure.keys_by_stem.get(stem)
    return list(graph.files_among(keys).values()) if keys else []


def _with_longest_ending(files: list[File], path: str) -> list[File]:
    fitting = [f for f in files if f"/{path}".endswith(f"/{f.path}") or f"/{f.path}".endswith(f"/{path}")]
    longest = max((len(file.path) for file in fitting if len(file.path) <= len(path)), default=0)
    return [file for file in fitting if len(file.path) >= longest]


def _is_installed_as(graph: Graph, file: File, installed: str) -> bool:
    """A library's `utils.py` is ours only if this repository is that library."""
    above, is_inside, _ = f"/{file.path}".rpartition(f"/{installed}")
    if is_inside and above.rpartition("/")[2] in ("", *SOURCE_FOLDERS):
        return True
    return any(graph.root.name == folder.partition("@")[0] for folder in installed.split("/")[:-1])


def _named_symbols(graph: Graph, question: ParsedQuestion) -> dict[int, float]:
    """A name that many symbols share says less about each of them."""
    bonus: dict[int, float] = {}
    for dotted in question.names[:MAX_NAMES]:
        code = [(key, full) for key, full, kind in namesakes_of(graph, dotted) if kind not in DATA_KINDS]
        owned = [key for key, full in code if "." in full and f".{dotted}".endswith(f".{full}")]
        meant = [(owned or [key for key, _ in code], bool(owned))]
        if dotted in question.exact and ("." in dotted or COMPOUND.search(dotted)):
            meant.append((data_named(graph, dotted), "." in dotted))
        for keys, is_owned in meant:
            for key in keys:
                bonus[key] = max(bonus.get(key, 0), NAMED_SYMBOL_BONUS * (2 if is_owned else 1) / math.sqrt(len(keys)))
    return bonus


def namesakes_of(graph: Graph, dotted: str) -> list[tuple[int, str, SymbolKind]]:
    """The key, qualified name and kind of each symbol that ends in the same word."""
    name = dotted.rpartition(".")[2]
    return [row for row in graph.structure.keys_named(name) if row[1].rpartition(".")[2] == name]


def data_named(graph: Graph, dotted: str) -> list[int]:
    """The keys of the few fields or parts that a name spells. The last word of `request.user` spells none."""
    whole = graph.structure.keys_named(dotted) if "." in dotted else []
    fitting = {
        key
        for key, full, kind in namesakes_of(graph, dotted) + whole
        if kind in DATA_KINDS and kind is not SymbolKind.SECTION and f".{full}".endswith(f".{dotted}")
    }
    return sorted(fitting) if len(fitting) <= MAX_DATA_NAMESAKES else []


def _named_files(graph: Graph, question: ParsedQuestion) -> dict[int, float]:
    modules = [_modules_named(graph, name) for name in question.names[:MAX_NAMES] if "." in name]
    return _file_bonuses([files_named(graph, path) for path in question.paths] + modules)


def _file_bonuses(meanings: list[list[File]]) -> dict[int, float]:
    """From the files that each name may mean."""
    bonus: dict[int, float] = {}
    for fitting in map(by_text, meanings):
        bonus |= {file.key: NAMED_FILE_BONUS / len(fitting) for file in fitting if not file.skipped}
    return {key: value / math.sqrt(len(bonus)) for key, value in bonus.items()}


def _modules_named(graph: Graph, dotted: str) -> list[File]:
    """The file of a name such as `shop.cart` or `shop.cart.Cart`."""
    parts = dotted.split(".")[:MAX_MODULE_DEPTH]
    for size in range(len(parts), 1, -1):
        ending = "/" + "/".join(parts[:size])
        files = [file for file in _with_stem(graph, parts[size - 1]) if file.language]
        if fitting := [file for file in files if f"/{file.path}".rpartition(".")[0].endswith(ending)]:
            return fitting
    return []


def _quoted_symbols(graph: Graph, question: ParsedQuestion) -> dict[int, float]:
    """How surely each symbol holds one of the messages, up to 1."""
    shares: dict[int, float] = {}
    for words in question.messages:
        runs = [words[start : start + RUN_WORDS] for start in range(len(words) - RUN_WORDS + 1)]
        found: Counter[int] = Counter()
        in_text: Counter[int] = Counter()
        for run in runs:
            # An identifier gives its whole name and then its parts, which is no phrase.
            if not any(one != other and other in one for one in run for other in run):
                holders = graph.words.code.keys_with_run(run, MAX_RUN_HOLDERS + 1)
                in_code = [key for key in holders if key >> FILE_SHIFT in graph.code_files]
                found.update(in_code if len(holders) <= MAX_RUN_HOLDERS else ())
                holders = graph.words.text.keys_with_run(run, MAX_TEXT_HOLDERS + 1)
                in_text.update(holders if len(holders) <= MAX_TEXT_HOLDERS else ())
        for key, number in (found + _messages_among(graph, in_text)).items():
            shares[key] = max(shares.get(key, 0), min(number / max(SURE_RUNS, SURE_SHARE * len(runs)), 1))
    return shares


def _labelled_keys(graph: Graph, question: ParsedQuestion) -> list[int]:
    """The keys of translations whose whole text is quoted, which may be too short for a message."""
    found = []
    for label in question.labels:
        words = searchable(label).split()
        holders = graph.words.text.keys_with_run(words, MAX_TEXT_HOLDERS) if " " in label and words else []
        is_value = re.compile(rf"""(?i)(?:["'>]|[:=] ?){re.escape(label)}(?:["'<]|$)""").search
        keys = {key: symbol.path for key, symbol in graph.symbols_by_key(holders).items() if is_value(symbol.signature)}
        files = graph.files_among(key >> FILE_SHIFT for key in keys).values() if keys else ()
        homes = {file.path for file in by_text(file for file in files if genre_of(graph, file) is Genre.TRANSLATION)}
        found += [key for key, path in keys.items() if path in homes]
    return found


def _messages_among(graph: Graph, runs: Counter[int]) -> Counter[int]:
    """Those in translations and configuration that have the most runs. Prose only happens to have a sentence."""
    most = max(runs.values(), default=0)
    best = [key for key, number in runs.items() if number == most >= SURE_RUNS]
    files = graph.files_among(key >> FILE_SHIFT for key in best).values() if best else ()
    holding = (file for file in files if genre_of(graph, file) in (Genre.TRANSLATION, Genre.STRUCTURED))
    homes = {file.key for file in by_text(holding)}
    return Counter({key: most for key in best if key >> FILE_SHIFT in homes and len(homes) <= MAX_RUN_HOLDERS})


def symbol_at(graph: Graph, frame: Frame) -> list[tuple[int, Symbol, int]]:
    """The trace may be of another version, so a function's name outweighs the line."""
    found = []
    for file in files_named(graph, frame.path):
        symbols = enumerate(graph.symbols_in(file.path), file.key << FILE_SHIFT)
        keyed = [(key, symbol) for key, symbol in symbols if symbol.kind is not SymbolKind.FIELD]
        around = [(key, s, frame.line) for key, s in keyed if s.first_line <= frame.line <= s.end_line]
        named = [(key, s, 0) for key, s in keyed[1:] if s.name in frame.names and s.kind != SymbolKind.VARIABLE]
        agreeing = [place for place in around[1:] if place[1].name in frame.names]
        nearest = sorted(named, key=lambda place: abs(place[1].line - frame.line))
        found.append((bool(agreeing), bool(named), around[-1:] if agreeing else nearest[:1] or around[-1:]))
    best = max((evidence[:2] for evidence in found), default=None)
    places = [place for *evidence, place in found if tuple(evidence) == best]
    return places[0] if len(places) == 1 else []
