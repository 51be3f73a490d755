"""Models, cutscenes, faces, outfits and recordings that have a given number of one thing."""
import base64
import io
import math
import struct
import wave
from collections.abc import Callable

from games import assets, game, named, names, tag_list
from trial import Files, Input, Maker, Object

SCENE = "art/cutscenes/s"
CAMERA = {"kind": "camera", "position": [0, 1, 4], "rotation": [0, 0, 0, 1]}


def model(bones: int = 2, keys: int = 2, is_chain: bool = False, clips: int = 1,
          moved: int = 1) -> Object:
    """Bones b0, b1...; and animations a0, a1..., in which the first bones move for a second."""
    nodes: list[Object] = [
        {"name": name, "translation": [0, 0.01, 0]} for name in names(bones, "b")]
    if is_chain:
        for index in range(bones - 1):
            nodes[index]["children"] = [index + 1]
    elif bones > 1:
        nodes[0]["children"] = list(range(1, bones))
    times = [index / max(keys - 1, 1) for index in range(keys)]
    places = [number for index in range(keys) for number in (0, index % 7 / 100, 0)]
    data = struct.pack(f"<{4 * keys}f", *times, *places)
    floats: Object = {"bufferView": 0, "componentType": 5126, "count": keys}
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "skins": [{"joints": list(range(bones))}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [dict(floats, type="SCALAR", min=[0], max=[times[-1]]),
                      dict(floats, type="VEC3", byteOffset=4 * keys)],
        "animations": [{"name": name, "samplers": [{"input": 0, "output": 1}], "channels": [
            {"sampler": 0, "target": {"node": node, "path": "translation"}}
            for node in range(moved)]} for name in names(clips, "a")]}


RIG: Object = {"model": "models/m.gltf", "packs": [{"idle": "c"}]}
CLIP: Object = {"rig": "r", "animation": "a0", "loop": True}
RIGGED: Files = {"models/m.gltf": model(), "rigs/r.json": RIG, "clips/c.json": CLIP}


def animated(make: Callable[[int], object]) -> Maker:
    return lambda count: game({**RIGGED, "models/m.gltf": make(count)})


def rig(make: Callable[[int], Object]) -> Maker:
    return lambda count: game({**RIGGED, **tag_list(count),
                               "rigs/r.json": RIG | make(count)})


def clip(make: Callable[[int], Object]) -> Maker:
    return lambda count: game({**RIGGED, **tag_list(1), "models/m.gltf": model(bones=64),
                               "clips/c.json": CLIP | make(count)})


def clips_of_one_model(count: int) -> Input:
    return game({**RIGGED, "models/m.gltf": model(clips=count), **{
        f"clips/{name}.json": dict(CLIP, animation=name) for name in names(count, "a")}})


def models_of_clips(count: int, folder: str = "models") -> Input:
    return game({**RIGGED, **{f"{folder}/{name}.gltf": model() for name in names(count)}, **{
        f"clips/{name}.json": dict(CLIP, model=f"models/{name}.gltf") for name in names(count)}})


def rigs(count: int) -> Input:
    return game({"models/m.gltf": model(), **{
        path: asset for name in names(count) for path, asset in (
            (f"rigs/{name}.json", dict(RIG, packs=[{"idle": name}])),
            (f"clips/{name}.json", dict(CLIP, rig=name)))}})


def gait(count: int) -> Input:
    clips = {f"clips/n{index}.json": dict(CLIP, speed=1 + index / 10)
             for index in range(count)}
    return game({**RIGGED, **clips,
                 "rigs/r.json": dict(RIG, packs=[{"idle": "c", "move": names(count)}])})


def screenplay(cuts: int = 1, frames: int = 10, tracks: list[object] | None = None,
               roles: object = None, others: Files | None = None, files: int = 0) -> Input:
    cut = {"version": 1, "generated": {
        "frames": frames, "files": [f"{name}.json" for name in names(files)],
        "tracks": [CAMERA]}}
    return game({
        f"{SCENE}/master.json": {"version": 1, "tracks": tracks or [], "generated": {
            "rate": 24, "roles": roles or {},
            "cuts": [{"name": name, "first": index * frames, "frames": frames}
                     for index, name in enumerate(names(cuts))]}},
        **{f"{SCENE}/cuts/{name}/cut.json": cut for name in names(cuts)},
        **assets(f"{SCENE}/cuts/n0", files, {"version": 1}), **(others or {})})


def lights(count: int) -> list[object]:
    return [{"kind": "light", "target": name} for name in names(count)]


def spans(count: int) -> Input:
    subtitle = {"kind": "subtitle", "frame": 0, "frames": 1, "text": {"en": "Hi"}}
    cuts: Files = {f"{SCENE}/cuts/n{first // 512}/cut.json": {
        "version": 1, "generated": {"frames": 10}, "tracks": [subtitle] * min(512, count - first)}
        for first in range(0, count, 512)}
    return screenplay(cuts=len(cuts), tracks=[CAMERA], others=cuts)


def spoken(count: int) -> Input:
    """Lines with their tracks, of which a cutscene says one in sixteen."""
    said: list[object] = [{"kind": "line", "frame": 0, "frames": 1, "line": name}
                          for name in names(count)[::16]]
    return screenplay(tracks=said, others={
        **assets("lines", count, {"seconds": 1}),
        **{f"art/voices/en/{name}.voice.json": {"version": 1, "seconds": 1}
           for name in names(count)}})


def stray_subtitles(count: int) -> Input:
    return game({**assets("lines", count, {"seconds": 1}),
                 "art/subtitles/en.json": {"version": 1, "lines": named(count, "Hi", "m")}})


def curve_keys(count: int) -> Input:
    keys = [[frame, frame % 2] for frame in range(count)]
    return screenplay(frames=count, tracks=[{"kind": "post", "fade": {"keys": keys}}])


def cast(count: int) -> Input:
    return screenplay(roles=named(count, {"model": "m.gltf"}), others={f"{SCENE}/m.gltf": model()})


def dressed(key: str, make: Callable[[int], Object], is_chain: bool = False) -> Maker:
    """A cutscene whose one role has a face or an outfit: the key is "face" or "secondary"."""
    return lambda count: screenplay(
        roles={"hero": {"model": "m.gltf", key: "art/it.json"}},
        others={f"{SCENE}/m.gltf": model(min(count + 2, 1024), is_chain=is_chain),
                "art/it.json": dict(make(count), version=1)})


def shot_list(cuts: list[str], roles: int = 1, frames: int = 2, above: int = 0) -> Input:
    camera = dict(model(1), nodes=[{"name": "camera", "camera": 0}], skins=[], cameras=[
        {"type": "perspective", "perspective": {"yfov": 0.6, "znear": 0.1, "aspectRatio": 1.5}}])
    return Input({
        "s/assets.csv": "\n".join(["name,type,model", *(f"{name},prop,m.gltf"
                                                        for name in names(roles, "r"))]),
        "s/m.gltf": model(),
        "s/cuts.csv": "\n".join([*["A title"] * above, "cut,frames",
                                 *(f"{name},{frames}" for name in cuts)]),
        **{f"s/camera_s_{name}.gltf": camera for name in cuts if len(name) < 200}},
        ("cutscene", "build", "s", "--rate", str(frames - 1)))


def scenes(count: int) -> Input:
    files = screenplay().files
    return game({path.replace(SCENE, f"{SCENE}{index}"): content
                 for index in range(count) for path, content in files.items()})


def recordings(count: int) -> Input:
    sound = recording(0.1).files["l.wav"]
    rows = [f"{name}.wav,en,-" for name in names(count)]
    return Input({**{f"{name}.wav": sound for name in names(count)},
                  "lines.csv": "\n".join(["file,language,text", *rows])}, ("voice", "lines.csv"))


def recording(seconds: float = 1, rate: int = 8000, channels: int = 1, text: str = "") -> Input:
    """A hum that swells four times a second."""
    second = b"".join(
        struct.pack("<h", int(9000 * math.sin(index * 900 / rate) * math.sin(index * 12.6 / rate)))
        * channels for index in range(rate))
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((channels, 2, rate, 0, "NONE", ""))
        writer.writeframes((second * math.ceil(seconds))[:int(seconds * rate) * 2 * channels])
    return Input({"l.wav": sound.getvalue(), **({"l.txt": text} if text else {})},
                 ("voice", "l.wav", "--language", "en"))
