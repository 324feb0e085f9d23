"""The names that the handlers of Python pass over."""

from graphkeep.languages.fields import read_label, read_quoted_label
from graphkeep.languages.unread import Readers, no_symbol, visit, visit_whole

UNREAD: Readers = {
    r"(?:keyword_argument\.name|keyword_pattern\.) .*": read_label,
    r".* string_content": read_quoted_label,
    r"attribute\.attribute .*": visit_whole,
    r"(?:dotted_name|aliased_import|\w*parameters?)\..*": no_symbol,
    r".* identifier": visit,
}
