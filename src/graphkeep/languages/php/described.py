"""The libraries' classes that the prelude describes."""

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN

MODEL, QUERY, FACTORY = "Model", "EloquentQuery", "EloquentFactory"
COLLECTION, REPOSITORY = "Collection", "DoctrineRepository"
QUERIED = "$queried__"  # the member of a query that is its model

_ELOQUENT = "Illuminate.Database.Eloquent."
_RELATIONS = "BelongsTo BelongsToMany HasMany HasManyThrough HasOne HasOneThrough MorphMany MorphOne MorphToMany"

BASES = {
    **dict.fromkeys([_ELOQUENT + name for name in ("Model", "Relations.Pivot", "Relations.MorphPivot")], MODEL),
    "Illuminate.Foundation.Auth.User": MODEL,
    _ELOQUENT + "Factories.Factory": FACTORY,
    "Doctrine.ORM.EntityRepository": REPOSITORY,
    "Doctrine.Bundle.DoctrineBundle.Repository.ServiceEntityRepository": REPOSITORY,
}
# As types, these say nothing of the project without an argument.
CONTAINERS = {
    **dict.fromkeys([f"{_ELOQUENT}Relations.{name}" for name in _RELATIONS.split()], QUERY),
    _ELOQUENT + "Builder": QUERY,
    _ELOQUENT + "Factories.Factory": FACTORY,
    _ELOQUENT + "Collection": COLLECTION,
    "Illuminate.Support.Collection": COLLECTION,
    "Illuminate.Pagination.LengthAwarePaginator": COLLECTION,
    "Illuminate.Contracts.Pagination.LengthAwarePaginator": COLLECTION,
    "Doctrine.Common.Collections.Collection": COLLECTION,
    "Doctrine.Common.Collections.ArrayCollection": COLLECTION,
    "Doctrine.ORM.EntityRepository": REPOSITORY,
}


def in_prelude(b: Builder) -> bool:
    """A project may have a file of that name too."""
    return b.path == "prelude.php" and b"class EloquentQuery extends Querying" in b.source


def container_of(b: Builder, full_name: str, arguments: tuple[int, ...]) -> int:
    """A collection's first argument is its key, and a relation's second is the model that declares it."""
    described = full_name if in_prelude(b) else CONTAINERS.get(full_name)
    if described is None:
        return UNKNOWN
    return b.builtin(described, arguments[-1 if described == COLLECTION else 0])


def export_prelude(b: Builder) -> None:
    """Its classes are reached by `Builder.builtin`."""
    b.facts.exports = {name: b.add(f.Defined(name)) for name in b.facts.published}
    members = b.facts.definitions[COLLECTION].members
    members[f.ELEMENT] = members[f.ITEM] = b.add(f.TypeParameter("T"))
