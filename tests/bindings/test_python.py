"""The Python binding, against a server of the starter game. Expected values are from its files."""

import math
import os
import re
import subprocess
import sys
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

import riposte
from riposte import ActivationPhase, DisconnectReason, Kind, Result, Vector, events
from serving import PATIENCE_SECONDS, STARTER, server


class Playing(unittest.TestCase):
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.address = stack.enter_context(server(STARTER))

    def join(self, name: str, context: riposte.Context | None = None) -> riposte.Client:
        client = riposte.connect(self.address, name, context=context, timeout=PATIENCE_SECONDS)
        self.addCleanup(client.close)
        client.wait_for_body(PATIENCE_SECONDS)
        return client

    def assert_fails(self, code: Result, pattern: str, function: object, *given: object) -> None:
        assert callable(function)
        with self.assertRaisesRegex(riposte.Error, pattern) as caught:
            function(*given)
        self.assertEqual(caught.exception.code, code)

    def test_an_ability_is_predicted_and_confirmed_and_another_player_sees_it(self) -> None:
        ana = self.join("Anaïs")
        ben = self.join("ben", ana.context)
        ben.wait_until(lambda: ana.body() in [each.id for each in ben.actors()], PATIENCE_SECONDS)
        ana.set_input(riposte.Input(pitch=1.2))  # over the walls, so that it flies for long
        ana.tap("shoot")
        predicted = ana.wait_for(events.Activation, timeout=PATIENCE_SECONDS)
        self.assertEqual((predicted.phase, ana.name(predicted.ability)),
                         (ActivationPhase.PREDICTED, "bolt"))
        match ana.wait_for(events.Activation, timeout=PATIENCE_SECONDS):
            case events.Activation(phase=ActivationPhase.CONFIRMED, key=key):
                self.assertEqual(key, predicted.key)
            case other:
                self.fail(other)
        launch = ben.wait_for(events.Projectile, timeout=PATIENCE_SECONDS)
        self.assertEqual((launch.info.owner, ben.name(launch.info.look)), (ana.body(), "Cue.Bolt"))
        self.assertAlmostEqual(launch.info.velocity.length, 20, delta=0.1)
        self.assertLessEqual({"Anaïs", "ben"}, {player.name for player in ben.players()})

    def test_input_moves_the_body_and_lists_describe_it(self) -> None:
        ana = self.join("ana")
        ana.set_input(riposte.Input(forward=1, yaw=math.pi / 2))
        ana.wait_until(lambda: ana.actors()[0].velocity.x > 1, PATIENCE_SECONDS)
        self.assertEqual(ana.attribute(ana.body(), "MoveSpeed"), riposte.AttributeInfo(5, 5))
        buttons = {ana.name(each.ability): ana.name(each.button) for each in ana.abilities()}
        self.assertEqual(buttons, {"bolt": "shoot", "jump": "jump", "punch": "attack"})
        self.assertEqual([each.seconds_left for each in ana.effects(ana.body())], [math.inf])
        self.assertAlmostEqual(ana.trace(Vector(0, 1, 0), Vector(0, -3, 0), 0), 0.25, places=2)
        self.assertEqual((ana.match().game, ana.playback()), ("starter", None))

    def test_a_mistake_raises_with_the_sdks_text_and_only_once(self) -> None:
        ana = self.join("ana")
        self.assert_fails(Result.ERROR_UNKNOWN_ID, 'did you mean "jump"', ana.press, "jumq")
        health = ana.find(Kind.ATTRIBUTE, "Health")
        for _ in range(2):
            self.assert_fails(Result.ERROR_UNKNOWN_ID, "^rp_client_has_tag: .*Health",
                              ana.has_tag, ana.body(), health)
            self.assertIsInstance(ana.has_tag(ana.body(), "State.Airborne"), bool)
        self.assert_fails(Result.ERROR_NO_SUCH_ACTOR, "987654", ana.tags, 987654)
        self.assert_fails(Result.ERROR_ARGUMENT, "^rp_client_set_input: ",
                          ana.set_input, riposte.Input(yaw=math.nan))
        with self.assertRaises(TimeoutError):
            ana.wait_until(lambda: False, timeout=0.01)
        self.assert_fails(Result.ERROR_NOT_PLAYING, "^rp_client_actors: ", riposte.Client().actors)
        ana.close()
        self.assert_fails(Result.ERROR_HANDLE, "the client is closed", ana.update)

    def test_a_refusal_ends_the_wait(self) -> None:
        with self.assertRaisesRegex(riposte.ConnectionLost, "no such session") as caught:
            riposte.connect(self.address, session="elsewhere", timeout=PATIENCE_SECONDS)
        self.assertEqual(caught.exception.reason, DisconnectReason.NO_SUCH_SESSION)


class ScriptedLink(riposte.Link):
    def __init__(self, *script: riposte.LinkOpened | riposte.LinkClosed | Exception) -> None:
        self.script = list(script)
        self.sent: list[riposte.LinkPacket] = []
        self.closings = 0

    def receive(self) -> riposte.LinkOpened | riposte.LinkClosed | None:
        step = self.script.pop(0) if self.script else None
        if isinstance(step, Exception):
            raise step
        return step

    def send(self, packet: riposte.LinkPacket) -> None:
        self.sent.append(packet)

    def close(self) -> None:
        self.closings += 1


class Alone(unittest.TestCase):
    def test_a_link_carries_the_greeting_an_exception_and_the_end(self) -> None:
        link = ScriptedLink(riposte.LinkOpened(), OSError("the cable is out"),
                            riposte.LinkClosed(DisconnectReason.KICKED, "for testing"))
        with riposte.Client() as client:
            client.join_link(link)
            self.assertRaisesRegex(OSError, "the cable is out", client.update)
            self.assertRaisesRegex(riposte.ConnectionLost, "for testing", client.wait_for_body)
        hello = 0
        self.assertEqual([(each.lane, each.contents[0]) for each in link.sent],
                         [(riposte.LinkLane.MESSAGES, hello)])
        self.assertEqual(link.closings, 1)

    def test_art_gives_files_json_and_problems(self) -> None:
        with riposte.Art() as art:
            art.add("a.bin", b"a\0b")
            art.add("a.json", b'{"list": [1.5, true, null, "x",], /* c */ "empty": {}}')
            art.add("bad.json", b"{\n  nonsense")
            self.assertEqual((art.file("a.bin"), art.file("b.bin")), (b"a\0b", None))
            self.assertEqual(art.json("a.json"), {"list": [1.5, True, None, "x"], "empty": {}})
            self.assertIsNone(art.json("bad.json"))
            self.assertEqual([each[:11] for each in art.problems()], ["bad.json:2:"])

    def test_a_face_is_directed_with_no_client(self) -> None:
        with riposte.Art() as art:
            art.add("art/voices/de/hi.voice.json", b'{"version": 1, "seconds": 1}')
            track = art.line("hi", "de").track
            self.assertEqual(track, "art/voices/de/hi.voice.json")
            face = art.face(riposte.FaceDirection(track=track, valence=0.8, arousal=0.4))
            weights = {morph.name: morph.weight for morph in art.face_morphs("", face)}
            self.assertEqual(weights, dict(zip(riposte.face_channels(), face.channels)))
            self.assertGreater(weights["smile"], 0.5)

    def test_a_cutscene_is_evaluated_with_no_client(self) -> None:
        with riposte.Art() as art:
            art.add("f/box.gltf", b"""{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0},
                                            "targets": [{"POSITION": 0}]}], "weights": [0.5]}],
                "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}]}""")
            art.add("f/master.json", b"""{"version": 1, "roles": {"box": {"model": "box.gltf"}},
                "generated": {"rate": 10, "cuts": [{"name": "a", "first": 0, "frames": 20}]}}""")
            art.add("f/cuts/a/cut.json", b"""{"version": 1, "generated": {"frames": 20}, "tracks": [
                {"kind": "camera", "position": {"keys": [[0, [0, 0, 0]], [10, [4, 0, 0]]]}},
                {"kind": "transform", "target": "box"}, {"kind": "event", "do": {"a": true}},
                {"kind": "subtitle", "frames": 9, "text": {"en": "Yes", "de": "Ja"}}]}""")
            player = art.open_cutscene("f")
            self.assertEqual(art.problems(), [])
            assert player is not None
            self.assertEqual((player.seconds, player.cuts[0].name), (2, "a"))
            self.assertEqual((list(player.roles), player.events), (["box"], [(0, {"a": True})]))
            player.load_cut(0)
            frame = player.evaluate(riposte.CutsceneTime(0.5, subtitle_language="de"))
            self.assertEqual((frame.camera.eye, frame.spans[0].text), (Vector(2, 0, 0), "Ja"))
            self.assertEqual((len(frame.poses[0].skinning), frame.poses[0].morph_weights),
                             (1, (0.5,)))
            self.assertTrue(player.evaluate(2).has_ended)
        self.assertRaises(riposte.Error, player.evaluate, 0)

    def test_axes_are_converted(self) -> None:
        moved = riposte.axes.position_to_engine(riposte.Axes.UNREAL, Vector(1, 2, 3))
        self.assertEqual(moved, Vector(300, -100, 200))
        turned = riposte.axes.rotation_to_engine(riposte.Axes.UNITY, (0.5, 0.5, 0.5, 0.5))
        self.assertEqual(turned, (0.5, -0.5, -0.5, 0.5))

    def test_each_kind_of_event_that_is_all_zero_reads_as_its_defaults(self) -> None:
        for number, (kind, _) in events.KINDS.items():
            event = riposte.client.event_from(riposte.raw.rp_event(number))
            without_arrays = re.sub(r"=\(0[0., ]*\)", "=()", repr(event))
            self.assertEqual(without_arrays, repr(kind()))

    def test_what_a_later_library_adds_is_no_error(self) -> None:
        self.assertEqual(DisconnectReason(999).name, "UNKNOWN_999")
        self.assertEqual(riposte.client.event_from(riposte.raw.rp_event(999)), events.Unknown(999))

    def test_a_library_that_will_not_do_is_named_with_the_cause(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "other.so")
            self.assertRegex(complaint_about(path), "cannot load .*other.so.*set RIPOSTE_LIBRARY")
            build_library(path, "int rp_version(int *info) { info[3] = 77; return 0; }")
            self.assertRegex(complaint_about(path), "with ABI 77, but this package needs ABI")


def build_library(path: Path, source: str) -> None:
    words = [os.environ.get("CC", "cc"), "-shared", "-fPIC", "-xc", "-", "-o", str(path)]
    subprocess.run(words, input=source, text=True, check=True)


def complaint_about(library: Path) -> str:
    words = [sys.executable, "-B", "-c", "import riposte; riposte.Client()"]
    environment = {**os.environ, "RIPOSTE_LIBRARY": str(library)}
    result = subprocess.run(words, env=environment, capture_output=True, text=True)
    return result.stderr.splitlines()[-1]


if __name__ == "__main__":
    unittest.main()
