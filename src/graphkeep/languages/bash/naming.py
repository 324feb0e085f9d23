"""A shell script runs other languages' code by name."""

from graphkeep.languages.naming import Naming

NAMING = Naming(sign_suffixes="sh bash")
