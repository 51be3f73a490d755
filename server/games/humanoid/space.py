"""Vectors and rotations. Metres and degrees; y is up, z is forward and x is to the left."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y,
                   self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def towards(self, other: Vec, share: float) -> Vec:
        return self + (other - self) * share

    def sided(self, side: float) -> Vec:
        """As it is for the left side (1), and mirrored for the right (-1)."""
        return Vec(self.x * side, self.y, self.z)


LEFT = Vec(1, 0, 0)
UP = Vec(0, 1, 0)
DOWN = Vec(0, -1, 0)
FORWARD = Vec(0, 0, 1)


@dataclass(frozen=True, slots=True)
class Quat:
    axis: Vec = Vec()
    w: float = 1

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __mul__(self, other: Quat) -> Quat:
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Quat(axis, self.w * other.w - self.axis.dot(other.axis))

    def turn(self, vector: Vec) -> Vec:
        twice = self.axis.cross(vector) * 2
        return vector + twice * self.w + self.axis.cross(twice)

    def inverse(self) -> Quat:
        return Quat(self.axis * -1, self.w)

    def dot(self, other: Quat) -> float:
        return self.axis.dot(other.axis) + self.w * other.w

    def unit(self) -> Quat:
        scale = 1 / math.sqrt(self.dot(self))
        return Quat(self.axis * scale, self.w * scale)

    def near(self, other: Quat) -> Quat:
        """The same rotation, with the sign that is nearer to the other."""
        return self if self.dot(other) >= 0 else Quat(self.axis * -1, -self.w)

    def towards(self, other: Quat, share: float) -> Quat:
        other = other.near(self)
        return Quat(self.axis.towards(other.axis, share), mix(self.w, other.w, share)).unit()


def about(axis: Vec, degrees: float) -> Quat:
    half = math.radians(degrees) / 2
    return Quat(axis * math.sin(half), math.cos(half))


def euler(angles: Vec) -> Quat:
    """x pitches forwards, y yaws to the left, and z rolls to the right."""
    return about(UP, angles.y) * about(LEFT, angles.x) * about(FORWARD, angles.z)


def arc(start: Vec, end: Vec) -> Quat:
    """The shortest rotation between two unit vectors."""
    return Quat(start.cross(end), 1 + start.dot(end)).unit()


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def wave(turns: float) -> float:
    return math.cos(turns * math.tau)
