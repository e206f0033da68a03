"""What a call raises when it refuses. A refused call has changed nothing."""


class DrivEngineError(Exception):
    """The base of every error that DrivEngine raises on purpose."""


class ArgumentError(DrivEngineError, ValueError):
    """An argument is of the wrong kind, not finite or out of range."""


class UnknownIdError(DrivEngineError, LookupError):
    """An id names nothing, or something that is gone."""


class MapError(DrivEngineError, ValueError):
    """Bytes cannot be read as a map."""


class SaveError(DrivEngineError, ValueError):
    """A snapshot or a recording is damaged, or from another map or a later release."""


class PacketError(DrivEngineError, ValueError):
    """A multiplayer packet is damaged, from another release, or sent the wrong way."""


class CommandError(DrivEngineError, ValueError):
    """A command does not fit the road document."""


class NotIncludedError(DrivEngineError):
    """The call needs a part that a game-only SDK leaves out."""
