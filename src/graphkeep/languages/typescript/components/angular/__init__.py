"""Angular's templates: markup whose expressions are TypeScript with pipes, and whose names are a component's members.

A template imports nothing. It finds the rest by the names that `frameworks/views/angular.py` shares in these spaces.
"""

TEMPLATES = "angular template"  # by path
COMPONENTS = "angular component"  # the instances that a template's names belong to, by the template's path
DIRECTIVES = "angular directive"  # classes, by the keys of their selectors
EXPORTED = "angular export"  # classes, by the name after the equals sign in `#menu="menu"`
PIPES = "angular pipe"  # their `transform` methods


def bound_name(name: str) -> str:
    """A directive has this member for the input or output that templates know by that name."""
    return f"<bound {name}>"


def own_space(space: str, path: str) -> str:
    """A test's stand-ins have the names of real components, and only its own templates mean them."""
    return f"{space} in {path}"
