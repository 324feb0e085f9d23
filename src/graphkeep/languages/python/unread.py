"""The names that the handlers of Python pass over."""

from graphkeep.languages.unread import Readers, label, no_symbol, visit, visit_whole

UNREAD: Readers = {
    r"(?:keyword_argument\.name|keyword_pattern\.) .*": label,
    r"attribute\.attribute .*": visit_whole,
    r"(?:dotted_name|aliased_import|\w*parameters?)\..*": no_symbol,
    r".* identifier": visit,
}
