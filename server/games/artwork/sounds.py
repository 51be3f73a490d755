#!/usr/bin/env python3
"""Synthesises the sample game's sounds into arena/art/sounds. With --check, only compares."""

import argparse
import io
import math
import random
import struct
import sys
import wave
from pathlib import Path
from typing import Callable

RATE = 16000
FOLDER = Path(__file__).resolve().parent.parent / "arena" / "art" / "sounds"

Signal = list[float]


def times(seconds: float) -> Signal:
    return [index / RATE for index in range(round(seconds * RATE))]


def noise(seconds: float, seed: int) -> Signal:
    generator = random.Random(seed)
    return [2 * generator.random() - 1 for _ in times(seconds)]


def peaked(signal: Signal, peak: float = 1) -> Signal:
    gain = peak / max(abs(sample) for sample in signal)
    return [gain * sample for sample in signal]


def band(signal: Signal, start_hertz: float, end_hertz: float, sharpness: float = 1) -> Signal:
    """A state-variable filter whose centre glides from one pitch to the other."""
    low = middle = 0.0
    result = []
    for index, sample in enumerate(signal):
        hertz = start_hertz * math.pow(end_hertz / start_hertz, index / len(signal))
        slope = math.tan(math.pi * hertz / RATE)
        passed = (middle + slope * (sample - low)) / (1 + slope * (slope + 1 / sharpness))
        low += 2 * slope * passed
        middle = 2 * passed - middle
        result.append(passed)
    return peaked(result)


def tone(seconds: float, start_hertz: float, end_hertz: float) -> Signal:
    glide = (end_hertz - start_hertz) / (2 * seconds)
    return [math.sin(math.tau * time * (start_hertz + glide * time)) for time in times(seconds)]


def shaped(signal: Signal, envelope: Callable[[float], float]) -> Signal:
    """The envelope is given the share of the signal that has passed."""
    return [sample * envelope(index / len(signal)) for index, sample in enumerate(signal)]


def struck(signal: Signal, gain: float = 1, decay: float = 4) -> Signal:
    attack = 0.002 * RATE / len(signal)
    return shaped(
        signal, lambda share: gain * min(share / attack, 1) * (1 - share) * math.exp(-decay * share)
    )


def swelled(signal: Signal) -> Signal:
    return shaped(signal, lambda share: math.pow(math.sin(math.pi * math.pow(share, 0.7)), 3))


def delayed(signal: Signal, seconds: float) -> Signal:
    return [0.0] * round(seconds * RATE) + signal


def mixed(*signals: Signal) -> Signal:
    result = [0.0] * max(len(signal) for signal in signals)
    for signal in signals:
        for index, sample in enumerate(signal):
            result[index] += sample
    return result


def ringing(seconds: float, *pitches: float) -> Signal:
    """Higher partials are fainter, and die sooner."""
    return mixed(*(
        struck(tone(seconds, hertz, hertz), 1 / (1 + 0.4 * index), 3 + index)
        for index, hertz in enumerate(pitches)
    ))


def scattered(seconds: float, count: int, seed: int, grain: Callable[[float], Signal]) -> Signal:
    """Grains at random moments, thinning out. Each is made from a number between 0 and 1."""
    generator = random.Random(seed)
    shares = [math.pow(generator.random(), 2) for _ in range(count)]
    return peaked(mixed(*(
        delayed(peaked(grain(generator.random()), 1 - 0.8 * share), seconds * share)
        for share in shares
    )))


def looped(signal: Signal) -> Signal:
    """Fades its last eighth into its start."""
    overlap = len(signal) // 8
    result = signal[:-overlap]
    for index in range(overlap):
        angle = math.pi / 2 * index / overlap
        result[index] = math.sin(angle) * result[index] + math.cos(angle) * signal[index - overlap]
    return result


def knock(chance: float) -> Signal:
    hertz = 300 + 1500 * chance
    return struck(band(noise(0.06, round(hertz)), hertz, hertz, 3))


def tinkle(chance: float) -> Signal:
    hertz = 2400 + 2400 * chance
    return ringing(0.18, hertz, 1.47 * hertz)


def crackle() -> Signal:
    generator = random.Random(5)
    pops = [delayed(struck(noise(0.012, pop), generator.random()), 1.5 * generator.random())
            for pop in range(26)]
    return looped(mixed(peaked(band(noise(1.6, 6), 260, 260, 0.7), 0.6), *pops))


def crowd() -> Signal:
    """Many voices, each on a wavering pitch, through the formants of an open vowel."""
    generator = random.Random(7)
    voices = peaked(noise(3.2, 8), 3)
    for _ in range(36):
        hertz, waver, phase = 130 + 220 * generator.random(), 0.3 + generator.random(), 0.0
        start = math.tau * generator.random()
        for index in range(len(voices)):
            breath = math.sin(start + math.tau * waver * index / RATE)
            phase = (phase + hertz * (1 + 0.12 * breath) / RATE) % 1
            voices[index] += (phase - 0.5) * (1 + breath)
    return looped(mixed(band(voices, 720, 720, 2), peaked(band(voices, 1250, 1250, 3), 0.6)))


def sounds() -> dict[str, Signal]:
    return {
        "beam": looped(mixed(tone(0.8, 110, 110), tone(0.8, 170, 170), tone(0.8, 330, 330),
                             band(noise(0.8, 1), 2600, 2600, 6))),
        "blast": mixed(struck(band(noise(1.3, 2), 500, 45, 0.6), 1, 3), struck(tone(0.6, 75, 28)),
                       struck(noise(0.12, 3), 0.5)),
        "blow": mixed(struck(tone(0.16, 170, 55)), struck(band(noise(0.14, 4), 2600, 700), 0.8)),
        "chime": mixed(*(delayed(ringing(0.5, hertz, 2 * hertz), 0.08 * index)
                         for index, hertz in enumerate((523, 659, 784)))),
        "clang": mixed(ringing(0.6, 910, 1420, 2330, 3170, 4610), struck(noise(0.03, 9), 2)),
        "crowd": crowd(),
        "fire": crackle(),
        "fuse": swelled(band(noise(0.7, 10), 4200, 5600, 2)),
        "glass": mixed(scattered(0.5, 18, 11, tinkle), struck(noise(0.08, 12), 0.7)),
        "knock": mixed(knock(0.3), struck(tone(0.08, 260, 170), 0.7)),
        "rubble": mixed(scattered(0.55, 22, 13, knock), struck(band(noise(0.5, 14), 180, 70))),
        "shot": mixed(struck(band(noise(0.28, 15), 2400, 300, 0.5), 1, 7),
                      struck(tone(0.1, 190, 60), 0.7)),
        "step": struck(band(noise(0.09, 16), 520, 160)),
        "swing": swelled(band(noise(0.26, 17), 450, 2200, 2.5)),
        "wind": looped(shaped(band(noise(2.4, 18), 300, 360, 1.5),
                              lambda share: 0.75 + 0.25 * math.sin(math.tau * share * 8 / 7))),
    }


def encoded(signal: Signal) -> bytes:
    """Rounds to 12 bits, which hides any difference between two maths libraries."""
    samples = [16 * round(2047 * sample) for sample in peaked(signal, 0.9)]
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(samples)}h", *samples))
    return buffer.getvalue()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    only_checks = parser.parse_args().check
    for name, signal in sounds().items():
        path = FOLDER / f"{name}.wav"
        if not only_checks:
            FOLDER.mkdir(parents=True, exist_ok=True)
            path.write_bytes(encoded(signal))
        elif not path.exists() or path.read_bytes() != encoded(signal):
            print(f"{path} is out of date; run {sys.argv[0]}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
