"""The base of the data that the stages hand to each other."""

from msgspec import Struct


class Record(Struct, frozen=True, tag=True, array_like=True):
    """Quick to define, to make and to store. The tag tells the members of a union apart in the cache."""
