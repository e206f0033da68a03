"""What every host needs on its side of the bridge. It mirrors, and never simulates or converts."""

from drivengine.host._batches import BatchKeeper
from drivengine.host._director import SignalDirector
from drivengine.host._mirror import Host, Mirror, TowingHost
from drivengine.host._people import PeopleMirror
from drivengine.host._streamer import RegionStreamer

__all__ = [
    "BatchKeeper",
    "Host",
    "Mirror",
    "PeopleMirror",
    "RegionStreamer",
    "SignalDirector",
    "TowingHost",
]
