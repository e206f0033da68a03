"""All that the public API says of a simulation, as plain data to compare between releases."""

import json

import msgspec
from api_scenes import cars_of, signals_of

from drivengine import Area


def _plain(value):
    return json.loads(msgspec.json.encode(value, enc_hook=lambda it: it.tolist()))


def _rows(table):
    return [{name: row[name] for name in table.dtype.names} for row in table]


def facts_of(sim, points):
    cars = {}
    for state in _rows(cars_of(sim)):
        car = int(state["car"])
        decision = json.loads(sim.explain(car))
        cars[car] = {
            "state": state,
            "spec": sim.spec_of(car),
            "personality": sim.personality_of(car),
            "readiness": sim.readiness(car),
            "route_state": sim.route_state(car),
            "wants_body": sim.wants_body(car),
            **{name: decision[name] for name in ("destination", "doing", "route", "junctions")},
        }
    places = [
        {
            "limit": sim.speed_zone_limit(it),
            "is_open": bool(sim.random_place(1, area=Area(it, 1.0))),
        }
        for it in map(tuple, points)
    ]
    return _plain(
        {
            "cars": cars,
            "incidents": sim.incidents(),
            "assignments": sim.assignments(),
            "places": places,
            "signals": _rows(signals_of(sim)),
            "members": _rows(sim.junction_members()),
            "stats": sim.stats(),
        }
    )
