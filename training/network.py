"""Fits the network whose features are warped. crates/paraph/src/pen/network.rs runs it.

It is kept small and shallow: with some sixty writers who were forged, every deeper one did worse on unseen writers.
"""

from contextlib import suppress
from itertools import combinations, product

import numpy as np
import torch
from devices import DEVICES
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from writers import Writer

import paraph
from paraph import Sample, pen

Weights = dict[str, dict[str, list[float]]]

# All of these were chosen by cross-validation on train writers; docs/model.md lists what else was tried.
WIDTH, FEATURES, STRIDE = 32, 16, 2
LAYERS = {"entry": (5, len(pen.INPUTS), WIDTH), "residual": (3, WIDTH, WIDTH), "exit": (1, WIDTH, FEATURES)}
LEARNING_RATE, WEIGHT_DECAY, DROPOUT, SHARPNESS = 4e-3, 0.3, 0.1, 5.0

# A step takes this many episodes, each with so many samples of one writer.
EPISODES, REFERENCES, GENUINE, FORGED = 4, 3, 3, 4
MUTUAL = list(combinations(range(REFERENCES), 2))
PROBES = range(REFERENCES, REFERENCES + GENUINE + FORGED)
PAIRS = MUTUAL + [(reference, probe) for probe, reference in product(PROBES, range(REFERENCES))]

# The shares of episodes whose genuine probes are from another sitting, and whose probes or all go through a pad.
LATER, PAD_PROBES, PAD_ALL = 0.7, 0.1, 0.1

# The log-deviations of a turn and stretch, and of the pace, that make a new writer of an old one,
WRITER_TURN, WRITER_STRETCH, WRITER_PACE = 0.3, 0.25, 0.15
# and those that make a new sample.
SAMPLE_TURN, SAMPLE_STRETCH, SAMPLE_PACE = 0.06, 0.07, 0.07

# Longer signatures are sped up, as a step's time grows with the square of their length.
LONGEST_S = 5.0


def draw_samples(writer: Writer, rng: np.random.Generator) -> list[Sample]:
    """References, then genuine probes, then forgeries."""
    sessions, order = np.array(writer.sessions), rng.permutation(len(writer.genuine))
    sitting = order[sessions[order] == sessions[order[0]]]
    references = (sitting if len(sitting) >= REFERENCES else order)[:REFERENCES]
    others = order[~np.isin(order, references)]
    later = others[sessions[others] != sessions[order[0]]]
    genuine = np.resize(later if len(later) and rng.random() < LATER else others, GENUINE)
    forged = np.resize(rng.permutation(len(writer.forged)), FORGED)
    return [writer.genuine[index] for index in (*references, *genuine)] + [writer.forged[index] for index in forged]


def turn(radians: float) -> NDArray[np.float64]:
    return np.array([[np.cos(radians), -np.sin(radians)], [np.sin(radians), np.cos(radians)]])


def draw_episode(writer: Writer, rng: np.random.Generator) -> list[NDArray[np.float32]]:
    samples, chance = draw_samples(writer, rng), rng.random()
    first_on_pad = 0 if chance < PAD_ALL else REFERENCES if chance < PAD_ALL + PAD_PROBES else len(samples)
    shape = turn(rng.normal(0, WRITER_TURN)) @ np.diag([1, rng.lognormal(0, WRITER_STRETCH)])
    pace = min(rng.lognormal(0, WRITER_PACE), LONGEST_S / float(np.mean([own.duration_s or 0 for own in samples])))
    inputs = []
    for position, sample in enumerate(samples):
        ink = sample.to_arrays()
        own_shape = turn(rng.normal(0, SAMPLE_TURN)) @ (np.eye(2) + rng.normal(0, SAMPLE_STRETCH, (2, 2)))
        x, y = shape @ own_shape @ np.array([ink["x"], ink["y"]])
        varied = Sample.pen(x, y, ink["t"] * pace * rng.lognormal(0, SAMPLE_PACE), ink["pressure"], ink["stroke"])
        inputs.append(pen.clean(DEVICES["signature_pad"].record(varied) if position >= first_on_pad else varied).inputs)
    return inputs


def new_layers() -> dict[str, torch.nn.Linear]:
    return {name: torch.nn.Linear(taps * inputs, outputs) for name, (taps, inputs, outputs) in LAYERS.items()}


def run(layers: dict[str, torch.nn.Linear], inputs: list[NDArray[np.float32]], dropout: float) -> list[Tensor]:
    """Each sample's features. All go through as one long series, but no window reaches into a neighbour."""

    def convolve(name: str, frames: Tensor, lengths: list[int], stride: int = 1) -> Tensor:
        offsets = np.arange(LAYERS[name][0]) - LAYERS[name][0] // 2
        spans = zip(np.cumsum([0, *lengths]), lengths, strict=False)
        windows = [start + np.clip(np.arange(0, n, stride)[:, None] + offsets, 0, n - 1) for start, n in spans]
        gathered = frames.index_select(0, torch.from_numpy(np.concatenate(windows).ravel()))
        convolved: Tensor = layers[name](gathered.view(-1, layers[name].in_features))
        return convolved

    def drop_channels(frames: Tensor) -> Tensor:
        return frames * functional.dropout(torch.ones(frames.shape[1]), dropout)

    lengths = [-(-len(own) // STRIDE) for own in inputs]
    frames = drop_channels(torch.from_numpy(np.concatenate(inputs)))
    hidden = convolve("entry", frames, [len(own) for own in inputs], STRIDE).relu()
    hidden = hidden + convolve("residual", drop_channels(hidden), lengths).relu()
    return list(torch.split(functional.normalize(convolve("exit", hidden, lengths), dim=1), lengths))


def warped_distances(features: list[Tensor], pairs: list[tuple[int, int]]) -> Tensor:
    """The cost a frame along each pair's best path. The path is taken as given, and only its costs have a slope."""
    plain, lengths = [own.detach().numpy() for own in features], np.array([len(own) for own in features])
    starts = np.cumsum(lengths) - lengths
    paths = [paraph.dtw_path(plain[a], plain[b]) + starts[[a, b]] for a, b in pairs]
    frames, steps = torch.cat(features), torch.from_numpy(np.concatenate(paths))
    gaps = frames.index_select(0, steps[:, 0]) - frames.index_select(0, steps[:, 1])
    owners = torch.from_numpy(np.repeat(np.arange(len(pairs)), [len(path) for path in paths]))
    sums = torch.zeros(len(pairs)).index_add(0, owners, (gaps.square().sum(1) + 1e-6).sqrt())
    return sums / torch.from_numpy(lengths[np.array(pairs)].sum(1))


def ranking_loss(distances: Tensor, exponents: Tensor) -> Tensor:
    """Every genuine probe should outscore every forgery: of its own writer, and of others, as one threshold serves."""
    spread = distances[:, : len(MUTUAL)].mean(1, keepdim=True)
    from_references = distances[:, len(MUTUAL) :].view(EPISODES, -1, REFERENCES).mean(2)
    scores = SHARPNESS * (exponents[1] * spread.log() - exponents[0] * from_references.log())
    genuine, forged = scores[:, :GENUINE], scores[:, GENUINE:]
    across, within = forged.reshape(-1, 1) - genuine.reshape(1, -1), forged[:, :, None] - genuine[:, None]
    return functional.softplus(across + 1).mean() + functional.softplus(within + 1).mean()


def can_teach(writer: Writer) -> bool:
    return len(writer.genuine) > REFERENCES and bool(writer.forged)


def fit_network(writers: list[Writer], steps: int, seed: int) -> Weights:
    # One thread sums in one order, so that a seed gives the same weights each time.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, teachers = np.random.default_rng(seed), list(filter(can_teach, writers))
    shares = np.sqrt([len(writer.genuine) for writer in teachers])
    layers = new_layers()
    weights = [weight for layer in layers.values() for weight in layer.parameters()]
    exponents = torch.tensor([2.0, 1.2], requires_grad=True)
    groups = [{"params": weights, "weight_decay": WEIGHT_DECAY}, {"params": [exponents], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda i: min(10 * (i + 1) / steps, (1 - i / steps) / 0.9))
    pairs = [(a + PROBES.stop * episode, b + PROBES.stop * episode) for episode in range(EPISODES) for a, b in PAIRS]

    for _ in range(steps):
        optimiser.zero_grad()
        # Speeding up or thinning may leave too little of a sample, and the step is then passed over.
        with suppress(paraph.UnusableError):
            chosen = rng.choice(len(teachers), EPISODES, p=shares / shares.sum())
            inputs = [own for index in chosen for own in draw_episode(teachers[index], rng)]
            distances = warped_distances(run(layers, inputs, DROPOUT), pairs).view(EPISODES, -1)
            torch.autograd.backward(ranking_loss(distances, exponents))
            torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        schedule.step()
    return export(layers)


def export(layers: dict[str, torch.nn.Linear]) -> Weights:
    def rounded(values: Tensor) -> list[float]:
        return [round(value, 4) for value in values.flatten().tolist()]

    return {name: {"weights": rounded(layer.weight.T), "bias": rounded(layer.bias)} for name, layer in layers.items()}
