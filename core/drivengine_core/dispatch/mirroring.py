"""Both registries as bytes, and the copies of other peers' registries."""

import zlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from drivengine_core.dispatch.reports import PEER_SHIFT, Assignment, IncidentState, Peer
from drivengine_core.errors import ArgumentError, UnknownIdError

MOST_INCIDENTS = 64  # of one peer
_MOST_PEERS = 256
_MOST_BYTES = 1 << 20
_MAGIC, _VERSION = b"DRIVDISP", 1
_CHECKSUM = 4  # bytes


class Registries(Struct, frozen=True):
    """One peer's records, in the native frame. Fields go by name, so later ones may be added."""

    peer: Peer
    incidents: Annotated[list[IncidentState], Meta(max_length=MOST_INCIDENTS)]
    assignments: list[Assignment]


def encode(registries: Registries) -> bytes:
    content = msgspec.msgpack.encode(registries)
    return _MAGIC + bytes([_VERSION]) + zlib.crc32(content).to_bytes(_CHECKSUM) + content


def _decode(data: bytes) -> Registries:
    head = len(_MAGIC) + 1
    checksum, content = data[head : head + _CHECKSUM], data[head + _CHECKSUM :]
    if not data.startswith(_MAGIC) or not content or len(data) > _MOST_BYTES:
        raise ArgumentError("these bytes are not dispatch's registries")
    if data[head - 1] != _VERSION:
        raise ArgumentError("the registries are from a later version of DrivEngine")
    if zlib.crc32(content) != int.from_bytes(checksum):
        raise ArgumentError("the registries are damaged: their checksum is wrong")
    try:
        registries = msgspec.msgpack.decode(content, type=Registries)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ArgumentError(f"the registries are malformed: {error}") from None
    named = [it.incident for it in registries.incidents]
    owners = {it >> PEER_SHIFT for it in named + [it.incident for it in registries.assignments]}
    owners |= {it.owner for it in registries.incidents}
    if len(set(named)) < len(named) or owners - {registries.peer}:
        raise ArgumentError("the registries are malformed: a record is doubled, or another peer's")
    return registries


class Mirrors:
    """They are only read: a remote incident is served by its owner."""

    def __init__(self) -> None:
        self.by_peer: dict[int, Registries] = {}

    def take(self, data: bytes, own_peer: int) -> int:
        theirs = _decode(data)
        if theirs.peer == own_peer:
            raise ArgumentError(
                f"the registries are from peer {own_peer}, which is this simulation's own number"
            )
        if theirs.peer not in self.by_peer and len(self.by_peer) == _MOST_PEERS:
            raise ArgumentError(f"at most {_MOST_PEERS} peers can be mirrored")
        self.by_peer[theirs.peer] = Registries(
            theirs.peer,
            [replace(it, is_remote=True) for it in theirs.incidents],
            [replace(it, is_remote=True) for it in theirs.assignments],
        )
        return theirs.peer

    def forget(self, peer: int) -> None:
        if self.by_peer.pop(peer, None) is None:
            raise UnknownIdError(f"peer {peer} is not mirrored")

    def incidents(self) -> list[IncidentState]:
        return [it for peer in sorted(self.by_peer) for it in self.by_peer[peer].incidents]

    def assignments(self) -> list[Assignment]:
        return [it for peer in sorted(self.by_peer) for it in self.by_peer[peer].assignments]
