"""Derives from a tablet's trace what another device would have recorded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paraph import Sample


@dataclass(frozen=True)
class Device:
    """By default it changes nothing.

    It takes `rate_hz` points a second, in whole pixels of a `box`, and keeps those more than `thinning` pixels from
    the last kept. It stamps each up to `stamp_error_ms` off, and lies `tilt` degrees askew.
    No device has `haste`: it is how many times a forger who edits the file speeds it up.
    """

    rate_hz: float | None = None
    box: float | None = None
    thinning: float | None = None
    stamp_error_ms: float = 0
    tilt: float = 0
    haste: float = 1
    pressure: bool = True

    def record(self, sample: Sample) -> Sample:
        ink = sample.to_arrays()
        t, stroke, pressure = ink["t"], ink["stroke"], ink["pressure"] if self.pressure else None
        place = (ink["x"] + 1j * ink["y"]) * np.exp(1j * np.radians(self.tilt))
        if self.rate_hz:
            ticks = [np.arange(t[own][0], t[own][-1] + 1e-6, 1000 / self.rate_hz) for own in by_stroke(stroke)]
            stroke = np.repeat(np.arange(len(ticks)), [len(own) for own in ticks])
            given, t = t, np.concatenate(ticks)
            place = np.interp(t, given, place)
            pressure = None if pressure is None else np.interp(t, given, pressure)
        if self.box:
            place = np.round(place * self.box / max(np.ptp(place.real), np.ptp(place.imag)))
        if self.stamp_error_ms:
            errors = np.random.default_rng(len(t)).uniform(-self.stamp_error_ms, self.stamp_error_ms, len(t))
            t = np.maximum.accumulate(t + errors)
        kept = slice(None) if self.thinning is None else thinned(place, stroke, self.thinning)
        pressure = None if pressure is None else pressure[kept]
        return Sample.pen(place.real[kept], place.imag[kept], np.round(t[kept] / self.haste), pressure, stroke[kept])


def by_stroke(stroke: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    return np.split(np.arange(len(stroke)), np.flatnonzero(np.diff(stroke)) + 1)


def thinned(place: NDArray[np.complex128], stroke: NDArray[np.intp], distance: float) -> list[int]:
    points, strokes, kept = place.tolist(), stroke.tolist(), [0]
    for index in range(1, len(points)):
        if strokes[index] != strokes[kept[-1]] or abs(points[index] - points[kept[-1]]) > distance:
            kept.append(index)
    return kept


DEVICES = {
    "tablet": Device(),
    "no pressure": Device(pressure=False),
    "signature_pad": Device(rate_hz=60, box=500, thinning=5, pressure=False),
    "mouse": Device(rate_hz=125, box=300, thinning=0, stamp_error_ms=3, pressure=False),
    "30 Hz": Device(rate_hz=30),
    "240 Hz": Device(rate_hz=240),
    "uneven stamps": Device(stamp_error_ms=3),
    "sped up by half": Device(haste=1.5),
    "tilt of 10°": Device(tilt=10),
    "tilt of 20°": Device(tilt=20),
    "tilt of -20°": Device(tilt=-20),
}
