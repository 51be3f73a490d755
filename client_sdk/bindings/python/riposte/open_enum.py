"""The base of the enumerations."""

from enum import IntEnum
from typing import Any


class OpenEnum(IntEnum):
    """It also takes the values that a later library adds, named as in UNKNOWN_7."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_ = f"UNKNOWN_{value}"
        member._value_ = value
        return member
