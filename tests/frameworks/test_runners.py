"""What a test gets from its runner stays fresh, though the test names none of the files that it comes from."""

import pytest
from case_files import CASES, read_case

import graphkeep

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_workers")]

RUNNER_CASES = ("wiring-py-pytest-fixtures", "wiring-py-click", "wiring-set-up-methods", "wiring-go-cobra")


@pytest.mark.parametrize("case", [case for case in CASES if case.stem in RUNNER_CASES], ids=lambda case: case.stem)
def test_each_file_gives_its_edges_back_when_it_returns(in_process, case):
    _, files = read_case(case)
    repository = graphkeep.open(in_process.write(files).root)
    whole = repository.export().edges
    for name, content in files.items():
        (in_process.root / name).unlink()
        assert not [edge for edge in repository.export().edges if edge.target.startswith(f"{name}::")]
        in_process.write({name: content})
        assert repository.export().edges == whole, name


def test_a_nearer_conftest_takes_a_fixture_over(in_process):
    fixture = "import pytest\n@pytest.fixture\ndef basket(): ...\n"
    in_process.write({"conftest.py": fixture, "tests/test_basket.py": "def test_total(basket): ...\n"})
    repository = graphkeep.open(in_process.root)
    assert [edge.target for edge in repository.export().edges] == ["conftest.py::basket"]
    in_process.write({"tests/conftest.py": fixture})
    assert [edge.target for edge in repository.export().edges] == ["tests/conftest.py::basket"]
