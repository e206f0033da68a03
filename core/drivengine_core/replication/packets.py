"""The bytes on the wire. Each packet stands alone, so that any other may be lost or come late."""

import math
import struct
import zlib
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from drivengine_core.errors import PacketError
from drivengine_core.records import Flags
from drivengine_core.replication.subjects import SUBJECTS, Integers, Subject

_MOST_BYTES = 1000  # which leaves room for a transport's own header in any datagram
EVERY_ID, NO_ID = (-(2**63), 2**63 - 1), (1, 0)

_VERSION = 1
_ENVELOPE = struct.Struct("<2sBBI")  # magic, version, sender, and the checksum of the rest
_HEADER = struct.Struct("<BBHdqqq")  # subject, timeline, rows, time, first id, and `covers`
_MOST_ROWS = 1024
_RAW_DEFLATE = -15
_LATEST = 1e12  # s


class Sender(IntEnum):
    SERVER = 0
    CLIENT = 1


class Update(NamedTuple):
    """How some things of one kind are at one moment."""

    subject: Subject
    timeline: int  # it changes whenever the server's time goes back
    time: float
    ids: Integers  # ascending
    is_gone: Flags
    numbers: Integers  # a row for each id
    covers: tuple[int, int]  # from the one id to the other, there are no more than these


def sealed(sender: Sender, content: bytes) -> bytes:
    packed = zlib.compress(content, 9, _RAW_DEFLATE)
    return _ENVELOPE.pack(b"DE", _VERSION, sender, zlib.crc32(packed)) + packed


def opened(sender: Sender, packet: bytes) -> bytes:
    if not _ENVELOPE.size < len(packet) <= _MOST_BYTES or not packet.startswith(b"DE"):
        raise PacketError(f"these {len(packet)} bytes are not a packet")
    _, version, origin, checksum = _ENVELOPE.unpack_from(packet)
    if zlib.crc32(packed := packet[_ENVELOPE.size :]) != checksum:
        raise PacketError("the packet is damaged: its checksum is wrong")
    if version != _VERSION:
        raise PacketError(f"the packet has format {version}, from another release of DrivEngine")
    if origin != sender:
        raise PacketError(f"the packet is not from a {sender.name.lower()}")
    try:
        return zlib.decompress(packed, _RAW_DEFLATE)  # which makes at most a megabyte of it
    except zlib.error as error:
        raise malformed(error) from None


def malformed(reason: object) -> PacketError:
    return PacketError(f"the packet is malformed: {reason}")


def packets_of(update: Update) -> list[bytes]:
    """As few as hold it."""
    count = len(update.ids)
    parts = math.ceil(count / _MOST_ROWS)
    if parts <= 1:
        if len(packet := sealed(Sender.SERVER, _encoded(update))) <= _MOST_BYTES:
            return [packet]
        parts = min(math.ceil(1.2 * len(packet) / _MOST_BYTES), count)  # each has its own header
    ends = [count * it // parts for it in range(parts + 1)]
    return [it for at in range(parts) for it in packets_of(_part(update, *ends[at : at + 2]))]


def _part(update: Update, start: int, end: int) -> Update:
    first, last = update.covers
    if first <= last:
        first = int(update.ids[start]) if start > 0 else first
        last = int(update.ids[end]) - 1 if end < len(update.ids) else last
    rows = slice(start, end)
    ids, is_gone, numbers = update.ids[rows], update.is_gone[rows], update.numbers[rows]
    return update._replace(ids=ids, is_gone=is_gone, numbers=numbers, covers=(first, last))


def _encoded(update: Update) -> bytes:
    """A column is its least value, and each row's excess in as few bytes as the largest needs.

    All first bytes come together, then all second ones, as that deflates best.
    """
    subject, timeline, time, ids, is_gone, numbers, covers = update
    first = int(ids[0]) if len(ids) else 0
    header = _HEADER.pack(SUBJECTS.index(subject), timeline, len(ids), time, first, *covers)
    if not len(ids):
        return header
    table = np.column_stack([np.diff(ids, prepend=first), is_gone, numbers])
    least = table.min(axis=0)
    planes = (table - least).astype("<u8").view(np.uint8).T
    is_used = planes.any(axis=1)
    parts = least.astype("<i8"), np.packbits(is_used), planes[is_used]
    return header + b"".join(it.tobytes() for it in parts)


def update_in(packet: bytes) -> Update:
    content = opened(Sender.SERVER, packet)
    try:
        kind, timeline, count, time, first, lowest, highest = _HEADER.unpack_from(content)
        subject = SUBJECTS[kind]
        if count > _MOST_ROWS or not 0 <= time <= _LATEST:
            raise ValueError(f"it has {count} rows for the time {time}")
        table = _table_in(content[_HEADER.size :], count, 2 + len(subject.grains))
        subject.check(table[:, 2:])
    except (struct.error, IndexError, ValueError) as error:
        raise malformed(error) from None
    ids, is_gone = first + np.cumsum(table[:, 0]), table[:, 1] != 0
    return Update(subject, timeline, time, ids, is_gone, table[:, 2:], (lowest, highest))


def _table_in(data: bytes, rows: int, columns: int) -> Integers:
    if rows == 0:
        return np.zeros((0, columns), np.int64)
    least = np.frombuffer(data, "<i8", columns)
    is_used = np.unpackbits(np.frombuffer(data, np.uint8, columns, least.nbytes)).astype(bool)
    planes = np.zeros((8 * columns, rows), np.uint8)
    planes[is_used] = np.frombuffer(data[9 * columns :], np.uint8).reshape(is_used.sum(), rows)
    return np.asarray(planes.T.copy().view("<i8") + least)
