import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import paraph


@pytest.fixture
def best(ada, template):
    return sorted(map(ada.sign, range(10, 40)), key=lambda sample: -template.verify(sample).score)[:4]


def test_a_clear_sample_joins_and_can_be_forgotten(ada, template, best):
    enrolled, verdict = template.to_bytes(), template.verify(best[0])
    assert template.adapt(best[0]).to_dict() == verdict.to_dict() | {"adapted": True}
    forged = template.adapt(ada.forge(1), thresholds=(-1e3, -1e3))
    assert (forged.decision, forged.adapted, forged.hindrance) == ("accept", False, "low_score")
    assert pickle.loads(pickle.dumps(template)).verify(best[0]).copy_of == 5
    template.forget_adapted()
    assert (template.adapted_count, template.to_bytes()) == (0, enrolled)


def test_threads_lose_no_update_in_memory_or_on_disk(template, best):
    template.save("ada.paraph")
    with ThreadPoolExecutor(4) as pool:
        assert all(answer.adapted for answer in pool.map(template.adapt, best))
        assert all(pool.map(lambda sample: paraph.Template.adapt_saved("ada.paraph", sample).adapted, best))
    assert template.adapted_count == paraph.Template.load("ada.paraph").adapted_count == 4


def test_other_methods_do_not_adapt(ada, references, manifest):
    with pytest.raises(paraph.SettingError, match="do not adapt"):
        paraph.enroll(references, "compact").adapt(ada.sign(0))
    with pytest.raises(paraph.SettingError, match="do not adapt"):
        paraph.evaluate(manifest, "compact", adapt=True)


def test_evaluate_reports_what_joined(manifest):
    found = paraph.evaluate(manifest, rounds=1, adapt=True)["adaptation"]
    assert found["genuine"]["offered"] == 6 and found["genuine"]["adapted"] > 0
    assert "adaptation" not in paraph.evaluate(manifest, rounds=1)
