"""Enrols each writer again and again, on several devices, and gathers the evidence on every probe."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from devices import DEVICES
from writers import Writer

import paraph
from paraph import Model, Sample

# Other writers' signatures that are tried against each writer, and how many of them in one trial.
STRANGERS, STRANGERS_A_TRIAL = 40, 10
COPY_SCORE = -20


@dataclass(frozen=True)
class Setting:
    """The device of the references and that of the probes, by their names in DEVICES, and how many rounds to draw."""

    enrolled_on: str = "tablet"
    probed_on: str = "tablet"
    rounds: int = 6

    @property
    def drops_pressure(self) -> bool:
        return DEVICES[self.enrolled_on].pressure and not DEVICES[self.probed_on].pressure

    def __str__(self) -> str:
        return f"{self.enrolled_on} > {self.probed_on}"


@dataclass(frozen=True)
class Plan:
    writers: list[Writer]
    settings: Sequence[Setting]
    counts: Sequence[int]
    seed: int

    def run(self, method: str | Model, names: Sequence[str], chosen: Sequence[int] | None = None) -> pd.DataFrame:
        """A row for each probe of the `chosen` writers, with its score and the evidence, which has these `names`."""
        chosen = range(len(self.writers)) if chosen is None else chosen
        rows = pd.concat((self.run_writer(number, method, names) for number in chosen), ignore_index=True)
        return rows.astype({"role": "category", "setting": "category"})

    def run_writer(self, number: int, method: str | Model, names: Sequence[str]) -> pd.DataFrame:
        writer, rng = self.writers[number], np.random.default_rng([self.seed, number])
        peers = [other for other in self.writers if other.source == writer.source and other is not writer]
        strangers = [peers[index].genuine for index in np.resize(rng.permutation(len(peers)), STRANGERS * bool(peers))]
        own = writer.genuine + writer.forged + [theirs[rng.integers(len(theirs))] for theirs in strangers]
        roles = np.repeat(["genuine", "skilled", "random"], [len(writer.genuine), len(writer.forged), len(strangers)])
        # Without forgeries, other devices would teach nothing.
        settings = self.settings if writer.forged else self.settings[:1]
        devices = sorted({name for setting in settings for name in (setting.enrolled_on, setting.probed_on)})
        samples = [recorded(sample, name) for name in devices for sample in own]
        start = {name: position * len(own) for position, name in enumerate(devices)}

        trials, labels = [], []
        for count, later in product(self.counts, (False, True)):
            drawn = draw(writer, count, later, max(setting.rounds for setting in settings), rng)
            for turn, (references, genuine) in enumerate(drawn):
                random = rng.permutation(np.flatnonzero(roles == "random"))[:STRANGERS_A_TRIAL]
                probes = np.concatenate([genuine, np.flatnonzero(roles == "skilled"), random])
                for setting in (setting for setting in settings if turn < setting.rounds):
                    enrolled = [start[setting.enrolled_on] + index for index in references]
                    trials.append((enrolled, (start[setting.probed_on] + probes).tolist()))
                    labels += [(str(setting), count, later, turn, role) for role in roles[probes]]

        rows = pd.DataFrame(labels, columns=["setting", "references", "later", "round", "role"])
        outcomes = np.full((len(rows), 1 + len(names)), np.nan)
        if trials:
            # Narrower if every enrolment was refused.
            found = np.concatenate(paraph.run_trials(samples, trials, method))
            outcomes[:, : found.shape[1]] = found
        # The last digits of a distance differ between instruction sets.
        rows[["score", *names]] = outcomes.round(5)
        # A copy of a reference is rejected whatever its evidence.
        rows = rows[rows["score"] != COPY_SCORE].copy()
        has_pressure = writer.genuine[0].to_arrays().get("pressure") is not None
        rows["omits_pressure"] = has_pressure & rows["setting"].isin(
            [str(own) for own in settings if own.drops_pressure]
        )
        return rows.assign(writer=number, was_forged=bool(writer.forged)).dropna()


def recorded(sample: Sample, device: str) -> Sample:
    with suppress(paraph.InputError):
        return sample if device == "tablet" else DEVICES[device].record(sample)
    return sample


def draw(
    writer: Writer, count: int, later: bool, rounds: int, rng: np.random.Generator
) -> Iterator[tuple[list[int], list[int]]]:
    """References and genuine probes. If `later`, the first are from the first sitting, and the second from others."""
    everything = range(len(writer.genuine))
    pool = [index for index in everything if not later or writer.sessions[index] == min(writer.sessions)]
    for _ in range(rounds if len(pool) >= count else 0):
        references = rng.permutation(pool)[:count].tolist()
        if probes := [index for index in everything if index not in (pool if later else references)]:
            yield references, probes
