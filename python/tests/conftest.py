from pathlib import Path

import numpy as np
import pytest

import paraph


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ada():
    return paraph.synth.Signer(1)


@pytest.fixture
def references(ada):
    return [ada.sign(n) for n in range(1, 6)]


@pytest.fixture
def template(references):
    return paraph.enroll(references)


@pytest.fixture
def write_csv():
    def write(name, sample):
        arrays = sample.to_arrays()
        np.savetxt(name, np.column_stack(list(arrays.values())), "%.17g", ",", header=",".join(arrays), comments="")
        return Path(name)

    return write


@pytest.fixture
def manifest(write_csv):
    """Three synthetic writers, each with seven signatures and two forgeries."""
    rows = ["path,writer,label"]
    for seed in (1, 2, 3):
        signer = paraph.synth.Signer(seed)
        rows += [f"{write_csv(f'{seed}-g{n}.csv', signer.sign(n))},{seed},genuine" for n in range(7)]
        rows += [f"{write_csv(f'{seed}-f{n}.csv', signer.forge(n))},{seed},forged" for n in range(2)]
    Path("manifest.csv").write_text("\n".join(rows))
    return "manifest.csv"
