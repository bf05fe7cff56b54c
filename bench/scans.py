"""Time scans from file to verdict on one core, beside SigNet; then pages of growing size.

    cargo build --release && pip install .
    PARAPH_DATA=... python bench/scans.py

SigNet (sigver) spends three fifths of its time preprocessing, so it stands here as 2.5 times the forward pass of a
network of its shape. The quickest of several runs counts. It needs PyTorch, Pillow and GNU time.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
from PIL import Image
from torch import nn

import paraph

BINARY = Path(__file__).resolve().parent.parent / "target/release/paraph"
DATA = Path(os.environ["PARAPH_DATA"])
PROBES = 200


def least_ms(job: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return 1000 * (time.perf_counter() - start)

    return min(once() for _ in range(runs))


def signet_ms() -> float:
    def convolution(inputs: int, outputs: int, side: int, stride: int = 1, padding: int = 1) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, side, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    pool = nn.MaxPool2d(3, 2)
    network = nn.Sequential(
        *[*convolution(1, 96, 11, 4, 0), pool, *convolution(96, 256, 5, 1, 2), pool],
        *[*convolution(256, 384, 3), *convolution(384, 384, 3), *convolution(384, 256, 3), pool],
        *[nn.Flatten(), nn.Linear(3840, 2048), nn.ReLU(), nn.Linear(2048, 2048), nn.ReLU()],
    ).eval()
    torch.set_num_threads(1)
    with torch.no_grad():
        return 2.5 * least_ms(lambda: network(torch.zeros(1, 1, 150, 220)), 40)


def run(*arguments: str | Path) -> None:
    # 1 and 3 are verdicts; 2 is an error.
    done = subprocess.run([BINARY, "--threads", "1", *arguments], capture_output=True)
    if done.returncode not in (0, 1, 3):
        raise RuntimeError(done.stderr)


def time_set(name: str, template: Path) -> None:
    dataset = paraph.Dataset(DATA / name)
    paths = [entry.path for entry in dataset.entries()]
    probes = paths[:: len(paths) // PROBES][:PROBES]
    run("enroll", "--force", "-o", template, *(paths[index] for index in dataset.trials()[0].references))
    loaded, peer = paraph.Template.load(template), signet_ms()
    ours = [
        least_ms(lambda: run("verify", template, *probes), 3) / PROBES,
        least_ms(lambda: [loaded.verify(probe) for probe in probes], 3) / PROBES,
        least_ms(lambda: run("verify", template, probes[0]), 10),
    ]
    print(f"| {name} | {peer:.1f} | " + " | ".join(f"{own:.1f} ({peer / own:.1f}×)" for own in ours) + " |", flush=True)


def time_page(sheet: Image.Image, megapixels: int, path: Path) -> None:
    scale = (megapixels * 1e6 / (sheet.width * sheet.height)) ** 0.5
    sheet.resize((round(sheet.width * scale), round(sheet.height * scale))).save(path, quality=90)
    peak = subprocess.run(
        ["/usr/bin/time", "-f", "%M", BINARY, "inspect", path], capture_output=True, check=True
    ).stderr
    print(f"| {megapixels} | {least_ms(lambda: run('inspect', path), 3):.0f} | {int(peak) / 1024:.0f} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print("| Set | SigNet | Command, each of many | Python | Command, one alone |\n|---|---|---|---|---|")
        for name in ("cedar", "bhsig260-bengali", "bhsig260-hindi"):
            time_set(name, Path(scratch, "template"))
        print("\n| Megapixels | ms | MB |\n|---|---|---|")
        sheet = Image.open(min((DATA / "ssbi-sheets/genuine/data").iterdir())).convert("RGB")
        for megapixels in (2, 6, 12, 25, 50):
            time_page(sheet, megapixels, Path(scratch, "page.jpg"))


if __name__ == "__main__":
    main()
