from pathlib import Path

import pytest

import paraph


@pytest.mark.parametrize("method", ["velocity-dp", "global-mlp", "compact"])
def test_each_method_verifies_identifies_and_is_evaluated(method, ada, references, manifest):
    template = paraph.Template.from_bytes(paraph.enroll(references, method).to_bytes())
    assert (template.method, template.reference_count) == (method, 5)
    assert template.verify(ada.sign(0)).score > template.verify(ada.forge(0)).score
    abe = paraph.enroll(map(paraph.synth.Signer(2).sign, range(5)), method)
    assert paraph.Gallery({"ada": template, "abe": abe}).identify(ada.sign(0))[0].signer == "ada"
    assert paraph.evaluate(manifest, method=method, rounds=1)["eer_random"] < 35


def test_settings_left_out_keep_their_defaults(references):
    template = paraph.enroll(references, {"name": "velocity-dp", "normalisation": "m3"})
    assert template.settings == {"name": "velocity-dp", "normalisation": "M3", "weights": [0.45, 0, 0.55]}
    for wrong in ({"weights": [1, 1, 1]}, {"normalisation": "M5"}, {"seed": 1}):
        with pytest.raises(paraph.SettingError):
            paraph.enroll(references, {"name": "velocity-dp", **wrong})


def test_negatives_are_forgeries_samples_or_a_folder(references, write_csv):
    Path("others").mkdir()
    others = [write_csv(f"others/{seed}.csv", paraph.synth.Signer(seed).sign(0)) for seed in (2, 3)]
    given = ({"forgeries": others}, {"cohort": others}, {"cohort": "others"})
    trained = {paraph.enroll(references, "global-mlp", **negatives).to_bytes() for negatives in given}
    assert len(trained) == 1
    assert paraph.enroll(references, "global-mlp").to_bytes() not in trained
    with pytest.raises(paraph.SettingError, match="does not learn"):
        paraph.enroll(references, forgeries=others)


def test_a_refusal_names_the_negative(references):
    with pytest.raises(paraph.EnrollmentError, match=r"forgeries\[0\]: it is a dot"):
        paraph.enroll(references, "global-mlp", forgeries=[b"x,y,t\n1,1,0\n1,2,10\n"])
