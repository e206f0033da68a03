"""Takes another program's map from its reader, through the mending, to a checked document."""

import msgspec
import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.errors import CommandError, MapError
from drivengine_core.formats.map_scenery import scenery_commands
from drivengine_core.formats.opendrive.reader import read_opendrive
from drivengine_core.formats.sumo.reader import read_sumo
from drivengine_core.lanes.network import Problem
from drivengine_core.progress import Progress, portion
from drivengine_core.repair.passes import Mender
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import RoadDocument

READERS = {"OpenDRIVE": read_opendrive, "net": read_sumo}  # by root element

Imported = tuple[RoadDocument, list[Problem]]  # with what had to be repaired


def import_map(root: Element, progress: Progress) -> Imported:
    with np.errstate(all="ignore"):  # whatever overflows is refused by the document's limits
        reading = READERS[root.tag](root, portion(progress, 0.0, 0.35))
        mender = Mender(reading, portion(progress, 0.35, 0.9))
        commands = [*mender.commands(), *scenery_commands(root)]
    try:
        checked = msgspec.msgpack.decode(msgspec.msgpack.encode(commands), type=list[Command])
        document = run_commands(RoadDocument(), checked)[0]
    except (msgspec.ValidationError, CommandError) as error:
        raise MapError(f"the map describes an impossible road: {error}") from None
    progress(1.0)
    return document, mender.repairs
