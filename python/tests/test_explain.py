from pathlib import Path

import pytest

import paraph


def test_a_forgery_differs_more_and_the_verdict_is_that_of_verify(ada, template):
    genuine, forged = template.explain(ada.sign(0)), template.explain(ada.forge(1))
    assert forged.verdict == template.verify(ada.forge(1))
    assert genuine.differing_share < forged.differing_share
    assert template.explain(ada.sign(3)).reference == 2
    assert template.explain(ada.sign(0), thresholds=(99, 99)).verdict.decision == "reject"


def test_the_page_is_private_and_replaces_nothing_unasked(ada, template, write_csv):
    explanation, page = template.explain(write_csv("a&b.csv", ada.sign(0))), Path("page.html")
    explanation.save(page)
    assert page.read_text("utf-8") == explanation.to_html() and "<h1>a&amp;b.csv</h1>" in explanation.to_html()
    assert page.stat().st_mode & 0o077 == 0
    with pytest.raises(FileExistsError):
        explanation.save(page)
    explanation.save(page, overwrite=True)


def test_a_compact_template_has_nothing_to_show(ada, references):
    with pytest.raises(paraph.UnusableError, match="keeps no signatures"):
        paraph.enroll(references, "compact").explain(ada.sign(0))
