"""Inputs in the encodings and with the line ends that editors and spreadsheets give them."""

import codecs
import shutil
from pathlib import Path

from bench import Bench
from lab import SOURCE

# A mark, an encoding and a line end.
FORMS = [
    (b"", "utf-8", "\r"),
    (codecs.BOM_UTF8, "utf-8", "\r\n"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
    (b"", "utf-16-le", "\n"),
]
TABLES = {
    "tags/more.ini": '[Tags]\n+GameplayTagList=(Tag="State.Soggy",DevComment="Trempé")\n',
    "tags/more.csv": "Tag,DevComment\nState.Parched,Sèche\n",
    "attributes/more.csv": "Name,BaseValue\nFortune,1.5\n",
    "curves/more.csv": "Name,1,5\nBrew,1.5,6\n",
}
TABLED = ["tag:State.Soggy", "tag:State.Parched", "attribute:Fortune", "curve:Brew"]


def save(path: Path, text: str, form: tuple[bytes, str, str]) -> None:
    mark, encoding, line_end = form
    path.write_bytes(mark + text.replace("\n", line_end).encode(encoding))


class Files(Bench):
    def assert_form_is_nothing(self, *commands: str) -> None:
        """The commands say the same, whatever the form of every input under in/."""
        texts = {path: path.read_text() for path in (self.folder / "in").rglob("*")
                 if path.suffix in (".json", ".csv", ".ini")}
        self.assertTrue(texts)
        clean = [self.finish(self.start(*command.split())) for command in commands]
        for form in FORMS:
            for path, text in texts.items():
                save(path, text, form)
            for command, expected in zip(commands, clean):
                with self.subTest(command, form=form):
                    self.assertEqual(self.finish(self.start(*command.split())), expected)

    def test_the_sample_game_with_its_art_and_scenarios(self) -> None:
        shutil.copytree(SOURCE / "server/games/arena", self.folder / "in")
        self.assert_form_is_nothing("riposte check in", "riposte explain in",
                                    "riposte cutscene show in/art/cutscenes/opening")

    def test_tables(self) -> None:
        self.write_brief_game()
        shutil.copytree(self.folder / "game", self.folder / "in")
        for name, text in TABLES.items():
            (self.folder / "in" / name).parent.mkdir(exist_ok=True)
            (self.folder / "in" / name).write_text(text)
        self.assert_form_is_nothing(f"riposte assets copy in game {' '.join(TABLED)} --dry-run")

    def test_plans_and_the_tables_of_voices(self) -> None:
        shutil.copytree(SOURCE / "deploy/plans", self.folder / "in")
        shutil.copy(SOURCE / "server/voice/tables/ja.json", self.folder / "in/ja.mouth.json")
        shutil.copy(SOURCE / "server/voice/emotion/model.json", self.folder / "in")
        shutil.copy(SOURCE / "server/games/arena/art/voices/en/low_pain.ogg", self.folder / "in")
        (self.folder / "in/lines.csv").write_text("file,language,text\nlow_pain.ogg,fr,Aïe\n")
        self.assert_form_is_nothing(
            "riposte-bots run in/smoke.json --check",
            "riposte voice --print-table --language ja --tables in",
            "riposte voice in/lines.csv --emotion-model in/model.json --out out --force --json")

    def test_settings(self) -> None:
        self.write_brief_game()
        for form in FORMS:
            save(self.folder / "settings.json", '// Ours\n{"max_players": 13}\n', form)
            self.assertIn("up to 13 players",
                          self.interrupt(self.serve("--config", "settings.json")[0]))

    def test_what_programs_write_for_each_other_is_refused_with_the_cause(self) -> None:
        self.write_brief_game()
        _, address, _ = self.serve()
        (self.folder / "plan.json").write_text(
            '{"tokens": "admin", "stages": [{"kind": "ramp", "players": 1, "seconds": 1}]}')
        api = self.find(self.processes[0], r"http://[\d.:]+")[0]
        for form in FORMS[1:4]:
            save(self.folder / "file", "a" * 64 + "\n", form)
            for command, status in (
                    ("riposte token --account ana --key-file file", 1),
                    ("riposte serve game --listen 127.0.0.1:0 --admin 127.0.0.1:0 --data other "
                     "--admin-token-file file", 1),
                    (f"riposte-bots {address} --tokens file", 2),
                    (f"riposte-bots run plan.json --server {address} --admin {api} "
                     "--admin-token-file file", 2),
                    ("riposte-bots report file", 2)):
                with self.subTest(command, form=form):
                    self.assertIn("byte order mark",
                                  self.finish(self.start(*command.split()), status))
