"""The rest of the Python binding, against the sample game. tests/portability/python runs it."""

import ctypes
import json
import os
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import riposte
from riposte import Kind, Vector, events, raw
from serving import ARENA, PATIENCE_SECONDS, PROGRAMS, STARTER, server


def riposte_says(*words: str | Path) -> str:
    return subprocess.check_output([PROGRAMS / "riposte", *words], text=True).strip()


def gltf_of(contents: bytes) -> dict[str, list[dict[str, object]]]:
    length, = struct.unpack_from("<I", contents, 12)
    return dict(json.loads(contents[20:20 + length]))


class GameOptions(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("folder", ctypes.c_char_p),
                ("rest", ctypes.c_size_t * 2)]


class ServerOptions(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("game", ctypes.c_void_p),
                ("rest", ctypes.c_size_t * 8)]


class EmbeddedLink(riposte.Link):
    """Carries packets to a server of libriposte-server, and ticks that."""

    def __init__(self, folder: Path) -> None:
        self.library = ctypes.CDLL("libriposte-server.so")
        self.library.rp_server_game_load.restype = ctypes.c_void_p
        self.library.rp_server_create.restype = ctypes.c_void_p
        options = GameOptions(ctypes.sizeof(GameOptions), bytes(folder))
        game = self.library.rp_server_game_load(ctypes.byref(options), None)
        self.server = ctypes.c_void_p(self.library.rp_server_create(
            ctypes.byref(ServerOptions(ctypes.sizeof(ServerOptions), game)), None))
        self.inner = raw.rp_link(ctypes.sizeof(raw.rp_link))
        self.library.rp_server_open_link(self.server, ctypes.byref(self.inner), None)

    def receive(self) -> riposte.LinkOpened | riposte.LinkPacket | None:
        message = raw.rp_link_message()
        if not self.inner.receive(self.inner.context, message):
            return None
        if message.kind == riposte.LinkMessageKind.OPENED:
            return riposte.LinkOpened()
        return riposte.LinkPacket(message.lane, ctypes.string_at(message.bytes, message.size))

    def send(self, packet: riposte.LinkPacket) -> None:
        contents = (ctypes.c_uint8 * len(packet.contents))(*packet.contents)
        self.inner.send(self.inner.context, packet.lane, contents, len(contents))

    def flush(self) -> None:
        self.library.rp_server_update(self.server, ctypes.c_double(time.monotonic()))

    def close(self) -> None:
        self.inner.close(self.inner.context)
        self.library.rp_server_destroy(self.server)


class Sample(unittest.TestCase):
    def test_poses_chat_and_ruins(self) -> None:
        with server(ARENA, "--level", "outpost") as address, riposte.connect(address) as ana:
            body = ana.wait_for_body()
            self.assertEqual(ana.name(body.pawn), "trooper")
            ana.look_at(body.id, None)
            self.assertEqual(ana.pose(riposte.PosingOptions(camera=body.position)).posed, 1)
            roles = [bone.role for bone in ana.bones(body.rig)]
            head = ana.model_pose(body.id)[roles.index("head")]
            self.assertAlmostEqual(head.values[13], body.height, delta=0.45)
            yaw, _ = ana.aim_at(body.position + Vector(1000, 0, 1000))
            self.assertAlmostEqual(yaw, Vector(1, 0, 1).yaw, places=2)

            ana.send("say", "grüß dich".encode())
            heard = ana.wait_for(events.Message)
            self.assertEqual((heard.bytes.decode(), heard.sender), ("grüß dich", ana.player()))

            sites = ana.changed_sites(0)
            self.assertEqual(sorted(sites), list(range(ana.ruin().site_count)))
            triangles = ana.part_triangles(sites[0], ana.standing_parts(sites[0])[0])
            self.assertAlmostEqual(triangles[0].normals[2].length, 1, places=3)

    def test_art_models_and_the_director(self) -> None:
        with server(ARENA) as address, riposte.connect(address) as ana:
            ana.fetch_art()
            ana.wait_for(events.Art, timeout=PATIENCE_SECONDS)
            with ana.art() as art, riposte.Director(ana, art) as director:
                model = self.assert_opens(art, "art/models/dove.glb")
                body = ana.wait_for_body()
                bones = ana.outfit_bones(ana.add_outfit(body.rig, model, nodes=["dove"]))
                self.assertGreater(len(bones), len(ana.bones(body.rig)))
                own = riposte.DirectorView(eye=Vector(1, 2, 3), field_of_view=1)
                ana.run_for(0.1)
                shown = director.update(ana.wait_for_body().id, 0.1, own)
                self.assertEqual((shown.eye, shown.scene, art.problems()), (own.eye, "", []))
            self.assertRaisesRegex(riposte.Error, "the art is closed", model.contents)

    def test_a_line_has_a_subtitle_and_a_face(self) -> None:
        with server(ARENA) as address, riposte.connect(address) as ana:
            ana.fetch_art()
            ana.wait_for(events.Art, timeout=PATIENCE_SECONDS)
            body = ana.wait_for_body().id
            with ana.art() as art:
                ana.set_languages(riposte.Languages(voice="de", subtitles="en"))
                ana.load_faces(art)
                ana.tap("talk")
                name = ana.name(ana.wait_for(events.Line, timeout=PATIENCE_SECONDS).line)
                english = json.loads((ARENA / f"art/voices/en/{name}.voice.json").read_bytes())
                heard = ana.speech(art, body).art
                self.assertEqual((heard.sound, heard.subtitle),
                                 (f"art/voices/de/{name}.ogg", english["text"]))
                ana.override_face(body, "smile", 1, 1)
                ana.pose(riposte.PosingOptions())
                self.assertIn(("smile", 1), [(each.name, each.weight) for each in ana.morphs(body)])

    def assert_opens(self, art: riposte.Art, path: str) -> riposte.Model:
        on_disk = (ARENA / path).read_bytes()
        self.assertEqual(art.file(path), on_disk)
        model = art.open_model(path)
        assert model is not None
        contents = model.contents()
        names = [clip.name for clip in contents.clips]
        self.assertEqual(names, [each["name"] for each in gltf_of(on_disk)["animations"]])
        self.assertEqual(max(contents.indices) + 1, len(contents.vertices))
        self.assertEqual(model.pose(), [bone.rest for bone in contents.bones])
        self.assertNotEqual(model.skinning(names[0], 0.1), model.skinning())
        return model

    def test_the_director_hears_events(self) -> None:
        scenes = b'{"struck": {"projectile": "Cue.Bolt", "shots": [{"from": "projectile"}]}}'
        with server(STARTER) as address, riposte.connect(address) as ana, riposte.Art() as art:
            art.add("art/cameras.json", scenes)
            body = ana.wait_for_body()
            director = riposte.Director(ana, art)
            self.assertEqual(art.problems(), [])
            own = riposte.DirectorView(field_of_view=1)
            self.assertEqual(director.update(body.id, 0.01, own).scene, "")  # it learns of the body
            ana.set_input(riposte.Input(pitch=1.2))  # over the walls, so that it flies for long
            ana.tap("shoot")
            scene = ana.wait_until(lambda: director.update(body.id, 0.01, own).scene)
            self.assertEqual(scene, "struck")

    def test_a_token_names_the_server_the_player_and_the_role(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            keys = Path(folder, "keys")
            riposte_says("token", "--new-key", keys)
            with server(STARTER, "--key-file", keys) as address:
                token = riposte_says("token", "--key-file", keys, "--address", address,
                                     "--account", "7", "--name", "Zoë", "--role", "spectator")
                with riposte.connect(token=token) as zoe:
                    self.assertEqual(zoe.wait_until(zoe.spectators)[0].name, "Zoë")
                self.assertRaisesRegex(riposte.ConnectionLost, "token", riposte.connect, address)

    def test_a_module_is_added_once(self) -> None:
        with riposte.Context() as context:
            context.add_module(os.environ["HILL_MODULE"])
            with self.assertRaisesRegex(riposte.Error, "hill"):
                context.add_module(os.environ["HILL_MODULE"])

    def test_a_whole_visit_goes_over_a_link(self) -> None:
        with riposte.Client() as ana:
            ana.join_link(EmbeddedLink(STARTER))
            ana.wait_for_body()
            ana.tap("shoot")
            confirmed = ana.wait_for(events.Activation,
                                     lambda event: event.phase == riposte.ActivationPhase.CONFIRMED)
            self.assertEqual(confirmed.ability, ana.find(Kind.ABILITY, "bolt"))


if __name__ == "__main__":
    unittest.main()
