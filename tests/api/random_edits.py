"""Draws commands of every kind that mostly fit a document."""

import numpy as np

from drivengine import roads
from drivengine.roads import (
    CrossSection,
    Junction,
    Movement,
    MovementFilter,
    Node,
    Phase,
    Port,
    Road,
    SignalPlan,
    Slot,
    Zone,
)

CONTROLS = "priority", "all_way_stop", "roundabout", "signals", "zipper", "rail_crossing"
NARROW = CrossSection((Slot(33, "lane", 3.0, "backward"),), (Slot(1, "lane", 3.0),))


def every_kind(editor, rng):
    """One command of each kind."""

    def pick(options, otherwise=1):
        options = list(options)
        return options[rng.integers(len(options))] if options else otherwise

    def near(point, reach):
        return tuple(np.add(point, rng.uniform(-1, 1, 3) * (reach, reach, reach / 40)).tolist())

    def flag():
        return bool(rng.integers(2))

    anywhere, names = near((60, 60, 0), 200), ["Docks", "Hill", "Park"]
    road, plan = pick(editor.road_ids()), pick(editor.signal_plan_ids())
    junction, other = pick(editor.junction_ids()), pick(editor.junction_ids())
    nodes = editor.road(road).nodes if editor.road_ids() else [Node(anywhere, NARROW)] * 2
    part = editor.junction(junction) if editor.junction_ids() else Junction(anywhere)
    node, middle = pick(range(len(nodes))), np.mean([nodes[0].point, nodes[1].point], axis=0)
    beside = near(middle, 8)
    arms, port = [arm.id for arm in part.arms], Port(road, pick(["start", "end"]))
    movement = Movement(pick(arms, 0), pick([1, 2, 33, 34]), pick(arms, 0), pick([1, 2, 33, 34]))
    groups = tuple((MovementFilter(junction, arm),) for arm in arms or [0])
    signals = SignalPlan(groups, tuple(Phase(9, (group,)) for group in range(len(groups))))
    corners = [(-90, -90, 0), (90, -90, 0), (90, 90, 0), (-90, 90, 0)]
    zone = Zone(pick(names), tuple(near(np.add(anywhere, corner), 9) for corner in corners))
    return [
        roads.SetDrivingSide(pick(["left", "right"])),
        roads.SetKeepToKerb(pick([True, False])),
        roads.AllowTrailers(pick([True, False])),
        roads.SetGeoreference(pick([None, "+proj=utm +zone=32"])),
        roads.AddRoad(Road((Node(near(part.point, 25), NARROW), Node(anywhere, NARROW)))),
        roads.RemoveRoad(road),
        roads.ChangeRoad(road, pick([None, "Mill Lane"]), pick([None, "motorway", "off_road"])),
        roads.InsertNode(road, near(middle, 8)),
        roads.MoveNode(road, node, near(nodes[node].point, 5)),
        roads.TurnNode(road, node, pick([None, near(np.subtract(nodes[1].point, middle), 5)])),
        roads.RemoveNode(road, node),
        roads.SetCrossSection(road, NARROW, pick([0, node])),
        roads.SetSlot(road, Slot(1, "lane", rng.uniform(1.5, 4), speed_limit=9.0), node),
        roads.SetLaneChange(road, 1, flag(), flag()),
        roads.SetLanes(road, pick(range(4)), pick(range(3))),
        roads.AddJunction(Junction(anywhere, control=pick(CONTROLS))),
        roads.RemoveJunction(junction),
        roads.MoveJunction(junction, near(part.point, 15)),
        roads.RenameJunction(junction, pick(names)),
        roads.AttachRoad(port, junction),
        roads.DetachRoad(port),
        roads.ChangeArm(junction, pick(arms, 0), is_entry=flag(), is_exit=flag()),
        roads.SetMovements(junction, pick([None, (movement,)])),
        roads.AddMovement(junction, movement),
        roads.RemoveMovements(MovementFilter(junction, pick(arms, 0), to_arm=pick(arms, 0))),
        roads.SetControl(junction, pick(CONTROLS), pick([None, plan])),
        roads.SetSign(junction, pick(arms, 0), pick([None, "stop", "give_way"])),
        roads.ConnectJunctions(junction, other, via=(anywhere,) * flag()),
        roads.SplitRoad(road, near(middle, 20)),
        roads.FitJunction(junction),
        roads.AddSignalPlan(signals),
        roads.ChangeSignalPlan(plan, signals),
        roads.RemoveSignalPlan(plan),
        roads.AddCrossing(road, beside, pick(["zebra", "unmarked", "none"])),
        roads.RemoveCrossing(road, beside),
        roads.AddParking(road, pick(["left", "right"]), pick([None, beside])),
        roads.RemoveParking(road, pick(["left", "right"])),
        roads.SetCycleLanes(road, pick([(), ("left",), ("left", "right")])),
        roads.AddBusStop(road, beside, flag()),
        roads.RemoveBusStop(road, beside),
        roads.SetBusLine(roads.BusLine(pick(names), (beside, anywhere))),
        roads.RemoveBusLine(pick(names)),
        roads.AddZone(zone),
        roads.ChangeZone(pick(names), zone),
        roads.RemoveZone(pick(names)),
        roads.MapZone("served by", pick(names), pick([None, *names])),
        roads.SetFootprints((roads.Footprint("building", zone.outline, height=9.0),)),
        roads.SetStreetName(road, pick(["", "Große Straße"])),
        roads.SetSpeedUnit(pick(["km/h", "mph"])),
    ]
