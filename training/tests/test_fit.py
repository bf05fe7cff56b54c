import json
import pickle
import subprocess
import sys
from pathlib import Path

import fit
import network
import numpy as np
import pytest
import torch

import paraph
from paraph import pen, synth


def write_manifest(folder, writers, tested=()):
    rows = ["path,writer,label,session,split"]
    for seed in writers:
        signer, split = synth.Signer(seed), "test" if seed in tested else "train"
        for sitting in (1, 2):
            for attempt in range(3):
                signer.sign(attempt, sitting=sitting).save(folder / f"{seed}-{sitting}-{attempt}.csv")
                rows.append(f"{seed}-{sitting}-{attempt}.csv,{seed},genuine,{sitting},{split}")
        for attempt in range(20):
            signer.forge(attempt).save(folder / f"{seed}-forged-{attempt}.csv")
            rows.append(f"{seed}-forged-{attempt}.csv,{seed},forged,,{split}")
    (folder / "manifest.csv").write_text("\n".join(rows))
    return folder / "manifest.csv"


def run_fit(*arguments):
    return subprocess.run([sys.executable, fit.__file__, *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    manifest = write_manifest(folder, range(12), tested=(10, 11))
    done = run_fit("-o", folder / "mine.json", "--steps", 20, manifest)
    assert done.returncode == 0, done.stderr
    assert "Fitting on 10 writers" in done.stdout
    return manifest, folder / "mine.json"


def test_a_model_of_ones_own_tells_a_new_signer_from_a_stranger(fitted):
    model, ada = paraph.Model.load(fitted[1]), synth.Signer(100)
    references = [ada.sign(n) for n in range(1, 6)]
    template = paraph.enroll(references, model)
    assert template.verify(ada.sign(0)).decision == "accept"
    assert template.verify(synth.Signer(101).sign(0)).decision == "reject"

    own, shipped = template.verify(ada.sign(0)).score, paraph.enroll(references).verify(ada.sign(0)).score
    assert own != shipped
    assert paraph.Template.from_bytes(template.to_bytes()).verify(ada.sign(0)).score == shipped
    assert paraph.Template.from_bytes(template.to_bytes(), model).verify(ada.sign(0)).score == own
    assert pickle.loads(pickle.dumps(template)).verify(ada.sign(0)).score == own
    assert paraph.Gallery({"ada": template}).identify(ada.sign(0))[0].score == own
    with pytest.raises(paraph.SettingError, match="different models"):
        paraph.Gallery({"ada": template, "again": paraph.enroll(references)})


def test_evaluation_leaves_out_the_writers_that_a_model_was_fitted_on(fitted):
    manifest, model = fitted[0], paraph.Model.load(fitted[1])
    unsplit = manifest.with_name("unsplit.csv")
    unsplit.write_text("\n".join(row.rsplit(",", 1)[0] for row in manifest.read_text().splitlines()))
    report = paraph.evaluate(unsplit, model, rounds=1)
    assert (report["writers"], report["training_writers"]) == (2, {"left_out": 10, "measured": 0})
    report = paraph.evaluate(unsplit, model, rounds=1, split="all")
    assert (report["writers"], report["training_writers"]) == (12, {"left_out": 0, "measured": 10})
    assert paraph.evaluate(unsplit, rounds=1)["writers"] == 12


def test_one_seed_gives_one_model_and_test_writers_do_not_change_it(fitted, tmp_path):
    assert run_fit("-o", tmp_path / "again.json", "--steps", 20, write_manifest(tmp_path, range(10))).returncode == 0
    assert (tmp_path / "again.json").read_text() == fitted[1].read_text()


def test_too_few_writers_or_a_file_in_the_way_are_refused(tmp_path):
    manifest = write_manifest(tmp_path, range(3))
    done = run_fit("-o", tmp_path / "mine.json", manifest)
    assert done.returncode != 0 and "there are 3" in done.stderr
    assert not (tmp_path / "mine.json").exists()
    assert "exists already" in run_fit("-o", manifest, manifest).stderr


def test_rust_runs_the_network_as_it_was_trained():
    torch.manual_seed(0)
    layers = network.new_layers()
    samples = [synth.Signer(1).sign(n) for n in range(2)]
    reference, probe = (own.detach().numpy() for own in network.run(layers, [pen.clean(s).inputs for s in samples], 0))
    path = paraph.dtw_path(reference, probe)
    costs = np.linalg.norm(reference[path[:, 0]] - probe[path[:, 1]], axis=1)
    expected = np.log(np.bincount(path[:, 1], costs) / np.bincount(path[:, 1]) + 0.015).mean()

    [[row]] = paraph.run_trials(samples, [([0], [1])], fit.draft(network.export(layers)))
    assert row[1 + fit.NAMES.index("learned_patchwork")] == pytest.approx(expected, abs=2e-3)


def test_the_built_in_model_knows_train_writers_and_no_test_writer(data):
    marks = set(json.loads(Path(fit.SOURCE, "pen/model.json").read_text())["training_marks"])
    for name in [*fit.STYLUS_SETS, *fit.FINGER_SETS, "svc2004-task2"]:
        entries = paraph.Dataset(data / name, split="all").entries()
        known = {entry.writer for entry in entries if paraph.Model.mark(entry.path) in marks}
        assert known == {entry.writer for entry in entries if entry.split == "train"}
