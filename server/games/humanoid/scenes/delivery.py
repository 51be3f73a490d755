"""Writes a scene's lists, and a motion for each cut's camera and each of its cast."""

import math

from gltf import (NODES, Buffer, Json, Rows, animation, bone_node, container, rotation_rows,
                  rounded, steady)
from pose import solve
from scenes.script import Creature, Cut, Lens, Player, Scene, along
from skeleton import BONES, Frame, Transform
from space import Quat, Vec, euler, wave
from timeline import value_at

FIRST_FRAME = 1001  # of every cut, as is the custom
FILM_BACK = (36, 20.25)
PLAYER_COLUMNS = "art/faces/humanoid.json,art/secondary/wardrobe.json"


class Clock:
    """The keys of one cut, which fall on every so many frames and on the last."""

    def __init__(self, cut: Cut, start: float, rate: int, step: int) -> None:
        frames = [*range(0, cut.frames - 1, step), cut.frames - 1]
        self.in_cut = [frame / rate for frame in frames]
        self.in_scene = [start + seconds for seconds in self.in_cut]
        self.in_file = [FIRST_FRAME / rate + seconds for seconds in self.in_cut]


def lone_node(buffer: Buffer, clock: Clock, node: Json, tracks: list[tuple[Json, int]]) -> Json:
    """A document of one node. Each track is a channel's target and its accessor."""
    times = buffer.add("f", [[round(time, 5)] for time in clock.in_file], bounded=True)
    return {"scenes": [{"nodes": [0]}], "nodes": [node], "animations": [{
        "samplers": [{"input": times, "output": output} for _, output in tracks],
        "channels": [{"sampler": index, "target": target}
                     for index, (target, _) in enumerate(tracks)]}]}


def travel(buffer: Buffer, positions: list[Vec], rotations: list[Quat]) -> list[tuple[Json, int]]:
    return [({"node": 0, "path": "translation"}, buffer.add("f", list(map(rounded, positions)))),
            ({"node": 0, "path": "rotation"},
             buffer.add("h", rotation_rows(rotations), normalized=True))]


def scalars(numbers: list[float]) -> Rows:
    return [[round(steady(number), 3) + 0.0] for number in numbers]


def player_motion(player: Player, clock: Clock) -> bytes:
    def frame(time: float) -> Frame:
        bones = solve(player.motion.at(time))
        root = Transform(player.mark.point(bones["root"].position),
                         player.mark.rotation() * bones["root"].rotation)
        return bones | {"root": root}

    buffer = Buffer()
    keys = list(zip(clock.in_file, map(frame, clock.in_scene)))
    return container(buffer, {"scenes": [{"nodes": [NODES["root"]]}],
                              "nodes": [*map(bone_node, BONES)],
                              "animations": [animation(buffer, "take", keys)]})


def creature_motion(creature: Creature, clock: Clock) -> bytes:
    """glTF animates weights only on a mesh, so one triangle stands in for the creature's."""
    buffer = Buffer()
    postures = list(map(creature.posture, clock.in_scene))
    tracks = travel(buffer, [each.position for each in postures],
                    [each.rotation for each in postures])
    weights = scalars([weight for each in postures for weight in each.weights])
    tracks.append(({"node": 0, "path": "weights"}, buffer.add("f", weights)))
    corners = {"POSITION": buffer.add("f", [(0, 0, 0), (1, 0, 0), (0, 1, 0)], bounded=True)}
    proxy = {"primitives": [{"attributes": corners, "targets": [corners] * len(creature.morphs)}],
             "extras": {"targetNames": creature.morphs}}
    return container(buffer, lone_node(buffer, clock, {"name": creature.pawn, "mesh": 0}, tracks)
                     | {"meshes": [proxy]})


def aim(lens: Lens, time: float) -> Quat:
    """A glTF camera looks along -z."""
    way = along(lens.subject, time) - along(lens.position, time)
    angles = Vec(math.degrees(math.atan2(way.y, math.hypot(way.x, way.z))),
                 math.degrees(math.atan2(-way.x, -way.z)), 0)
    for start, degrees in lens.jolts:
        if (since := time - start) > 0:
            swing = Vec(wave(7 * since), 0.5 * wave(5 * since + 0.3), 0.6 * wave(4 * since))
            angles += swing * (degrees * math.exp(-5 * since))
    return euler(angles)


def focus_at(lens: Lens, time: float) -> float:
    if lens.focus:
        return value_at(lens.focus, time)
    return (along(lens.subject, time) - along(lens.position, time)).length()


def camera_motion(lens: Lens, clock: Clock) -> bytes:
    buffer = Buffer()
    tracks = travel(buffer, [along(lens.position, time) for time in clock.in_cut],
                    [aim(lens, time) for time in clock.in_cut])
    width, height = FILM_BACK
    extras: Json = {"film_back": FILM_BACK}
    if lens.aperture:
        distances = scalars([focus_at(lens, time) for time in clock.in_cut])
        extras |= {"aperture": lens.aperture, "focus_distance": distances[0][0]}
        pointer = {"KHR_animation_pointer": {"pointer": "/cameras/0/extras/focus_distance"}}
        tracks.append(({"path": "pointer", "extensions": pointer}, buffer.add("f", distances)))
    perspective = {"yfov": round(2 * math.atan(height / 2 / lens.focal_length), 7),
                   "aspectRatio": round(width / height, 7), "znear": 0.1}
    document = lone_node(buffer, clock, {"name": "camera", "camera": 0}, tracks) | {
        "cameras": [{"type": "perspective", "perspective": perspective, "extras": extras}]}
    if lens.aperture:
        document["extensionsUsed"] = ["KHR_animation_pointer"]
    return container(buffer, document)


def motions(scene: Scene) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    start = 0.0
    for cut in scene.cuts:
        clock = Clock(cut, start, scene.rate, 2)
        takes = {"camera": camera_motion(cut.lens, Clock(cut, start, scene.rate, 1))}
        for name in cut.cast:
            role = scene.cast[name]
            takes[name] = (player_motion(role, clock) if isinstance(role, Player)
                           else creature_motion(role, clock))
        files |= {f"motions/{name}_{scene.name}_{cut.name}.glb": data
                  for name, data in takes.items()}
        start += cut.frames / scene.rate
    return files


def asset_list(scene: Scene) -> list[str]:
    rows = ["name,kind,model,pawn,face,secondary"]
    for name, role in scene.cast.items():
        model, rest = (("wardrobe", PLAYER_COLUMNS) if isinstance(role, Player)
                       else ("creatures", ","))
        rows.append(f"{name},character,art/models/{model}.glb,{role.pawn},{rest}")
    return rows + [f"{name},prop,{name}.glb,,," for name in scene.props]


def cut_list(scene: Scene) -> list[str]:
    return ["cut,frames,rate,cast,notes"] + [
        f'{cut.name},{cut.frames},{scene.rate},{" ".join(cut.cast)},"{cut.about}"'
        for cut in scene.cuts]


def delivery(scene: Scene) -> dict[str, bytes]:
    """By their paths in the scene's folder."""
    lists = {"assets.csv": asset_list(scene), "cuts.csv": cut_list(scene)}
    return ({name: "".join(f"{row}\n" for row in rows).encode() for name, rows in lists.items()}
            | {f"{name}.glb": model for name, model in scene.props.items()} | motions(scene))
