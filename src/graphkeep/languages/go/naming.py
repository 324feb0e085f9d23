"""The files that may use Go code, and how its packages are named."""

from graphkeep.languages.naming import Naming

NAMING = Naming(code_suffixes="go", embedding_suffixes="templ", sign_suffixes="gohtml", library_separators=("/",))
