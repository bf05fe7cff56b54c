import json
import os
import pickle
from pathlib import Path

import pytest

import paraph


def test_only_an_accepted_verdict_is_true(ada, template):
    genuine = template.verify(ada.sign(0))
    unsure = template.verify(ada.sign(0), thresholds=(genuine.score, genuine.score + 1))
    verdicts = [genuine, unsure, template.verify(ada.forge(1))]
    assert [(v.decision, bool(v)) for v in verdicts] == [("accept", True), ("unsure", False), ("reject", False)]


def test_a_verdict_has_the_command_lines_shape(ada, template):
    verdict = template.verify(ada.forge(1))
    assert verdict.reasons
    expected = {"decision": "reject", "score": verdict.score, "reasons": verdict.reasons}
    assert json.loads(json.dumps(verdict.to_dict())) == expected
    verdict.to_dict()["decision"] = "accept"
    assert not verdict


def test_a_copy_is_rejected_at_any_thresholds(references, template):
    verdict = template.verify(references[2], thresholds=[-99, -99])
    assert (verdict.decision, verdict.copy_of) == ("reject", 2)


def test_saved_thresholds_serve_their_own_method_alone(ada, references, template, tmp_path):
    path = tmp_path / "ours.json"
    path.write_text(
        '{"paraph_thresholds": 1, "method": {"name": "default"}, "kind": "pen", "references": 5,'
        ' "thresholds": {"reject": -50, "accept": 50}}'
    )
    assert template.verify(ada.sign(0), thresholds=template.load_thresholds(path)).decision == "unsure"
    with pytest.raises(paraph.SettingError, match="not velocity-dp"):
        paraph.enroll(references, method="velocity-dp").load_thresholds(path)


def test_paths_and_bytes_stand_for_samples(ada, references, template, write_csv):
    enrolled = paraph.enroll(write_csv(f"{n}.csv", sample) for n, sample in enumerate(references))
    path = write_csv("today.csv", ada.sign(0))
    for given in (path, str(path), path.read_bytes(), bytearray(path.read_bytes()), paraph.read(path)):
        assert enrolled.verify(given) == template.verify(ada.sign(0))


def test_saving_overwrites_only_when_asked(template):
    Path("ada.paraph").write_text("precious")
    with pytest.raises(FileExistsError) as raised:
        template.save("ada.paraph")
    assert (raised.value.filename, Path("ada.paraph").read_text()) == ("ada.paraph", "precious")
    template.save("ada.paraph", overwrite=True)
    assert paraph.Template.load("ada.paraph").to_bytes() == template.to_bytes()


def test_pickles_answer_alike(ada, template):
    verdict = template.verify(ada.sign(0))
    signer, enrolled, sample, answer = pickle.loads(pickle.dumps((ada, template, ada.sign(0), verdict)))
    assert enrolled.verify(sample) == enrolled.verify(signer.sign(0)) == answer == verdict


def test_a_refusal_names_the_samples(references, write_csv):
    with pytest.raises(paraph.EnrollmentError, match=r"samples\[1\] and again\.csv") as raised:
        paraph.enroll([*references, write_csv("again.csv", references[1])])
    assert pickle.loads(pickle.dumps(raised.value)).indices == (1, 5)


def test_a_method_is_a_name_or_settings(references, template):
    assert template.method in paraph.methods()
    assert paraph.enroll(references, template.settings).to_bytes() == template.to_bytes()
    for method in ("nonsense", {"name": "nonsense"}, {"name": "default", "misspelt": 1}):
        with pytest.raises(paraph.SettingError, match=r"nonsense|misspelt"):
            paraph.enroll(references, method=method)


def test_a_gallery_ranks_its_signers(ada, template):
    templates = {"ada": template, "abe": paraph.enroll(map(paraph.synth.Signer(2).sign, range(5)))}
    for name, enrolled in templates.items():
        enrolled.save(f"{name}.paraph")
    for gallery in (paraph.Gallery(templates), paraph.Gallery.load(".")):
        best, other = gallery.identify(ada.sign(0))
        assert best.to_dict() == {"signer": "ada", **template.verify(ada.sign(0)).to_dict()}
        assert (other.signer, bool(other)) == ("abe", False)
        assert gallery.identify(ada.sign(0), top=1) == [best]
        named, nobody = gallery.search(ada.sign(0), top=1), gallery.search(paraph.synth.Signer(3).sign(0))
        assert named.to_dict() == {"signer": "ada", "candidates": [best.to_dict()]}
        assert (bool(named), bool(nobody), nobody.signer, len(nobody.candidates)) == (True, False, None, 2)


def test_reprs_hold_no_signature(ada, template):
    assert repr(template) == "<paraph.Template: pen, method default, enrolled from 5>"
    assert repr(ada.sign(0)) == f"<paraph.Sample: pen, {ada.sign(0).duration_s:.2f} s>"


@pytest.mark.skipif("PARAPH_DATA" not in os.environ, reason="needs PARAPH_DATA")
def test_real_signatures_outscore_their_forgeries():
    folder = Path(os.environ["PARAPH_DATA"]) / "svc2004-task1"
    entries = paraph.Dataset(folder, split="train").entries()
    own = [entry for entry in entries if entry.writer == entries[0].writer]
    genuine, forged = ([entry.path for entry in own if entry.genuine == wanted] for wanted in (True, False))
    template = paraph.enroll(genuine[:5])
    scores = ([template.verify(path).score for path in paths] for paths in (genuine[5:], forged))
    assert paraph.metrics.equal_error_rate(*scores) < 0.2
