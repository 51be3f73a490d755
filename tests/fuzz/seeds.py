"""Writes the seeds that come from the project's own files: seeds.py FOLDER.

Each target gets FOLDER/TARGET/, perhaps FOLDER/TARGET.backdrop, and all share FOLDER/words.
"""
import base64
import json
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "server/games/arena"
ART = SAMPLE / "art"
CUTSCENE = "art/cutscenes/it/"
LARGEST_SEED_BYTES = 60_000

Files = dict[str, bytes]
Seeds = Iterator[bytes]


def join(*parts: tuple[str, bytes]) -> bytes:
    return b"".join(b"\n@@ " + name.encode() + b"\n" + body for name, body in parts)


def read(folder: Path, pattern: str, prefix: str = "") -> Files:
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes()
            for path in sorted(folder.glob(pattern)) if path.is_file()}


def encode(value: Any) -> bytes:
    return json.dumps(value).encode()


def unwrap(path: Path) -> tuple[Any, bytes]:
    """The JSON and the buffer of a .glb."""
    whole = path.read_bytes()
    end = 20 + struct.unpack_from("<I", whole, 12)[0]
    return json.loads(whole[20:end]), whole[end + 8:]


def rules_of(folder: Path) -> Files:
    return {path: body for path, body in read(folder, "**/*").items()
            if not path.startswith(("scenarios/", "art/", "module/"))}


def game() -> Seeds:
    for folder in [ROOT / "server/games/starter"] + sorted((ROOT / "tests/scenarios").glob("**/")):
        if (folder / "game.json").exists():
            yield join(*rules_of(folder).items())
    for body in read(ROOT / "tests/scenarios", "**/*.json").values():
        try:
            yield join(("scenario.json", encode({"define": json.loads(body)["define"]})))
        except (KeyError, TypeError, ValueError):
            continue
    for path, body in rules_of(SAMPLE).items():
        if not path.startswith(("abilities/", "effects/", "clips/", "models/")):
            yield join(("scenario.json", b"{}"), (path, body))


def expression() -> Seeds:
    texts = b"".join(read(ROOT / "tests/scenarios", "**/*.json").values())
    found = re.findall(rb'"(?:value|when|if|wait_until|duration)": "([^"]*[-+*/<>(][^"]*)"', texts)
    for text in sorted(set(found)):
        yield re.sub(rb"\b(?<![.'])[A-Z][A-Za-z]+\b(?![.])", b"Health", text)


def tables() -> Seeds:
    for path, text in [
        ("tags/a.ini", '[/Script/GameplayTags.GameplayTagsSettings]\n'
                       '+GameplayTagList=(Tag="A.B",DevComment="\\"é")\n'
                       '+GameplayTagRedirects=(OldTagName="C",NewTagName="A.B")\n'),
        ("tags/a.csv", '---,Tag,DevComment\r\n0,A,"x\n""y"""\r\n'),
        ("attributes/a.csv", "sep=;\n;BaseValue;MinValue;MaxValue\nS.A;1,5;0;9e1"),
        ("curves/a.csv", "---,1,2.5\nA,1,\nB,-3,4"),
    ]:
        for encoding in "utf-8", "utf-16", "cp1252":
            yield join((path, text.encode(encoding)))


def json_texts() -> Seeds:
    for body in read(ROOT / "server/games/starter", "**/*.json").values():
        yield body
        yield (b"// a\n/* b */" + body).decode().encode("utf-16")


def morphing_model() -> bytes:
    corners = base64.b64encode(struct.pack("<11f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)).decode()
    points = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    sparse = {"count": 1, "indices": {"bufferView": 0, "componentType": 5125},
              "values": {"bufferView": 0}}
    return encode({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "buffers": [{"byteLength": 44, "uri": "data:application/gltf-buffer;base64," + corners}],
        "bufferViews": [{"buffer": 0, "byteLength": 44}],
        "accessors": [points, points | {"sparse": sparse},
                      points | {"byteOffset": 36, "count": 2, "type": "SCALAR"}],
        "images": [{"bufferView": 0, "mimeType": "image/png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "meshes": [{"weights": [0.5], "extras": {"targetNames": ["smile"]}, "primitives": [
            {"attributes": {"POSITION": 0}, "material": 0, "targets": [{"POSITION": 1}]}]}],
        "animations": [{"samplers": [{"input": 2, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]})


def gltf() -> Seeds:
    yield join(("a.gltf", morphing_model()))
    for body in read(ROOT / "tests", "**/*.gltf").values():
        yield join(("a.gltf", body))
    for path in [ART / "models/dove.glb", *sorted(ART.glob("cutscenes/bow/motions/*.glb"))]:
        yield join(("a.glb", path.read_bytes()))
        model, buffer = unwrap(path)
        model["buffers"][0]["uri"] = "a.bin"
        yield join(("a.gltf", encode(model)), ("a.bin", buffer))


def sound() -> Seeds:
    yield min(read(ART / "sounds", "*.wav").values(), key=len)
    yield min(read(ART / "voices", "**/*.ogg").values(), key=len)


def face() -> Seeds:
    yield join(("face.json", (ART / "faces/humanoid.json").read_bytes()))
    for body in read(ART / "voices/en", "*.voice.json").values():
        yield join(("line.voice.json", body))


def shorten_keys(value: Any) -> Any:
    """Also drops what names meshes."""
    if isinstance(value, dict):
        return {key: shorten_keys(each[:3] if key == "keys" else each)
                for key, each in value.items() if key != "nodes"}
    return [shorten_keys(each) for each in value] if isinstance(value, list) else value


def cutscene_files(name: str) -> Files:
    files = read(ART / "cutscenes" / name, "**/*.json", CUTSCENE)
    return {path: encode(shorten_keys(json.loads(body))) for path, body in files.items()}


def cutscene() -> Seeds:
    for folder in sorted((ART / "cutscenes").iterdir()):
        files = cutscene_files(folder.name)
        yield join(*files.items())
        # Without meshes there are no morph targets, so a file that names one is not accepted.
        yield join(*((path, b'{"version": 1}' if b'"morph"' in body else body)
                     for path, body in files.items()))


def bones_alone(path: Path) -> bytes:
    """A model without its meshes, which would take most of each run to read."""
    model, _ = unwrap(path)
    nodes = [{key: each for key, each in node.items() if key not in ("mesh", "skin", "weights")}
             for node in model["nodes"]]
    text = encode({"asset": model["asset"], "scenes": model["scenes"], "nodes": nodes,
                   "skins": [{"joints": list(range(len(nodes)))}]})
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


def worn_without_meshes() -> bytes:
    """The sample's outfit, whose entries then cannot depend on the meshes that are shown."""
    outfit = json.loads((ART / "secondary/wardrobe.json").read_bytes())
    for entry in outfit["physics"] + outfit["helpers"] + list(outfit["colliders"].values()):
        entry.pop("nodes", None)
    return encode(outfit)


def stage() -> Files:
    files = {"art/models/" + path.name: bones_alone(path) for path in ART.glob("models/*.glb")}
    for folder in sorted((ART / "cutscenes").iterdir()):
        files |= read(folder, "**/*.glb", CUTSCENE)
    files |= dict.fromkeys(read(ART, "sounds/*", "art/"), b"")
    for pattern in "faces/*", "voices/*/*.json", "voices/*.json":
        files |= read(ART, pattern, "art/")
    return files | {"art/secondary/wardrobe.json": worn_without_meshes()}


def outfit() -> Seeds:
    whole = json.loads(worn_without_meshes())
    for entry in whole["physics"]:
        yield encode(whole | {"physics": [entry], "helpers": []})
    yield encode(whole | {"physics": []})


def cutscene_build() -> Seeds:
    folder = ART / "cutscenes/bow"
    for name in "bow", "colossus", "opening":
        lists = read(ART / "cutscenes" / name, "*.csv")
        for separator, encoding in (",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"):
            yield join(*((path, ("Shots\r\n" + body.decode().replace(",", separator))
                          .encode(encoding)) for path, body in lists.items()))
    yield join(("master.json", (folder / "master.json").read_bytes()))
    yield join(*read(folder, "motions/camera*").items())
    yield join(("cuts.csv", b"scene,cut,start,end,fps,pupil\nbow,c010,1,90,30,x\n,total,,,,\n"))


Record = tuple[str, list[Any], list[Any]]


def fbx_records() -> list[Record]:
    def array(name: str, *numbers: int) -> Record:
        return name, [list(numbers)], []

    def thing(kind: str, number: int, *records: Record) -> Record:
        return kind, [number, kind + "::a", "LimbNode"], list(records)

    def properties(*fields: Any) -> Record:
        return "Properties70", [], [("P", [fields[0], "Number", "", "A", *fields[1:]], [])]

    links = [["OO", 1, 0], ["OO", 3, 2], ["OO", 4, 3], ["OP", 4, 1, "Lcl Translation"],
             ["OP", 5, 4, "d|X"]]
    return [
        ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
        ("GlobalSettings", [], [properties("TimeMode", 11)]),
        ("Objects", [], [
            thing("Model", 1, properties("Lcl Translation", 1.5, 2.5, 3.5)),
            thing("AnimationStack", 2), thing("AnimationLayer", 3), thing("AnimationCurveNode", 4),
            thing("AnimationCurve", 5, array("KeyTime", 0, 46186158000),
                  array("KeyValueFloat", 0, 100), array("KeyAttrFlags", 8),
                  array("KeyAttrDataFloat", 0, 0, 0, 0), array("KeyAttrRefCount", 2))]),
        ("Connections", [], [("C", link, []) for link in links])]


def fbx_text(record: Record) -> str:
    name, fields, children = record
    if fields and isinstance(fields[0], list):
        return f"{name}: *{len(fields[0])} {{\na: {json.dumps(fields[0])[1:-1]}\n}}\n"
    body = " {\n" + "".join(map(fbx_text, children)) + "}" if children else ""
    return f"{name}: {json.dumps(fields)[1:-1]}{body}\n"


def fbx_field(field: Any) -> bytes:
    if isinstance(field, str):
        return b"S" + struct.pack("<I", len(field)) + field.encode()
    if isinstance(field, list):
        is_packed = len(field) > 2
        body = struct.pack(f"<{len(field)}q", *field)
        body = zlib.compress(body) if is_packed else body
        return b"l" + struct.pack("<III", len(field), is_packed, len(body)) + body
    return struct.pack("<cq", b"L", field) if isinstance(field, int) else \
        struct.pack("<cd", b"D", field)


def fbx_binary(records: list[Record], start: int) -> bytes:
    written = b""
    for name, fields, children in records:
        packed = b"".join(map(fbx_field, fields))
        end = start + len(written) + 13 + len(name) + len(packed)
        nested = fbx_binary(children, end) if children else b""
        written += struct.pack("<IIIB", end + len(nested), len(fields), len(packed), len(name))
        written += name.encode() + packed + nested
    return written + bytes(13)


def fbx() -> Seeds:
    yield "".join(map(fbx_text, fbx_records())).encode()
    head = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    yield head + fbx_binary(fbx_records(), len(head))


def admin_request() -> Seeds:
    for path, methods in json.loads(
            (ROOT / "server/admin/openapi/openapi.json").read_bytes())["paths"].items():
        for method in methods:
            start = method.upper(), re.sub(r"{\w+}", "%41a1", path).encode()
            yield join(start)
            yield join(start, ("body", b'{"name": "a"}') if method[0] == "p" else ("?limit", b"5"))


def art_download() -> Seeds:
    yield join(("archive", struct.pack("<I", 2) + b"art/hud.json\0{}"
                + struct.pack("<I", 1) + b"art/x/y.png\0a"))
    yield join(*(("3", struct.pack("<QII", 1, start, 8) + b"abcd") for start in (0, 4)))


def websocket() -> Seeds:
    yield from [b"\x10\x01\x00\x00\x01a", b"\x10\x01\x01rp1.AAAA", b"\x10\x01\x02" + bytes(48),
                b"203.0.113.7, 2001:db8::1, 10.0.0.1", b"https://a.example,local",
                b"http://localhost:8000", b"10.0.0.0/8,203.0.113.7"]


def words() -> str:
    texts = b"".join(read(ROOT / "schemas", "*.json").values()).decode()
    texts += (ROOT / "server/admin/openapi/openapi.json").read_text()
    return "".join(f'"{word}"\n' for word in sorted(set(re.findall(r'"([a-z_]+)"', texts))))


def main(folder: Path) -> None:
    seeds = {make.__name__: make() for make in [
        admin_request, art_download, cutscene, cutscene_build, expression, face, fbx, game, gltf,
        outfit, sound, tables, websocket]}
    seeds |= {"json": json_texts(), "token": iter([b"# a\n" + b"ab" * 32]),
              "datagram": iter([b"\x80\0\0\0\x86\x01\0\x01\0\x02hi"])}
    for source in Path(__file__).with_name("targets").glob("*.c"):
        (folder / source.stem).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds.get(source.stem, ())):
            if len(seed) <= LARGEST_SEED_BYTES:
                (folder / source.stem / str(number)).write_bytes(seed)
    backdrops = {
        "cutscene": stage(),
        "cutscene_build": read(ART / "cutscenes/bow", "**/*"),
        "expression": rules_of(ROOT / "server/games/starter"),
        "face": {"face.json": b'{"version": 1}',
                 "line.voice.json": (ART / "voices/en/low_cry.voice.json").read_bytes()},
        "outfit": stage() | cutscene_files("bow"),
    }
    for target, files in backdrops.items():
        (folder / f"{target}.backdrop").write_bytes(join(*files.items()))
    (folder / "words").write_text(words())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
