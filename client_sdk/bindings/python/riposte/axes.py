# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""From Riposte's units and axes to an engine's, and back."""

import ctypes as c

from . import enums, raw, values
from .conversion import from_c, to_c
from .handle import call
from .vector import Vector


def position_to_engine(axes: enums.Axes, position: Vector) -> Vector:
    """For places, offsets and velocities."""
    result = call("rp_position_to_engine", axes, to_c(raw.rp_vector, position))
    return from_c(Vector, result)


def position_from_engine(axes: enums.Axes, position: Vector) -> Vector:
    """For places, offsets and velocities."""
    result = call("rp_position_from_engine", axes, to_c(raw.rp_vector, position))
    return from_c(Vector, result)


def direction_to_engine(axes: enums.Axes, direction: Vector) -> Vector:
    """These keep the length. Where the handedness differs, also reverse the corners of
    triangles."""
    result = call("rp_direction_to_engine", axes, to_c(raw.rp_vector, direction))
    return from_c(Vector, result)


def direction_from_engine(axes: enums.Axes, direction: Vector) -> Vector:
    """These keep the length. Where the handedness differs, also reverse the corners of
    triangles."""
    result = call("rp_direction_from_engine", axes, to_c(raw.rp_vector, direction))
    return from_c(Vector, result)


def rotation_to_engine(axes: enums.Axes, rotation: tuple[float, ...]) -> tuple[float, ...]:
    """Quaternions, as x, y, z, w, for a model that has been converted likewise. The two may be the
    same."""
    converted = (c.c_float * 4)()
    call("rp_rotation_to_engine", axes, to_c(c.c_float * 4, rotation), converted)
    return tuple(converted)


def rotation_from_engine(axes: enums.Axes, rotation: tuple[float, ...]) -> tuple[float, ...]:
    """Quaternions, as x, y, z, w, for a model that has been converted likewise. The two may be the
    same."""
    converted = (c.c_float * 4)()
    call("rp_rotation_from_engine", axes, to_c(c.c_float * 4, rotation), converted)
    return tuple(converted)


def matrix_to_engine(axes: enums.Axes, matrix: values.Matrix4) -> values.Matrix4:
    """For poses. It is still by columns, and takes the engine's positions to the engine's."""
    converted = raw.rp_matrix4()
    call("rp_matrix_to_engine", axes, to_c(raw.rp_matrix4, matrix), converted)
    return from_c(values.Matrix4, converted)


def yaw_to_engine(axes: enums.Axes, yaw: float) -> float:
    """The angles at which a camera looks the same way. A yaw comes out within half a turn of 0."""
    result = call("rp_yaw_to_engine", axes, yaw)
    return from_c(float, result)


def yaw_from_engine(axes: enums.Axes, yaw: float) -> float:
    """The angles at which a camera looks the same way. A yaw comes out within half a turn of 0."""
    result = call("rp_yaw_from_engine", axes, yaw)
    return from_c(float, result)


def pitch_to_engine(axes: enums.Axes, pitch: float) -> float:
    """The angles at which a camera looks the same way. A yaw comes out within half a turn of 0."""
    result = call("rp_pitch_to_engine", axes, pitch)
    return from_c(float, result)


def pitch_from_engine(axes: enums.Axes, pitch: float) -> float:
    """The angles at which a camera looks the same way. A yaw comes out within half a turn of 0."""
    result = call("rp_pitch_from_engine", axes, pitch)
    return from_c(float, result)
