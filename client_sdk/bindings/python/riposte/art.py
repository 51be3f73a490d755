"""A game's art: files, JSON and models."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any, Union

from . import raw
from .context import Context
from .conversion import decoded, encoded, from_c, sized, to_c
from .enums import DatumKind
from .handle import Handle, call, list_of
from .values import (ArtModel, CutsceneCut, CutsceneFrame, CutsceneTime, FaceDirection, FaceInfo,
                     LineArt, Matrix4, MorphWeight)

Json = Union[None, bool, float, str, list["Json"], dict[str, "Json"]]


def entries(container: int) -> Iterator[int]:
    entry = call("rp_datum_first", container)
    while entry:
        yield entry
        entry = call("rp_datum_next", entry)


def face_channels() -> list[str]:
    """Their names, in the order of `FaceInfo.channels`."""
    names = (call("rp_face_channel_name", number) for number in range(raw.RP_MAX_FACE_CHANNELS))
    return [decoded(name) for name in names if name]


class Art(Handle):
    """A set of files, by their paths in a game's folder."""

    def __init__(self, context: Context | None = None, *, adopting: int | None = None) -> None:
        """`adopting` is a handle that the SDK has made."""
        super().__init__("art", adopting or call("rp_art_create", context and context.handle))

    def add(self, path: str, contents: bytes) -> None:
        self._call("rp_art_add", encoded(path), contents, len(contents))

    def file(self, path: str) -> bytes | None:
        size = ctypes.c_size_t()
        contents = self._call("rp_art_file", encoded(path), size)
        return ctypes.string_at(contents, size.value) if contents else None

    def json(self, path: str) -> Json:
        """None if it is missing, or after a problem. Its numbers have 32 bits."""
        return self._plain(self._call("rp_art_json", encoded(path)))

    def open_model(self, path: str) -> "Model | None":
        """A .gltf or .glb file. None after a problem."""
        pointer = self._call("rp_art_open_model", encoded(path), None)
        return Model(self, pointer) if pointer else None

    def open_cutscene(self, folder: str) -> "CutscenePlayer | None":
        """By its folder, such as "art/cutscenes/opening". None after a problem."""
        pointer = self._call("rp_art_open_cutscene", encoded(folder))
        return CutscenePlayer(self, pointer) if pointer else None

    def line(self, name: str, voice: str | None = None, subtitles: str | None = None,
             fallback: str | None = None) -> LineArt:
        """Its sound, track and subtitle, in those languages."""
        given = {"voice": voice, "subtitles": subtitles, "fallback": fallback}
        languages = {key: encoded(text) for key, text in given.items() if text}
        found = raw.rp_line_art()
        self._call("rp_art_line", encoded(name), sized(raw.rp_languages, **languages), found)
        return from_c(LineArt, found)

    def face(self, direction: FaceDirection) -> FaceInfo:
        """With no client, as in a cutscene."""
        info = raw.rp_face_info()
        self._call("rp_art_face", to_c(raw.rp_face_direction, direction), info)
        return from_c(FaceInfo, info)

    def face_morphs(self, face: str, info: FaceInfo) -> list[MorphWeight]:
        """`face` is the path of a description, or "" for the built-in one."""
        return self._list(MorphWeight, raw.rp_morph_weight, "rp_art_face_morphs", encoded(face),
                          to_c(raw.rp_face_info, info))

    def problems(self) -> list[str]:
        """The mistakes in files that were found since the last call."""
        self._call("rp_art_status")
        found = []
        while problem := self._call("rp_art_next_problem"):
            found.append(decoded(problem))
        return found

    def _plain(self, datum: int) -> Json:
        match call("rp_datum_kind_of", datum):
            case DatumKind.FLAG:
                return bool(self._call("rp_art_flag", datum, False))
            case DatumKind.NUMBER:
                return float(self._call("rp_art_number", datum, -math.inf, math.inf, 0))
            case DatumKind.TEXT:
                return decoded(self._call("rp_art_text", datum, b""))
            case DatumKind.LIST:
                return [self._plain(entry) for entry in entries(datum)]
            case DatumKind.OBJECT:
                return {decoded(call("rp_datum_key", entry)): self._plain(entry)
                        for entry in entries(datum)}
        return None


class Model:
    """It works until its art is closed. Without a clip, or with an unknown one, it is at rest."""

    def __init__(self, art: Art, pointer: Any) -> None:
        self._art = art
        self._pointer = pointer

    def contents(self) -> ArtModel:
        """A copy of its meshes, materials, bones and list of clips."""
        return from_c(ArtModel, self.pointer.contents)

    def pose(self, clip: str = "", seconds: float = 0) -> list[Matrix4]:
        """One for each bone, in the model's space."""
        return list_of(Matrix4, raw.rp_matrix4, self._sampler("rp_art_pose", clip, seconds))

    def skinning(self, clip: str = "", seconds: float = 0) -> list[Matrix4]:
        """One for each joint, from a vertex to the model's space."""
        return list_of(Matrix4, raw.rp_matrix4, self._sampler("rp_art_skinning", clip, seconds))

    def morph_weights(self, clip: str = "", seconds: float = 0) -> list[float]:
        return list_of(float, ctypes.c_float, self._sampler("rp_art_morph_weights", clip, seconds))

    @property
    def pointer(self) -> Any:
        """For the functions of `raw`. Raises if its art is closed."""
        call("rp_art_status", self._art.handle)
        return self._pointer

    def _sampler(self, function: str, clip: str, seconds: float) -> Any:
        model = self.pointer
        index = call("rp_art_find_clip", model, encoded(clip)) if clip else raw.RP_AT_REST
        return lambda *array: call(function, model, index, seconds, *array)


class CutscenePlayer:
    """Evaluates a cutscene at any time, until its art is closed."""

    def __init__(self, art: Art, pointer: Any) -> None:
        self._art = art
        self._pointer = pointer
        cutscene = pointer.contents
        roles = cutscene.roles[:cutscene.role_count]
        self.rate: float = cutscene.rate
        self.seconds: float = cutscene.seconds
        self.movie = decoded(cutscene.movie)
        self.cuts = [from_c(CutsceneCut, cut) for cut in cutscene.cuts[:cutscene.cut_count]]
        # Their models, by their names, in the order of a frame's poses.
        self.roles = {decoded(role.name): Model(art, role.model) if role.model else None
                      for role in roles}
        self.events: list[tuple[int, Json]] = [
            (event.frame, art._plain(event.action))
            for event in cutscene.events[:cutscene.event_count]]

    def evaluate(self, time: CutsceneTime | float) -> CutsceneFrame:
        """A number stands for a time with only its `seconds`."""
        given = time if isinstance(time, CutsceneTime) else CutsceneTime(seconds=time)
        frame = raw.rp_cutscene_frame()
        call("rp_cutscene_evaluate", self.pointer, to_c(raw.rp_cutscene_time, given), frame)
        return from_c(CutsceneFrame, frame)

    def load_cut(self, cut: int, time: CutsceneTime = CutsceneTime()) -> None:
        """Reads its motions, and its lines in the languages of `time`, ahead of need."""
        call("rp_cutscene_load_cut", self.pointer, cut, to_c(raw.rp_cutscene_time, time))

    @property
    def pointer(self) -> Any:
        """For the functions of `raw`. Raises if its art is closed."""
        call("rp_art_status", self._art.handle)
        return self._pointer
