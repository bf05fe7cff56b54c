"""Derived motion and the motion matcher's stages."""

import pytest

import paraph
from paraph import motion, synth


def derived(signer, attempt):
    return synth.derive_motion(synth.Signer(signer).sign(attempt), attempt)


def test_derived_motion_is_verified():
    template = paraph.enroll([derived(1, attempt) for attempt in range(1, 6)])
    assert [template.verify(derived(signer, 0)).decision for signer in (1, 2)] == ["accept", "reject"]


def test_the_stages_give_evidence():
    reference, own, other = (motion.describe(derived(*which)) for which in ((1, 1), (1, 2), (2, 1)))
    near = motion.distance(reference, own)
    assert near == motion.distance(own, reference) < motion.distance(reference, other)
    assert len(motion.Habits([reference], []).evidence(own, [near])) == len(motion.EVIDENCE)


def test_a_pen_sample_has_no_motion_to_describe():
    with pytest.raises(paraph.UnusableError, match="pen sample"):
        motion.describe(synth.Signer(1).sign(0))
