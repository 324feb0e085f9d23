"""The tracer and the scorer of benchmarks/oracles, on a project whose figures can be worked out by hand."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ORACLES = Path(__file__).parents[1] / "benchmarks" / "oracles"
PROJECT = {
    "shop.py": """
        def rate(): return 2
        def total(is_taxed): return rate() if is_taxed else 0
    """,
    "test_shop.py": """
        from shop import total
        def test_taxed(): assert total(True)
        def test_free(): assert not total(False)
        def test_other(): ...
    """,
}


def test_a_listed_test_that_never_ran_the_function_costs_precision(repo, tmp_path):
    def run(script, *arguments):
        command = [sys.executable, ORACLES / script, *arguments]
        return subprocess.run(command, env=repo.env, capture_output=True, text=True)

    oracle, root = tmp_path / "oracle.tsv.gz", repo.write(PROJECT).root
    assert "tests=3" in run("python_trace.py", root, oracle, "-m", "pytest", "-q").stdout
    scored = run("score_traced.py", oracle, root, "--least", "test_recall=1", "test_precision=0.8")
    assert {"linked=1.000", "test_recall=1.000", "test_precision=0.750"} <= set(scored.stdout.split())
    assert (scored.returncode, scored.stderr) == (1, "test_precision must be at least 0.8.\n")
