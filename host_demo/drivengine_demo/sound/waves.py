"""The samples of each sound. A loop holds whole cycles of all its parts, so it has no seam."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from drivengine_demo.arrays import Floats

RATE = 22_050  # Hz
SAMPLED_REVS = 0.4  # of the red line, at which the engines run at a pitch of 1


class Sound(Enum):
    PETROL = auto()
    DIESEL = auto()
    HORN = auto()
    AIR_HORN = auto()
    WAIL = auto()
    TWO_TONE = auto()
    SKID = auto()
    CRASH = auto()  # the only one that is no loop


def samples_of(sound: Sound) -> Floats:
    """With a peak of 1."""
    samples = _MAKERS[sound]()
    return np.asarray(samples / np.abs(samples).max())


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _noise(seconds: float, middle: float, octaves: float) -> Floats:
    """A band round `middle` Hz, with a mean square of 1."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(middle)).normal(size=count))
    offsets = np.log2(np.fft.rfftfreq(count, 1 / RATE).clip(1.0) / middle) / octaves
    noise = np.fft.irfft(spectrum * np.exp(-(offsets**2)), count)
    return np.asarray(noise / noise.std())


def _tone(cycles: Floats, strengths: tuple[float, ...]) -> Floats:
    """`strengths` are those of the harmonics, from the first."""
    phases = np.outer(np.arange(1, len(strengths) + 1), 2 * np.pi * cycles)
    return np.asarray(np.array(strengths) @ np.sin(phases))


def _engine(firing: int, cylinders: int, rasp: float) -> Floats:
    """`firing` is in Hz, a multiple of `cylinders`. They differ a little, which makes it growl."""
    cycles = firing * _times(1.0)
    exhaust = _tone(cycles, (1.0, 0.6, 0.45, 0.3, 0.16, 0.12, 0.07, 0.05))
    unevenness = _tone(cycles / cylinders, (0.16, 0.22, 0.1))
    puffs = (1 + np.cos(2 * np.pi * cycles)) / 2
    rasping = rasp * puffs * _noise(1.0, 7.0 * firing, 1.3)
    return np.asarray(exhaust * (1 + unevenness) + unevenness + rasping)


def _horn(*notes: int) -> Floats:
    strengths = (1.0, 0.8, 0.75, 0.5, 0.45, 0.35, 0.25, 0.12)
    chord = np.sum([_tone(note * _times(1.0), strengths) for note in notes], axis=0)
    return np.asarray(np.tanh(0.6 * chord))


def _siren(frequencies: Floats) -> Floats:
    cycles = np.cumsum(frequencies) / RATE
    return _tone(cycles * round(cycles[-1]) / cycles[-1], (1.0, 0.25, 0.4, 0.1, 0.15))


def _crash() -> Floats:
    times = _times(0.8)
    thud = 2.5 * np.sin(2 * np.pi * 62 * times) * np.exp(-times / 0.09)
    crunch = _noise(0.8, 450.0, 1.6) * np.exp(-times / 0.11)
    return np.tanh(thud + crunch + 0.2 * _noise(0.8, 4200.0, 0.6) * np.exp(-times / 0.16))


_MAKERS: dict[Sound, Callable[[], Floats]] = {
    Sound.PETROL: lambda: _engine(92, 4, 0.25),
    Sound.DIESEL: lambda: _engine(60, 6, 0.6),
    Sound.HORN: lambda: _horn(415, 520),
    Sound.AIR_HORN: lambda: _horn(185, 233, 277),
    Sound.WAIL: lambda: _siren(1020 - 380 * np.cos(2 * np.pi * _times(3.0) / 3.0)),
    Sound.TWO_TONE: lambda: _siren(np.where(_times(1.2) < 0.6, 466.0, 622.0)),
    Sound.SKID: lambda: _noise(1.0, 950.0, 0.05) + 0.4 * _noise(1.0, 1900.0, 0.3),
    Sound.CRASH: _crash,
}
