#!/usr/bin/env python3
"""Makes the arena's lines: their rules, their recordings in four languages, and their tracks.

The voices are synthetic. It runs espeak-ng, oggenc and `riposte voice`.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
import wave
from dataclasses import dataclass
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent / "arena"
VOICES = GAME / "art" / "voices"
LANGUAGES = ("en", "ja", "fr", "de")
MAX_BYTES = 600_000  # every player downloads all languages

# Each is an espeak-ng variant, a pitch and words in a minute.
SPEAKERS = {"low": ("klatt", 45, 150), "high": ("f5", 50, 150), "colossus": ("klatt", 5, 120)}
HEROES = ("low", "high")


@dataclass(frozen=True)
class Line:
    speakers: tuple[str, ...]
    priority: int
    emotion: str
    level: int
    texts: tuple[str, str, str, str]  # in the order of LANGUAGES
    kana: str  # espeak-ng cannot read kanji


LINES = {
    "greet": Line(HEROES, 0, "joy", 6,
                  ("Well met, my friend. A fine day for a bout!", "こんにちは、いい天気ですね。",
                   "Bonjour, mon ami. Quel beau jour !", "Hallo, mein Freund. Ein schöner Tag!"),
                  "こんにちわ、いいてんきですね。"),
    "taunt": Line(HEROES, 1, "excitement", 5,
                  ("Is that the best you can do?", "もう終わりですか？",
                   "C'est tout ce que tu peux faire ?", "Ist das alles, was du kannst?"),
                  "もうおわりですか？"),
    "cry": Line(HEROES, 2, "anger", 8, ("To battle!", "覚悟しろ！", "À l'attaque !", "Zum Angriff!"),
                "かくごしろ！"),
    "pain": Line(HEROES, 3, "sadness", 7,
                 ("That stings!", "痛い！", "Ça fait mal !", "Das tat weh!"), "いたい！"),
    "waking": Line(("colossus",), 0, "anger", 6,
                   ("Who dares to wake me?", "私を起こすのは誰だ。", "Qui ose me réveiller ?",
                    "Wer wagt es, mich zu wecken?"), "わたしをおこすのわだれだ。"),
    "rage": Line(("colossus",), 3, "anger", 10,
                 ("You will be dust!", "粉々にしてやる！", "Tu seras poussière !", "Du wirst zu Staub!"),
                 "こなごなにしてやる！"),
}


def takes() -> dict[str, tuple[str, Line]]:
    return {f"{speaker}_{name}": (speaker, line)
            for name, line in LINES.items() for speaker in line.speakers}


def record(path: Path, speaker: str, language: str, words: str, scratch: Path) -> float:
    """Gives its seconds."""
    variant, pitch, pace = SPEAKERS[speaker]
    raw = scratch / "take.wav"
    subprocess.run(["espeak-ng", "-v", f"{language}+{variant}", "-p", str(pitch), "-s", str(pace),
                    "-a", "80", "-z", "-w", raw, words], check=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["oggenc", "--quiet", "--quality", "0", "--serial", "1", "--output", path, raw],
                   check=True)
    with wave.open(str(raw)) as sound:
        return float(sound.getnframes() / sound.getframerate())


def write_rules(name: str, line: Line, seconds: float) -> None:
    rules = {"about": "Made by server/games/artwork/voices.py. The voice is synthetic.",
             "seconds": math.ceil(seconds * 10) / 10, "priority": line.priority,
             "emotion": {"emotion": line.emotion, "level": line.level}}
    members = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in rules.items())
    (GAME / "lines").mkdir(exist_ok=True)
    (GAME / "lines" / f"{name}.json").write_text(f"{{\n{members}\n}}\n")


def make(riposte: str, scratch: Path) -> None:
    rows = [("file", "language", "text")]
    for name, (speaker, line) in takes().items():
        lengths = []
        for language, text in zip(LANGUAGES, line.texts):
            file = f"{language}/{name}.ogg"
            words = line.kana if language == "ja" else text
            lengths.append(record(VOICES / file, speaker, language, words, scratch))
            rows.append((file, language, text))
        write_rules(name, line, max(lengths))
    for language in LANGUAGES:
        (scratch / language).symlink_to(VOICES / language)
    with open(scratch / "lines.csv", "w", encoding="utf-8", newline="") as script:
        csv.writer(script).writerows(rows)
    subprocess.run([riposte, "voice", scratch / "lines.csv"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--riposte", default="build/bin/riposte", help="the program to run")
    riposte = parser.parse_args().riposte
    with tempfile.TemporaryDirectory() as scratch:
        make(riposte, Path(scratch))
    size = sum(path.stat().st_size for path in VOICES.glob("*/*"))
    if size > MAX_BYTES:
        sys.exit(f"the voices take {size} bytes, and may take {MAX_BYTES}")
    print(f"{VOICES}: {size} bytes")


if __name__ == "__main__":
    main()
