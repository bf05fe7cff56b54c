"""Measure the default pen matcher on what other devices would have recorded of the test writers' signatures.

    PARAPH_DATA=... python training/measure.py

Prints the table of docs/devices.md. Nothing is fitted here.
"""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from devices import DEVICES

import paraph
from paraph import Sample, metrics, synth

PAD = "signature_pad"


class Bench:
    """The trials of `paraph eval` on one set, with the references from one device and the probes from another."""

    def __init__(self, folder: Path, rounds: int = 8) -> None:
        self.dataset, self.rounds = paraph.Dataset(folder), rounds
        originals = [paraph.read(entry.path) for entry in self.dataset.entries()]
        self.recorded = cache(lambda device: [DEVICES[device].record(sample) for sample in originals])
        self.accept = paraph.enroll([synth.Signer(0).sign(0)]).thresholds.accept

    def rates(self, enrolled_on: str, probed_on: str, references: int = 5) -> dict[str, float]:
        """In percent. A refused enrolment or an unusable sample counts as a rejection."""
        samples: Sequence[Sample] = self.recorded(enrolled_on) + self.recorded(probed_on)
        trials = self.dataset.trials(references=references, rounds=self.rounds)
        listed = [
            (own.references, [len(samples) // 2 + probe for probe in own.genuine + own.skilled]) for own in trials
        ]
        scores = np.nan_to_num(np.concatenate([found[:, 0] for found in paraph.run_trials(samples, listed)]), nan=-99)
        is_genuine = np.concatenate([np.arange(len(own.genuine + own.skilled)) < len(own.genuine) for own in trials])
        genuine, skilled = scores[is_genuine], scores[~is_genuine]
        return {
            "eer": 100 * metrics.equal_error_rate(genuine, skilled),
            "genuine": 100 * float(np.mean(genuine >= self.accept)),
            "skilled": 100 * float(np.mean(skilled >= self.accept)),
        }


def main() -> None:
    bench = Bench(Path(os.environ["PARAPH_DATA"], "svc2004-task2"))
    on_pads = [(*devices, count) for count in (1, 3) for devices in (("tablet",) * 2, ("tablet", PAD), (PAD, PAD))]
    alike = [(device, device, 5) for device in (PAD, "mouse", "30 Hz")]
    print("| References | On | Probes on | Skilled EER | Genuine accepted | Skilled accepted |\n" + "|---" * 6 + "|")
    for enrolled_on, probed_on, count in [("tablet", device, 5) for device in DEVICES] + alike + on_pads:
        eer, genuine, skilled = bench.rates(enrolled_on, probed_on, count).values()
        print(f"| {count} | {enrolled_on} | {probed_on} | {eer:.2f}% | {genuine:.1f}% | {skilled:.2f}% |", flush=True)


if __name__ == "__main__":
    main()
