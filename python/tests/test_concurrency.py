import _thread
import multiprocessing
import os
import sys
import threading

import numpy as np
import pytest

import paraph

SERIES = np.random.default_rng(0).normal(size=(8, 50))


def use_every_pool(manifest):
    signer = paraph.synth.Signer(1)
    gallery = paraph.Gallery({name: paraph.enroll(map(signer.sign, range(1, 21))) for name in "ab"})
    return gallery.identify(signer.sign(0)), paraph.dtw_matrix(SERIES).tolist(), paraph.evaluate(manifest, rounds=1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_does_not_wait_for_its_parents_threads(manifest):
    expected = use_every_pool(manifest)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(use_every_pool, [manifest] * 2).get(timeout=60) == [expected] * 2


def test_other_threads_run_during_work(references, template):
    long = SERIES.ravel().repeat(10)
    interval = sys.getswitchinterval()
    # Python would otherwise hand the GIL over by itself.
    sys.setswitchinterval(1000)
    try:
        for work in (
            lambda: paraph.dtw(long, long),
            lambda: paraph.enroll(references),
            lambda: template.verify(references[0]),
        ):
            work()
            go = threading.Event()
            other = threading.Thread(target=go.wait)
            other.start()
            go.set()
            assert any(work() is not None and not other.is_alive() for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)


def test_ctrl_c_stops_a_long_call_and_leaves_the_threads_usable():
    # Hours of work, so the test hangs if the interrupt is not served.
    series = [SERIES.ravel().repeat(25)] * 2000
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        paraph.dtw_matrix(series)
    assert paraph.dtw_many([1], [[3]]).tolist() == [2]
