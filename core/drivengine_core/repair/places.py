"""The places along roads and in junctions where bodies could touch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from drivengine_core.records import NONE, Floats
from drivengine_core.repair.contacts import Indices, Strand, find_contacts
from drivengine_core.repair.survey import Survey
from drivengine_core.repair.turns import Turn

_MOUTH = 5.0  # m of a road that the conflicts of its own junction cover


class _Places(NamedTuple):
    """A place is a station, counted through all roads, or `total` plus the id of a junction."""

    touching: Indices  # (n, 2): where bodies could touch
    low: Indices  # the stations under a low deck
    tightness: Floats  # of the tightest bend at each station


def touching_places(
    surveys: Mapping[int, Survey],
    turns: Mapping[int, Sequence[Turn]],
    bases: Mapping[int, int],
    total: int,
) -> _Places:
    strands: list[Strand] = []
    places, index_of = [], {}
    for road, survey in surveys.items():
        for key, track in survey.tracks.items():
            index_of[road, key] = len(strands)
            strands.append(Strand(track.points[:: track.step], track.open_widths[:: track.step]))
            places.append(bases[road] + np.arange(len(survey.along))[:: track.step])
    joins, covered_by = [], np.full((2, total), NONE)
    for turn in (turn for own in turns.values() for turn in own if turn.is_drivable):
        ends = turn.origin, turn.target
        origin, target = (index_of[it.arm.port.road, it.track.slot.key] for it in ends)
        if not len(points := turn.driven[::2]):
            joins.append((origin, target, 0.0))
            continue
        joins += [(origin, len(strands), -turn.room), (len(strands), target, -turn.room)]
        strands.append(Strand(points, np.full(len(points), 3.0), turn.junction))
        places.append(np.full(len(points), total + turn.junction))
        for (arm, survey, _), base in ((it, bases[it.arm.port.road]) for it in ends):
            row = base + survey.row_at(arm.port.end, turn.room + _MOUTH)
            if arm.port.end == "start":
                covered_by[0, base : row + 1] = total + turn.junction
            else:
                covered_by[1, row : base + len(survey.along)] = total + turn.junction
    if not strands:
        return _Places(np.zeros((0, 2), np.int64), np.zeros(0, np.int64), np.zeros(total))
    contacts, place_of = find_contacts(strands, joins), np.concatenate(places)
    pairs = np.sort(place_of[contacts.pairs], axis=1)
    is_covered = (covered_by[:, pairs[:, 0].clip(max=total - 1)] == pairs[:, 1]).any(axis=0)
    tightness = np.zeros(total)
    np.maximum.at(tightness, place_of[place_of < total], contacts.tightness[place_of < total])
    low = np.unique(place_of[contacts.low])
    return _Places(pairs[~is_covered | (pairs[:, 0] >= total)], low[low < total], tightness)
