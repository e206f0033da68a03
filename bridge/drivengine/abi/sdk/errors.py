"""How the build of an SDK fails."""

from drivengine_core.errors import DrivEngineError


class SdkError(DrivEngineError):
    """A tool is missing or has failed, or the folder cannot be written."""
