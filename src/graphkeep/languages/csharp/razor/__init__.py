"""Razor. A component is a partial class named for its file, and in any Razor file the markup is top-of-file code.

The file itself is the definition with the empty name, so rendering it is a call of the file.
"""

# The spaces in which these files and C#'s find each other.
CODE_BEHIND = "razor code-behind"  # the other part of a component's class, by the component's path
IMPORTS = "razor imports"  # the files `_Imports.razor` and `_ViewImports.cshtml`, by path
OPENED = "razor opened"  # the types and aliases that those open, by the same path
VIEWS = "razor view"  # by the keys in `view_names.py`
VIEW_COMPONENTS = "razor view component"  # their `Invoke` methods, by name in lower case

COMPONENT_SUFFIX = ".razor"
COMPONENT_IMPORTS, VIEW_IMPORTS = "_Imports.razor", "_ViewImports.cshtml"
# Only a component has these members: its class, and what its tag calls, which is its file if it has one.
COMPONENT, MARKUP = "<component>", "<markup>"


def imports_name(path: str) -> str:
    """The name of the files in its folder and those above, whose directives hold for this one."""
    return COMPONENT_IMPORTS if path.endswith(COMPONENT_SUFFIX) else VIEW_IMPORTS
