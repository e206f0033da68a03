"""Which vehicle classes may use an OpenDRIVE lane, by its type and its <access> records."""

from collections import defaultdict

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number
from drivengine_core.formats.opendrive.elements import Steps
from drivengine_core.roads.document import CLASS_NAMES, ClassName

Classes = frozenset[ClassName]

EVERYONE: Classes = frozenset(CLASS_NAMES)
_NOBODY: Classes = frozenset()
_BUSES: Classes = frozenset(("bus",))  # also for taxis and car pools, which have no class
_GENERAL_TYPES = (
    *("driving", "bidirectional", "shared", "entry", "exit", "mwyentry", "mwyexit"),
    *("onramp", "offramp", "connectingramp", "sliplane"),
)
# The lane types that are driven, in lower case.
DRIVEN_TYPES = dict.fromkeys(_GENERAL_TYPES, EVERYONE) | dict.fromkeys(
    ("bus", "taxi", "hov"), _BUSES
)

_DENIED: dict[str, Classes] = {
    "passengercar": frozenset(("car",)),
    "delivery": frozenset(("van",)),
    "bus": _BUSES,
    "truck": frozenset(("truck",)),
    "trucks": frozenset(("truck",)),
    "autonomoustraffic": EVERYONE,
}
_ALLOWED: dict[str, Classes] = _DENIED | {
    "passengercar": frozenset(("car", "van")),
    "taxi": _BUSES,
    "hov": _BUSES,
    **dict.fromkeys(("simulator", "throughtraffic", "none"), EVERYONE),
}


def read_access(lane: Element, usual: Classes, start: float) -> Steps[Classes]:
    """Records with one `sOffset` hold together, and replace those before them."""
    together = defaultdict(list)
    for record in lane.findall("access"):
        together[start + number(record, "sOffset", 0.0)].append(record)
    return Steps(usual, ((s, _admitted(records, usual)) for s, records in together.items()))


def _admitted(records: list[Element], usual: Classes) -> Classes:
    allowed, denied = [], []
    for record in records:
        names = [record.get("restriction"), *(it.get("type") for it in record.iter("restriction"))]
        for name in filter(None, names):
            user = name.lower().replace(" ", "")
            if record.get("rule") == "allow":
                allowed.append(_ALLOWED.get(user, _NOBODY))
            else:  # version 1.4 has no rule, and only denies
                denied.append(_DENIED.get(user, _NOBODY))
    return (_NOBODY.union(*allowed) if allowed else usual).difference(*denied)
