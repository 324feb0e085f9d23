"""tRPC: a client's path leads to the procedure of the router whose type the client has."""

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.script import carry_through
from graphkeep.languages import facts as f
from graphkeep.languages.typescript.library_calls.trpc import PROCEDURE

RUNNING = frozenset(
    """
    query mutate subscribe useQuery useMutation useSubscription useInfiniteQuery useSuspenseQuery usePrefetchQuery
    useSuspenseInfiniteQuery queryOptions mutationOptions infiniteQueryOptions subscriptionOptions fetch fetchInfinite
    prefetch prefetchInfinite ensureData refetch invalidate
    """.split()
)
# These only touch what the client has cached.
NAMING = frozenset("getData setData getInfiniteData setInfiniteData cancel reset queryKey queryFilter".split())


def read(file: TracedFile) -> None:
    carry_through(file, "tRPC", RUNNING, PROCEDURE)
    carry_through(file, "tRPC", NAMING, PROCEDURE, f.INJECTS)
