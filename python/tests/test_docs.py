import doctest
from pathlib import Path

import pytest

import snakepath

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/{name}.md" for name in ["python", "bots", "player", "grading", "levels"])]
)
def test_the_examples_of_a_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert (failed, tried > 0) == (0, True)


def test_everything_public_has_a_docstring():
    assert doctest.testmod(snakepath) == (0, 2)
    for name in set(snakepath.__all__) - {"__version__", "results"}:
        thing = getattr(snakepath, name)
        members = [member for key, member in getattr(thing, "__dict__", {}).items() if not key.startswith("_")]
        assert all(part.__doc__ for part in [thing, *members]), name
