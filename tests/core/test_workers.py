"""A worker and its owner, when one of them gives up."""

from graphkeep.core.processes.workers import Worker


def test_a_worker_whose_owner_has_stopped_listening_says_nothing(shop):
    with Worker("graphkeep.web.server", shop.root, 0, environment=shop.env) as server:
        server.process.stdout.close()
        assert server.wait().stderr == b""
