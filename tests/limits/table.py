"""The limits that are tried, and the axes along which cost is measured."""
from dataclasses import dataclass

import art
import games
from games import (HEALTH, PAWN, STONE, game, level, many, mode, named, names, one, rules, steps,
                   strike, structure, tagged, weapon)
from trial import Files, Input, Maker, Object


@dataclass(frozen=True)
class Limit:
    name: str
    row: str  # how its row in docs/limits.md begins
    most: int
    make: Maker
    far: int = 0  # by default, ten times the limit
    stated: str = ""  # how the page and the refusal put it, if not as the number


@dataclass(frozen=True)
class Axis:
    name: str
    large: int
    make: Maker
    status: int = 0
    most_growth: int = 20  # for ten times the input. Sorting gives about 14, and a square 100


LINE = {"seconds": 1}
BOX: Object = {"size": [1, 1, 1]}
WAVE = {"groups": [{"pawn": "p"}]}
MODIFIER = {"attribute": "Health", "value": 1}
TAG = games.tag_list(1)
CUTSCENE: Files = {"cutscenes/c.json": rules()}

FILES = [
    Limit("files", "Files in a game", 65536, games.files_in_all, far=70000),
    Limit("file size", "Files in a game", 16 << 20, one("effects", games.padded), stated="16 MiB"),
    Limit("game size", "Files in a game", 64, games.bytes_in_all, far=200, stated="64 MiB"),
    Limit("path", "Files in a game", 1024, games.long_path, far=3900),
    Limit("nesting", "Nesting of JSON", 100, one("effects", games.nested), far=1000000),
    Limit("redirects", "Redirects", 16384, lambda n: games.redirects(n, 1), far=30000),
    Limit("chained redirects", "Redirects", 100, lambda n: games.redirects(1, n), far=16000),
    Limit("digits", "A number in JSON", 63,
          one("effects", lambda n: '{"duration": ' + "1.".ljust(n, "0") + "}")),
    Limit("values", "Values", 100000,
          one("effects", lambda n: {"asset_tags": ["T0"] * (n - 2)}, TAG)),
    Limit("expanded text", "A string after", 65536, one("effects", games.expanded),
          stated="64 KiB"),
]

GAME = [
    Limit("tags", "Tags, effects", 32768, lambda n: game(games.tag_list(n))),
    Limit("tag length", "Tags, effects", 256, one("tags", lambda n: ["T" * n]), far=1 << 20),
    Limit("effects", "Tags, effects", 32768, many("effects", {}), far=40000),
    Limit("abilities", "Tags, effects", 32768, many("abilities", {}, PAWN), far=40000),
    Limit("curves", "Tags, effects", 32768, games.curve_rows),
    Limit("caller names", "Tags, effects", 32768, games.caller_names),
    Limit("attributes", "Attributes", 128, lambda n: game(games.attribute_list(n)), far=100000),
    Limit("rows of attributes", "Attributes", 128, games.attribute_rows, far=100000),
    Limit("buttons", "Buttons", 64, games.buttons),
    Limit("pawns", "Pawns, levels", 256, many("pawns", {})),
    Limit("levels", "Pawns, levels", 256, many("levels", games.SPAWN)),
    Limit("rigs", "Pawns, levels", 256, art.rigs),
    Limit("messages", "Pawns, levels", 256, lambda n: game({}, messages=named(n, {})), far=90000),
    Limit("teams", "Teams", 16, lambda n: game({}, match={"teams": names(n)}), far=90000),
    Limit("tick rate", "Tick rate", 128, lambda n: game({}, tick_rate=n)),
    Limit("loadouts", "Loadouts", 1024, lambda n: game({}, loadouts=named(n, {})), far=90000),
    Limit("loadout name", "Loadouts", 64, lambda n: game({}, loadouts={"l" * n: {}})),
    Limit("modes", "Modes", 64, many("modes", {})),
    Limit("difficulties", "Modes", 16, mode(lambda n: {"difficulties": named(n, {})}), far=90000),
    Limit("waves", "Modes", 256, mode(lambda n: {"waves": [WAVE] * n})),
    Limit("mode name", "The name of a mode", 31, lambda n: game({f"modes/{'m' * n}.json": {}}),
          far=200),
    Limit("groups of a wave", "Groups of a wave", 16,
          mode(lambda n: {"waves": [{"groups": [{"pawn": "p"}] * n}]})),
    Limit("bodies of a mode", "A mode's max_bodies", 4096,
          mode(lambda n: {"max_bodies": n, "waves": [WAVE]})),
    Limit("minds", "Minds", 256, many("minds", {})),
    Limit("player levels", "Player levels", 1000,
          lambda n: game({}, progression={"levels": list(range(1, n))})),
    Limit("moves", "Moves, and actions", 16,
          one("minds", lambda n: {"moves": [{"do": "stand"}] * n})),
]

ABILITIES = [
    Limit("modifiers", "An effect", 128,
          one("effects", lambda n: {"modifiers": [MODIFIER] * n}, HEALTH), far=30000),
    Limit("names of an effect", "An effect", 64, one("effects", lambda n: {"let": named(n, 1)}),
          far=90000),
    Limit("cues", "An effect", 16, tagged("effects", lambda tags: {"cues": tags}), far=30000),
    Limit("events", "An effect", 16,
          tagged("effects", lambda tags: {"events": [{"tag": tag} for tag in tags]}), far=30000),
    Limit("stacks", "An effect", 65535,
          one("effects", lambda n: {"duration": 1, "stacking": {"limit": n}})),
    Limit("costs", "An ability", 16, lambda n: game(
        {**games.attribute_list(n), "abilities/a.json": {"cost": named(n, 1)}}), far=128),
    Limit("triggers", "An ability", 16, tagged(
        "abilities", lambda tags: {"triggers": [{"event": tag} for tag in tags]}), far=30000),
    Limit("charges", "An ability", 1000,
          one("abilities", lambda n: {"cooldown": {"seconds": 1, "charges": n}})),
    Limit("names of an ability", "An ability", 64, steps(lambda n: [{"let": named(n, 1)}]),
          far=90000),
    Limit("loops", "An ability", 64, steps(lambda n: [{"repeat": 2, "do": [{"wait": 1}]}] * n)),
    Limit("listeners", "An ability", 64,
          steps(lambda n: [{"on_event": "T0", "do": [{"cue": "T0"}]}] * n, TAG)),
    Limit("steps", "An ability", 8192, steps(lambda n: [{"wait": 1}] * (n - 2)), far=45000),
    Limit("caller values", "An application", 16, steps(
        lambda n: [{"apply": "e", "caller": named(n, 1)}], {"effects/e.json": {}}), far=30000),
    Limit("expression depth", "An expression", 64,
          games.expression(lambda n: "(" * (n - 1) + "1" + ")" * (n - 1)), far=1000000),
    Limit("operations", "An expression", 4096, games.expression(
        lambda n: "-" * (1 - n % 2) + games.sum_of((n + 1) // 2)), far=1000000),
    Limit("granted abilities", "Abilities", 256, games.granted),
    Limit("running abilities", "Abilities", 16, games.running_abilities),
    Limit("active effects", "Effects", 64, games.active_effects),
    Limit("actors of a scenario", "Actors of a scenario", 1024, lambda n: games.scenario(
        {}, {"actors": named(n, {}), "steps": [{"expect": "n0"}]}), far=90000),
]

COMBAT = [
    Limit("speed", "Speed", 200, one("pawns", lambda n: {"speed": n})),
    Limit("hit boxes", "Hit boxes", 32,
          one("pawns", lambda n: {"hit_boxes": [{"shape": "sphere", "radius": 1}] * n})),
    Limit("abilities of the player", "What belongs", 32, lambda n: game(
        games.assets("abilities", n, {}), possession={"abilities": names(n)})),
    Limit("targets", "A search for targets", 64,
          steps(lambda n: [{"target_cone": {"range": 9, "max_targets": n, "effects": ["e"]}}],
                {"effects/e.json": {}})),
    Limit("weapons", "Weapons in a game", 4096, many("weapons", games.GUN), far=9000),
    Limit("slots", "Slots in a hand", 16, one("pawns", lambda n: {"weapons": {"slots": n}})),
    Limit("pellets", "Pellets", 32, weapon(lambda n: {"pellets": n})),
    Limit("burst", "Shots in a burst", 100,
          weapon(lambda n: {"trigger": "burst", "burst": {"shots": n, "interval": 1}})),
    Limit("magazine", "Magazine", 10000,
          weapon(lambda n: {"magazine": n, "reload": {"seconds": 1}})),
    Limit("follow-ups", "Follow-ups", 3, strike(games.follow_ups)),
    Limit("pierced", "Bodies that a shot", 16,
          strike(lambda n: {"hitscan": {"range": 9, "penetrate": {"bodies": n}}})),
    Limit("bounces", "Bounces", 64,
          strike(lambda n: {"hitscan": {"range": 9, "bounce": {"count": n}}})),
    Limit("range", "Range; speed", 2000, strike(lambda n: {"hitscan": {"range": n}})),
]

PLACES = [
    Limit("triangles", "Triangles", 1 << 20, level(games.floor), far=1 << 22),
    Limit("spawn points", "Spawn points", 16384, level(lambda n: {"spawns": games.grid(n, {})})),
    Limit("population", "Bodies of the population", 12288,
          level(lambda n: {"population": games.grid(n, {"pawn": "p"})}, PAWN)),
    Limit("coordinates", "Coordinates", 4000, level(lambda n: {"spawns": [{"at": [n, 0, 0]}]})),
    Limit("stairs", "steps, sides", 1024,
          level(lambda n: {"shapes": [dict(BOX, kind="stairs", steps=n)]})),
    Limit("sites", "Placed structures", 65536, games.sites, far=400000),
    Limit("structures", "Structures and materials", 4096,
          many("structures", games.BLOCK, STONE), far=9000),
    Limit("materials", "Structures and materials", 256, many("materials", {"density": 1})),
    Limit("depth of parts", "Parts of a structure", 6, structure(games.nested_parts)),
    Limit("parts", "Parts of a structure", 131072, structure(
        lambda n: {"parts": games.grid(n, {"size": [0.5] * 3}, 1 / 2)}), far=200000),
    Limit("anchors", "Anchors", 64, structure(lambda n: {"anchors": ["ground"] * n})),
    Limit("sides", "A pillar's", 64, structure(
        lambda n: {"parts": [{"kind": "pillar", "radius": 1, "height": 1, "sides": n}]})),
    Limit("points of a hull", "A hull", 4096, structure(games.hull), far=20000),
    Limit("cells", "A level of split", 256, structure(lambda n: {"split": [{"cells": n}]})),
]

ANIMATION = [
    Limit("bones", "A rig", 1024, art.animated(art.model), far=60000),
    Limit("chained bones", "A rig", 1024, art.animated(lambda n: art.model(n, is_chain=True)),
          far=60000),
    Limit("clips", "Clips", 8192, lambda n: many("clips", art.CLIP, art.RIGGED)(n - 1), far=20000),
    Limit("states", "A rig", 64, art.rig(lambda n: {"states": named(n - 10, {})})),
    Limit("layers", "A rig", 4, art.rig(lambda n: {"layers": named(n - 1, {})}),
          stated="at most 3 others"),
    Limit("packs", "A rig", 16, art.rig(lambda n: {"packs": [
        *({"tag": tag, "idle": "c"} for tag in names(n - 1, "T")), {"idle": "c"}]})),
    Limit("move clips", "A rig", 32, art.gait),
    Limit("notifies", "A clip", 32, art.clip(lambda n: {"notifies": [{"at": 0, "tag": "T0"}] * n})),
    Limit("windows", "A clip", 32,
          art.clip(lambda n: {"windows": [{"from": 0, "to": 1, "tag": "T0"}] * n})),
    Limit("sections", "A clip", 32,
          art.clip(lambda n: {"sections": named(n, {"from": 0, "to": 1})})),
    Limit("bones to match", "A clip", 16, art.clip(lambda n: {"match": names(n, "b")}), far=64),
]

SPEECH = [
    Limit("lines", "Lines of a game", 16384, many("lines", LINE), far=20000),
    Limit("seconds of a line", "Lines of a game", 600, one("lines", lambda n: {"seconds": n})),
    Limit("choices", "Lines to choose", 64, games.line_choices),
    Limit("seconds of a recording", "A recording", 120, art.recording),
    Limit("channels", "A recording", 32, lambda n: art.recording(channels=n)),
    Limit("sample rate", "A recording", 384000, lambda n: art.recording(0.2, n), far=800000,
          stated="384 kHz"),
    Limit("text of a line", "A line's text", 8000,
          lambda n: art.recording(text="a" + " " * (n - 2) + "a"), far=1 << 20),
    Limit("morphs", "Morphs of a face", 128,
          art.dressed("face", lambda n: {"morphs": named(n, {"blink": 1})}), far=30000),
    Limit("emotions", "Emotions of a face", 16, art.dressed("face", lambda n: {
        "emotions": named(n - 5, {"valence": 0.5, "arousal": 0.5})}), far=20000),
    Limit("colliders", "Helpers; colliders", 32, art.dressed("secondary", lambda n: {
        "colliders": named(n, {"bone": "b0", "radius": 1}),
        "physics": [{"type": "chain", "bones": [f"b{min(n, 1022)}"], "colliders": names(n)}]},
        is_chain=True), far=20000),
    Limit("helpers", "Helpers; colliders", 128, art.dressed("secondary", lambda n: {"helpers": [
        {"type": "twist", "bone": f"b{index + 1}", "source": "b0"} for index in range(n)]}),
        far=1000),
    Limit("chains", "Helpers; colliders", 32, art.dressed("secondary", lambda n: {"physics": [
        {"type": "chain", "bones": [f"b{index + 1}"], "tip": 1} for index in range(n)]})),
    Limit("joints of a chain", "Joints of one chain", 33, art.dressed("secondary", lambda n: {
        "physics": [{"type": "chain", "bones": ["b2"]}]}, is_chain=True)),
]

CUTSCENES = [
    Limit("cutscenes", "Cutscenes of a game", 256, many("cutscenes", rules())),
    Limit("seconds of a cutscene", "Cutscenes of a game", 3600,
          one("cutscenes", lambda n: rules(frames=n)), stated="an hour"),
    Limit("roles in a session", "Cutscenes of a game", 32,
          one("cutscenes", lambda n: rules(roles=named(n, {}))), far=90000),
    Limit("events in a session", "Cutscenes of a game", 256, one("cutscenes", lambda n: rules(
        events=[{"frame": 0, "kind": "break", "at": [0, 0, 0], "radius": 1}] * n))),
    Limit("name of a role", "The name of a cutscene", 63,
          one("cutscenes", lambda n: rules(roles={"r" * n: {}}))),
    Limit("trigger volumes", "Trigger volumes", 64,
          level(lambda n: {"triggers": [dict(BOX, cutscene="c")] * n}, CUTSCENE)),
    Limit("frames", "Frames, cuts", 1000000, lambda n: art.screenplay(frames=n)),
    Limit("cuts", "Frames, cuts", 1024, art.screenplay, far=5000),
    Limit("roles", "Frames, cuts", 128, art.cast, far=30000),
    Limit("files of a cut", "Files of a cut", 16, lambda n: art.screenplay(files=n)),
    Limit("tracks", "Tracks of the master", 1024,
          lambda n: art.screenplay(tracks=art.lights(n - 1)), far=30000),
    Limit("spans", "Spans and events", 8192, art.spans),
    Limit("languages", "Weights, parameters", 256, lambda n: art.screenplay(tracks=[
        {"kind": "subtitle", "frame": 0, "frames": 1, "text": named(n, "Hi")}]), far=90000),
    Limit("cuts of a list", "Frames, cuts", 1024, lambda n: art.shot_list(names(n)), far=4000),
    Limit("rows above a header", "Rows of a list", 32, lambda n: art.shot_list(["a"], above=n)),
    Limit("name of a cut", "The name of a cut or", 63, lambda n: art.shot_list(["c" * n])),
]

LIMITS = FILES + GAME + ABILITIES + COMBAT + PLACES + ANIMATION + SPEECH + CUTSCENES


def along(name: str, large: int = 0) -> Axis:
    """The axis that ends at a limit."""
    limit = next(limit for limit in LIMITS if limit.name == name)
    return Axis(name, large or limit.most, limit.make)


def applications(count: int) -> Input:
    return games.scenario({"effects/e.json": {}}, {
        "actors": {"a": {}}, "steps": [{"apply": "e", "to": "a"}] * count + [{"expect": "a"}]})


AXES = [
    *map(along, ("tags", "attributes", "curves", "caller names", "steps", "operations", "bones",
                 "chained bones", "loadouts", "spawn points", "population", "sites", "structures",
                 "weapons", "cuts", "roles", "tracks", "spans", "cuts of a list", "helpers",
                 "points of a hull", "morphs", "actors of a scenario", "pawns", "levels")),
    along("files", 10000), along("effects", 10000), along("abilities", 10000),
    along("lines", 10000), along("triangles", 204800), along("seconds of a recording", 60),
    Axis("tagged abilities", 10000, games.abilities_with_tags),
    Axis("tagged effects", 10000, games.effects_with_tags),
    Axis("tags of one effect", 30000, tagged("effects", lambda tags: {"asset_tags": tags})),
    Axis("tags of one query", 30000, tagged("effects", lambda tags: {"apply_if": {"any": tags}})),
    Axis("unknown names", 20000, games.unknown_names, status=1),
    Axis("length of an unknown name", 3000000, games.long_unknown_name, status=1),
    Axis("unknown models", 5000, lambda n: art.models_of_clips(n, "models/old"), status=1),
    Axis("unknown subtitles", 10000, art.stray_subtitles),
    Axis("models", 8000, art.models_of_clips),
    Axis("recorded lines", 16000, art.spoken),
    Axis("inherited entries", 20000, games.heir),
    Axis("uses of parameters", 30000, games.used_parameters),
    # Each is built on its own, and each build lists all of the art.
    Axis("cutscenes of the art", 100, art.scenes, most_growth=120),
    Axis("recordings of a batch", 1000, art.recordings),
    Axis("roles of a list", 120, lambda n: art.shot_list(["a"], roles=n)),
    Axis("unknown keys", 50000, one("effects", lambda n: named(n, 1)), status=1),
    Axis("parameters", 50000, one("effects", lambda n: {"params": named(n, 1)})),
    Axis("extends chain", 10000, games.chain),
    Axis("on_apply chain", 10000, games.effects_that_apply_the_next),
    along("redirects"),
    Axis("rows of tags", 30000, games.tag_rows),
    Axis("points of a curve", 50000, games.curve_points),
    Axis("keys of a clip", 100000, art.animated(lambda n: art.model(keys=n))),
    Axis("moving bones", 1000, art.animated(lambda n: art.model(n, keys=30, moved=n))),
    Axis("clips of one model", 5000, art.clips_of_one_model),
    along("parts", 20000),
    Axis("shapes", 10000, level(lambda n: {"shapes": [dict(BOX, kind="box")] * n})),
    Axis("places", 10000, level(lambda n: {"places": named(n, {"at": [0, 0, 0]})})),
    Axis("keys of a track", 30000, art.curve_keys),
    Axis("words of a line", 100, lambda n: art.recording(n * 0.3, text="hello " * n)),
    Axis("steps of a scenario", 20000, applications),
]
