"""The files that may use Go code, and how its packages are named."""

from graphkeep.languages.naming import Naming

NAMING = Naming(code_suffixes="go", library_separators=("/",))
