import doctest
from pathlib import Path

import paraph

MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_everything_public_has_help():
    modules = (paraph, paraph.metrics, paraph.pen, paraph.scan, paraph.synth)
    items = [item for module in modules for name in module.__all__ if callable(item := getattr(module, name))]
    assert [item for item in items if not item.__doc__] == []
