"""Games that have a given number of one thing, and little else."""
import math
from collections.abc import Callable

from trial import Files, Input, Maker, Object

HEALTH: Files = {"attributes/a.json": {"Health": {"base": 100}}}
STONE: Files = {"materials/stone.json": {"density": 2400}}
SPAWN: Object = {"spawns": [{"at": [0, 0, 0]}], "shapes": [{"kind": "floor", "size": [9, 9]}]}
GUN: Object = {"strike": {"hitscan": {"range": 9}}, "interval": 1}
BLOCK: Object = {"material": "stone", "parts": [{"size": [1, 1, 1]}]}
PAWN: Files = {"pawns/p.json": {}}


def game(files: Files, **settings: object) -> Input:
    return Input({"game.json": dict(settings, format=1), **files})


def names(count: int, stem: str = "n") -> list[str]:
    return [f"{stem}{index}" for index in range(count)]


def named(count: int, value: object, stem: str = "n") -> Object:
    return dict.fromkeys(names(count, stem), value)


def assets(folder: str, count: int, asset: object) -> Object:
    return {f"{folder}/{name}.json": asset for name in names(count)}


def many(folder: str, asset: object, others: Files | None = None) -> Maker:
    return lambda count: game({**assets(folder, count, asset), **(others or {})})


def one(folder: str, make: Callable[[int], object], others: Files | None = None) -> Maker:
    return lambda count: game({f"{folder}/it.json": make(count), **(others or {})})


def tag_list(count: int) -> Files:
    return {"tags/t.json": names(count, "T")}


def tagged(folder: str, make: Callable[[list[str]], object]) -> Maker:
    return lambda count: game({f"{folder}/it.json": make(names(count, "T")), **tag_list(count)})


def attribute_list(count: int) -> Files:
    return {"attributes/a.json": named(count, {"base": 1})}


def steps(make: Callable[[int], object], others: Files | None = None) -> Maker:
    return one("abilities", lambda count: {"steps": make(count)}, others)


def strike(make: Callable[[int], object]) -> Maker:
    return steps(lambda count: [{"strike": make(count)}])


def expression(make: Callable[[int], str]) -> Maker:
    return one("effects", lambda count: {
        "modifiers": [{"attribute": "Health", "value": make(count)}]}, HEALTH)


def sum_of(terms: int) -> str:
    return "+".join(["level"] * terms)


def level(make: Callable[[int], Object], others: Files | None = None) -> Maker:
    return one("levels", lambda count: {**SPAWN, **make(count)}, others)


def structure(make: Callable[[int], Object]) -> Maker:
    return one("structures", lambda count: BLOCK | make(count), STONE)


def mode(make: Callable[[int], object]) -> Maker:
    return one("modes", make, PAWN)


def weapon(make: Callable[[int], Object]) -> Maker:
    return one("weapons", lambda count: {**GUN, **make(count)})


def padded(size: int) -> str:
    return "{}".ljust(size)


def files_in_all(count: int) -> Input:
    return game({f"tags/{index}.json": "[]" for index in range(count - 1)})


def bytes_in_all(mebibytes: int) -> Input:
    files = assets("effects", mebibytes - 1, padded(1 << 20))
    return Input({**files, "game.json": '{"format": 1}'.ljust(1 << 20)})


def long_path(size: int) -> Input:
    folders, rest = divmod(size - len("effects/e.json"), 100)
    return game({"effects/" + ("d" * 99 + "/") * folders + "e" * (rest + 1) + ".json": {}})


def nested(depth: int) -> str:
    return '{"abstract": true, "params": {"p": ' + "[" * (depth - 2) + "]" * (depth - 2) + "}}"


def expanded(size: int) -> object:
    return {"params": {"p": "1"}, "duration": "$p".ljust(size - 1)}


def chain(count: int) -> Input:
    children = {f"effects/n{index}.json": {"extends": f"n{index + 1}"} for index in range(count)}
    return game({**children, f"effects/n{count}.json": {"duration": 1}})


def effects_that_apply_the_next(count: int) -> Input:
    links = {f"effects/n{index}.json": {"on_apply": [f"n{index + 1}"]} for index in range(count)}
    return game({**links, f"effects/n{count}.json": {}})


def redirects(chains: int, length: int) -> Input:
    rows = [f'+GameplayTagRedirects=(OldTagName="{tag}_{link}",NewTagName="{tag}_{link + 1}")'
            for tag in names(chains) for link in range(length)]
    ends = [f'+GameplayTagList=(Tag="{tag}_{length}")' for tag in names(chains)]
    return game({"tags/t.ini": "\n".join(rows + ends)})


def tag_rows(count: int) -> Input:
    return game({"tags/t.csv": "\n".join(["---,Tag", *(f"{tag},{tag}" for tag in names(count))])})


def curve_rows(count: int) -> Input:
    return game({"curves/c.csv": "\n".join(["---,1,2", *(f"{row},1,2" for row in names(count))])})


def curve_points(count: int) -> Input:
    cells = ",".join(map(str, range(count)))
    return game({"curves/c.csv": f"---,{cells}\nc,{cells}\n"})


def buttons(count: int) -> Input:
    return game({f"abilities/{name}.json": {"input": name} for name in names(count)})


def abilities_with_tags(count: int) -> Input:
    return game({**tag_list(count), **{
        f"abilities/{tag}.json": {"ability_tags": [tag], "cancel_abilities_with_tag": [tag],
                                  "activation_owned_tags": [tag], "requestable": True}
        for tag in names(count, "T")}, **PAWN})


def effects_with_tags(count: int) -> Input:
    return game({**tag_list(count), **{
        f"effects/{tag}.json": {"duration": 1, "granted_tags": [tag], "remove_when": [tag]}
        for tag in names(count, "T")}})


def caller_names(count: int) -> Input:
    """With the four that every game has."""
    return game({**HEALTH, **{
        f"effects/n{first}.json": {"modifiers": [
            {"attribute": "Health", "value": f"caller.c{index}"}
            for index in range(first, min(first + 16, count))]}
        for first in range(4, count, 16)}})


def unknown_names(count: int) -> Input:
    return game({**tag_list(count), "effects/it.json": {"asset_tags": names(count, "U")}})


def heir(count: int) -> Input:
    """It replaces each of its parent's parameters, and takes each of its tags away."""
    tags = names(count, "T")
    return game({**tag_list(count),
                 "effects/a.json": {"params": named(count, 1), "asset_tags": tags},
                 "effects/b.json": {"extends": "a", "params": named(count, 2),
                                    "-asset_tags": tags[::-1]}})


def used_parameters(count: int) -> Input:
    return game({**tag_list(1), "effects/it.json": {
        "params": named(count, "T0"), "asset_tags": names(count, "$n")}})


def attribute_rows(count: int) -> Input:
    return game({"attributes/a.csv": "\n".join(
        ["---,BaseValue", *(f"{row},1" for row in names(count))])})


def hull(count: int) -> Object:
    """Points spread over a sphere."""
    heights = [1 - (2 * index + 1) / max(count, 4) for index in range(max(count, 4))]
    points = [[math.sqrt(1 - y * y) * math.cos(2.4 * index), 1 + y,
               math.sqrt(1 - y * y) * math.sin(2.4 * index)] for index, y in enumerate(heights)]
    return {"parts": [{"kind": "hull", "points": points}]}


def long_unknown_name(size: int) -> Input:
    return game({**tag_list(size // 100 + 1), "effects/it.json": {"asset_tags": ["U" * size]}})


def granted(count: int) -> Input:
    return game({**assets("abilities", count, {}), "pawns/p.json": {"abilities": names(count)}})


def line_choices(count: int) -> Input:
    return game({**assets("lines", count, {"seconds": 1}),
                 "abilities/it.json": {"steps": [{"say": names(count)}]}})


def follow_ups(count: int) -> Object:
    return {"area": {"radius": 1}, **({"then": follow_ups(count - 1)} if count else {})}


def nested_parts(depth: int) -> Object:
    return {"split": [[1, 1, 1]] * (depth - 1)}


def floor(triangles: int) -> Object:
    strips, rest = divmod(triangles, 2048)
    tiles: Object = {"kind": "floor", "size": [1024, 1], "tiles": [1024, 1]}
    triangle: Object = {"kind": "mesh", "vertices": [[0, 0, 0], [0, 0, 1], [1, 0, 0]],
                        "triangles": [[0, 1, 2]]}
    return {"shapes": [dict(shape, row={"count": count, "step": [0, 0, 1]})
                       for shape, count in ((tiles, strips), (triangle, rest)) if count]}


def grid(count: int, thing: Object, metres: float = 2) -> list[object]:
    """Rows of 256, so many metres apart."""
    return [dict(thing, at=[0, 0, first / 256 * metres],
                 row={"count": min(256, count - first), "step": [metres, 0, 0]})
            for first in range(0, count, 256)]


def sites(count: int) -> Input:
    return game({**STONE, "structures/s.json": BLOCK,
                 "levels/l.json": dict(SPAWN, structures=grid(count, {"structure": "s"}))})


def rules(**generated: object) -> Object:
    usual: Object = {"frame_rate": 1, "frames": 10}
    return {"version": 1, "generated": usual | generated}


def scenario(files: Files, content: object) -> Input:
    return Input(game({**files, "scenarios/s.json": content}).files, ("test", "."))


def active_effects(count: int) -> Input:
    return scenario(assets("effects", count, {"duration": 9}), {
        "actors": {"a": {}},
        "steps": [*({"apply": name, "to": "a"} for name in names(count)), {"expect": "a"}]})


def running_abilities(count: int) -> Input:
    return scenario(assets("abilities", count, {"steps": [{"wait": 9}]}), {
        "actors": {"a": {"abilities": names(count)}},
        "steps": [*({"activate": name, "by": "a"} for name in names(count)), {"expect": "a"}]})
