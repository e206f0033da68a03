"""What the header declares, with its comments. A comment is one line of text, or empty."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from drivengine.abi.roles import Role, Slot


@dataclass(frozen=True)
class Enumerator:
    name: str  # "DE_RULE_GIVE_WAY"
    word: str  # "give_way"
    value: int
    comment: str


@dataclass(frozen=True)
class Enumeration:
    name: str
    base: str  # the integer type that holds it
    values: tuple[Enumerator, ...]
    comment: str

    @property
    def is_bits(self) -> bool:
        return re.match(r"Bits\b", self.comment) is not None


@dataclass(frozen=True)
class Member:
    name: str
    base: str  # its type, or that of its rows, without `const` and stars. Text is "char".
    length: str | None  # of an array: a number, or the member that holds its count
    default: str | None  # as the struct's macro spells it
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Member, ...]  # without `size`, and without the counts of arrays
    comment: str
    is_sized: bool  # it begins with `size`
    # The values of its other macros by member: those of DE_CONDUCT_RECKLESS are under "reckless".
    presets: Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class Call:
    name: str
    slots: tuple[Slot, ...]
    heading: str  # of the section that it stands in
    comment: str

    @property
    def subject(self) -> str:
        """The first words of its heading: "frame" for "The frame: gather"."""
        return re.split(r"[.,:]", self.heading.lower())[0].removeprefix("the ")

    @property
    def handle(self) -> str | None:
        """The type of the object that it is made on."""
        return self.slots[0].base if self.slots and self.slots[0].role is Role.HANDLE else None

    @property
    def action(self) -> str:
        """Its name without its handle's: "set_clock" for `de_sim_set_clock`."""
        return self.name.removeprefix(f"{self.handle or 'de'}_")

    @property
    def results(self) -> list[Slot]:
        giving = Role.RESULT, Role.LENT_ARRAY, Role.NEW_HANDLE, Role.BUFFER
        return [slot for slot in self.slots if slot.role in giving]


@dataclass(frozen=True)
class Api:
    """Each kind is in the header's order, so a struct comes after those that it holds."""

    enumerations: Mapping[str, Enumeration]
    structs: Mapping[str, Struct]
    calls: tuple[Call, ...]
    handles: Mapping[str, str]  # the comment of each
    version: int | None  # DE_API_VERSION
