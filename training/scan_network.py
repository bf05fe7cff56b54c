"""Fits the network that describes a scan's points, so that a writer's own signatures match better than forgeries."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import torch
from layers import Layers, Stored
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter
from torch import Tensor
from torch.nn.functional import normalize, softplus

from paraph import Sample, scan

Floats = NDArray[np.float32]
# A row for each pixel of ink: x, y, and hundredths of a stroke's darkness.
Ink = NDArray[np.int16]

WIDTH, FEATURES, RATE = 192, 48, 0.02
WRITERS_A_STEP, GENUINE, FORGED = 6, 4, 3
OWN, SKILLED, RANDOM = range(3)

# Ink is kept at about twice the matcher's size, where another pen can be derived from it.
SIZE = 82
# How often a sample gets another pen. More cost accuracy; none lets the network tell pens apart in place of hands.
OTHER_PEN = 0.3
# Ripples, as their depth and their length over 2π. The first is on every sample. The second makes a derived forgery,
# which is right as a whole and wrong in each letter; those cut the error on unseen Latin sets by a tenth.
SWAY, FORGERS_HAND = (0.02 * SIZE, SIZE), (0.0155 * SIZE, 0.17 * SIZE)

SHARPNESS, MARGIN, RANDOM_WEIGHT = 37.5, 0.02, 0.1


@dataclass(frozen=True)
class Hand:
    """One writer's ink, and how often they are drawn."""

    genuine: list[Ink]
    forged: list[Ink]
    chance: float


def soft_ink(sample: Sample) -> Ink:
    ink = np.asarray(sample.to_arrays()["ink"], np.float32)
    y, x = np.nonzero(ink)
    spread = np.cov(x, y, aweights=ink[y, x])
    scale = SIZE / np.linalg.det(spread + 0.002 * np.trace(spread) * np.eye(2)) ** 0.25
    size = (max(1, round(ink.shape[1] * scale)), max(1, round(ink.shape[0] * scale)))
    ink = gaussian_filter(np.pad(np.asarray(Image.fromarray(ink).resize(size, Image.Resampling.BILINEAR)), 4), 0.8)
    ink *= ink.sum() / (1.4 * (ink**2).sum())
    y, x = np.nonzero(ink > 0.08)
    return np.column_stack([x, y, ink[y, x] * 100]).clip(0, 30_000).astype(np.int16)


def turn(angle: float) -> NDArray[np.float64]:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def ripples(places: Floats, depth: float, length: float, rng: np.random.Generator) -> Floats:
    """A smooth random shift for each place."""
    waves, phases = rng.standard_normal((2, 6), np.float32) / length, rng.random(6, np.float32) * 6.3
    return np.asarray(np.sin(places @ waves + phases) @ (rng.standard_normal((6, 2), np.float32) * (depth / 1.7)))


def varied(ink: Ink, pose: NDArray[np.float64], rng: np.random.Generator, is_imitated: bool = False) -> scan.Patches:
    places, darkness = ink[:, :2].astype(np.float32), ink[:, 2] / np.float32(100)
    if rng.random() < OTHER_PEN:
        redrawn = ((darkness - rng.uniform(0.1, 0.6)) / rng.uniform(0.05, 0.6) + 0.5).clip(0, 1)
        if (kept := redrawn > 0.001).mean() > 0.1:
            places, darkness = places[kept], redrawn[kept]
    if rng.random() < OTHER_PEN:
        darkness = darkness * np.exp(ripples(places, 0.3, 0.4 * SIZE, rng)[:, 0])
    for depth, length in [SWAY, FORGERS_HAND][: 1 + is_imitated]:
        places = places + ripples(places, depth, length, rng)
    own = pose @ turn(rng.normal() * 0.05) @ np.diag(np.exp(rng.normal(size=2) * 0.03))
    return scan.Patches(np.column_stack([places @ own.T, darkness]))


def draw(hands: list[Hand], rng: np.random.Generator) -> tuple[list[scan.Patches], list[tuple[int, int, int, int]]]:
    """Samples, and the pairs of them to compare, each with its kind and its writer."""
    chances = np.array([hand.chance for hand in hands])
    samples: list[scan.Patches] = []
    pairs = []
    for writer, hand in enumerate(
        hands[i] for i in rng.choice(len(hands), WRITERS_A_STEP, False, chances / chances.sum())
    ):
        # Turned, stretched and mirrored all alike, a writer is as good as a new one.
        stretch, first, is_imitated = np.exp(rng.normal() * 0.125), len(samples), len(hand.forged) < FORGED
        pose = (
            np.diag(rng.choice([-1, 1], 2))
            @ turn(rng.normal() * 0.3)
            @ [[stretch, rng.normal() * 0.15], [0, 1 / stretch]]
        )
        forged = hand.genuine if is_imitated else hand.forged
        samples += [varied(hand.genuine[i], pose, rng) for i in rng.permutation(len(hand.genuine))[:GENUINE]]
        samples += [varied(forged[i], pose, rng, is_imitated) for i in rng.permutation(len(forged))[:FORGED]]
        pairs += [(first + a, first + b, OWN, writer) for a, b in combinations(range(GENUINE), 2)]
        pairs += [
            (first + (b + a) % GENUINE, first + GENUINE + b, SKILLED, writer) for b in range(FORGED) for a in (0, 1)
        ]
        pairs += [(first, first - GENUINE - FORGED, RANDOM, writer)] * (writer > 0)
    return samples, pairs


def distances(network: Layers, samples: list[scan.Patches], pairs: list[tuple[int, int, int, int]]) -> Tensor:
    """As the matcher has them. The partners are found without gradients."""
    weights = [torch.from_numpy(sample.weights) for sample in samples]
    counts = [len(own) for own in weights]
    starts, inputs = np.cumsum([0, *counts]), [sample.inputs for sample in samples]
    # PyTorch compiles a kernel for each size that it meets.
    outputs = network(
        torch.from_numpy(np.concatenate([*inputs, np.resize(inputs[0], (-sum(counts) % 512, scan.INPUTS))]))
    )
    features, heed = normalize(outputs[:, 1:]), torch.cat(weights) * outputs[: sum(counts), 0].sigmoid()
    each = torch.split(features.detach()[: sum(counts)], counts)
    points, partners = [], []
    for a, b, _, _ in pairs:
        forward, backward = samples[a].partners(samples[b], (each[a] @ each[b].T).numpy())
        points += [np.arange(starts[a], starts[a + 1]), np.arange(starts[b], starts[b + 1])]
        partners += [starts[b] + forward.astype(np.int64), starts[a] + backward.astype(np.int64)]
    side = torch.repeat_interleave(torch.tensor([len(own) for own in points]))
    own, other = (torch.from_numpy(np.concatenate(part)) for part in (points, partners))
    costs, shares = (
        1 - (features.index_select(0, own) * features.index_select(0, other)).sum(1),
        heed.index_select(0, own),
    )
    sums = torch.zeros(2 * len(pairs))
    return (sums.index_add(0, side, costs * shares) / sums.index_add(0, side, shares)).view(-1, 2).mean(1)


def fit_network(hands: list[Hand], steps: int, seed: int) -> Stored:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng, network = np.random.default_rng(seed), Layers(scan.INPUTS, WIDTH, 1 + FEATURES, is_exit_scaled=False)

    def loss() -> Tensor:
        """Ranking across writers too is what lets one threshold serve them all."""
        samples, pairs = draw(hands, rng)
        found, (_, _, kinds, writers) = distances(network, samples, pairs), torch.tensor(pairs).T
        own, skilled, random = (kinds == kind for kind in (OWN, SKILLED, RANDOM))
        wrong = softplus(SHARPNESS * (found[own, None] - found + MARGIN))
        is_same = writers[own, None] == writers
        within, across = wrong[is_same & skilled].mean(), wrong[~is_same & skilled].mean()
        return (within + across) / 2 + RANDOM_WEIGHT * wrong[:, random].mean()

    return network.fit(loss, steps, RATE)
