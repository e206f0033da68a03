"""What a C call returns, and the errors that only C can cause."""

import traceback
from enum import IntEnum

from drivengine._boundary import ShortBufferError
from drivengine_core.errors import (
    ArgumentError,
    CommandError,
    MapError,
    NotIncludedError,
    PacketError,
    SaveError,
    UnknownIdError,
)


class Status(IntEnum):
    OK = 1
    BAD_ARGUMENT = 2
    UNKNOWN_ID = 3
    BAD_MAP = 4
    BAD_COMMAND = 5
    NULL_POINTER = 6
    SHORT_BUFFER = 7
    STALE_HANDLE = 8
    BUSY = 9
    WRONG_VERSION = 10
    NO_RUNTIME = 11
    OUT_OF_MEMORY = 12
    INTERNAL_ERROR = 13
    BAD_SAVE = 14
    NOT_INCLUDED = 15
    BAD_PACKET = 16


class CallError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


_STATUSES = {
    ShortBufferError: Status.SHORT_BUFFER,  # before its base
    ArgumentError: Status.BAD_ARGUMENT,
    UnknownIdError: Status.UNKNOWN_ID,
    MapError: Status.BAD_MAP,
    CommandError: Status.BAD_COMMAND,
    SaveError: Status.BAD_SAVE,
    NotIncludedError: Status.NOT_INCLUDED,
    PacketError: Status.BAD_PACKET,
}


def explain(error: BaseException) -> tuple[Status, str]:
    """The status and the message for whatever a call has raised."""
    if isinstance(error, CallError):
        return error.status, str(error)
    if isinstance(error, MemoryError):
        return Status.OUT_OF_MEMORY, "there is not enough memory"
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    return Status.INTERNAL_ERROR, "".join(traceback.format_exception(error))
