import json
import lzma
import os
import subprocess
import sys

import fit_scan
import measure_scans
import numpy as np
import pytest
import scan_network
import torch
from layers import Layers

import paraph
from paraph import pen, scan, synth

needs_data = pytest.mark.skipif("PARAPH_DATA" not in os.environ, reason="needs PARAPH_DATA")


def ink(signer, attempt):
    return synth.derive_scan(synth.Signer(signer).sign(attempt))


def patches(sample):
    amounts = sample.to_arrays()["ink"]
    y, x = np.nonzero(amounts)
    return scan.Patches(np.c_[x, y, amounts[y, x]])


def test_training_and_the_matcher_agree_on_a_distance():
    torch.manual_seed(0)
    network, samples = Layers(scan.INPUTS, 32, 9, is_exit_scaled=False), [ink(1, 0), ink(1, 1)]
    shown = list(map(patches, samples))
    stored = network.fit(lambda: scan_network.distances(network, shown, [(0, 1, 0, 0)]).sum(), 30, 0.001)
    (row,) = paraph.run_trials(samples, [([0], [1])], fit_scan.draft(stored))[0]
    expected = scan_network.distances(network, shown, [(0, 1, 0, 0)]).item()
    assert np.exp(row[1 + len(pen.EVIDENCE) + scan.DETAILS.index("learned_mean")]) == pytest.approx(expected, rel=0.03)


def test_a_model_of_ones_own_tells_a_new_signer_from_a_stranger(tmp_path):
    rows = ["path,writer,label"]
    for seed, attempt in np.ndindex(9, 31):
        signer, label = synth.Signer(seed), "genuine" if attempt < 6 else "forged"
        written = signer.sign(attempt) if attempt < 6 else signer.forge(attempt)
        synth.derive_scan(written).save(tmp_path / f"{seed}-{attempt}.png")
        rows.append(f"{seed}-{attempt}.png,{seed},{label}")
    (tmp_path / "manifest.csv").write_text("\n".join(rows))
    arguments = ["-o", tmp_path / "mine.json", "--steps", "6", tmp_path]
    done = subprocess.run([sys.executable, fit_scan.__file__, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    template = paraph.enroll([ink(100, n) for n in range(1, 6)], paraph.Model.load(tmp_path / "mine.json"))
    assert template.verify(ink(100, 0)).score > template.verify(ink(101, 0)).score + 1
    assert json.loads((tmp_path / "mine.json").read_text())["kind"] == "scan"
    report = paraph.evaluate(tmp_path, paraph.Model.load(tmp_path / "mine.json"), references=2, rounds=1)
    assert report["training_writers"] == {"left_out": 0, "measured": 9}


@needs_data
def test_signatures_are_found_on_specimen_sheets_and_composed_forms():
    for pages in (measure_scans.sheets(), measure_scans.forms("test", 40, 2)):
        figures = measure_scans.finding(pages)
        assert figures["found %"] >= 95 and figures["false a page"] <= 1, figures


@needs_data
def test_paper_and_scanner_move_few_decisions():
    figures = measure_scans.steadiness("cedar", "test", ["none", "contrast", "150 dpi", "ruled"])
    assert max(figures[change]["changed %"] for change in ("contrast", "150 dpi")) <= 2, figures
    assert figures["ruled"]["EER %"] <= figures["none"]["EER %"] + 3, figures


@needs_data
def test_a_published_palette_tiff_is_read():
    packed = measure_scans.folder("samples") / "other/palette.tif.xz"
    assert len(paraph.inspect(lzma.decompress(packed.read_bytes()))["signatures"]) == 1
