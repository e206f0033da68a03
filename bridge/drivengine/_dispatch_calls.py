"""A simulation's calls about incidents and those who respond to them."""

from typing import Annotated

from msgspec import Meta

from drivengine._boundary import integer, take_bytes
from drivengine._calls import Calls
from drivengine_core.dispatch.reports import (
    HIGHEST_LEVEL,
    Admission,
    Assignment,
    Incident,
    IncidentState,
    Peer,
    Responders,
    WantedResponse,
)
from drivengine_core.errors import ArgumentError
from drivengine_core.runtime import dispatch_inputs
from drivengine_core.runtime.city_inputs import SetAlarm
from drivengine_core.traffic.state.structs import Alarm
from drivengine_core.vehicles import RESPONDER_SPECS, Service, VehicleSpec

_WantedLevel = Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]


class DispatchCalls(Calls):
    def report_incident(self, report: Incident) -> Admission:
        """Open an incident, to which police, fire engines or ambulances are sent; or hear why not.

        A fire near another joins that one's cluster. Raises `ArgumentError` unless the report has
        either a position or a car, and a level or a demand above 0.
        """
        return self._submit(
            dispatch_inputs.ReportIncident(self._boundary.take(report, Incident, "report"))
        )

    def update_incident(self, incident: int, report: Incident) -> None:
        """Say how things stand now. A level of 0 resolves it, if it is not a scripted one.

        Raises `ArgumentError` if its kind or its owner would change, or if it is another peer's.
        """
        native = self._boundary.take(report, Incident, "report")
        self._submit(dispatch_inputs.UpdateIncident(integer(incident, "incident"), native))

    def cancel_incident(self, incident: int) -> None:
        """Close an incident and release its responders.

        Raises `ArgumentError` for another peer's.
        """
        self._submit(dispatch_inputs.CancelIncident(integer(incident, "incident")))

    def incidents(self) -> list[IncidentState]:
        """The open incidents: this simulation's, the oldest first, and then the mirrored ones."""
        dispatch = self._runtime.dispatch
        return [
            *map(self._boundary.give, dispatch.states() + dispatch.registry.mirrors.incidents())
        ]

    def assignments(self) -> list[Assignment]:
        """Which responder has been sent to which incident, in the order of `incidents`.

        A completed one stays in the list for five seconds.
        """
        dispatch = self._runtime.dispatch
        return dispatch.assignments.records() + dispatch.registry.mirrors.assignments()

    def responder_spec(self, service: Service) -> VehicleSpec:
        """The vehicle that dispatch brings in. Any car whose spec has a service may be sent.

        Raises `ArgumentError` for `Service.CIVILIAN`.
        """
        if (native := self._boundary.take(service, Service, "service")) == Service.CIVILIAN:
            raise ArgumentError("a civilian is no responder")
        return self._boundary.give(RESPONDER_SPECS[native])

    def fleet(self) -> Responders:
        """How many vehicles of each service dispatch may bring in."""
        return self._runtime.dispatch.fleet.limits

    def set_fleet(self, fleet: Responders) -> None:
        """Say how many vehicles dispatch may bring in, beside those that the host has added."""
        self._submit(dispatch_inputs.SetFleet(self._boundary.take(fleet, Responders, "fleet")))

    def wanted_response(self, level: int) -> WantedResponse:
        """What a wanted level, from 1 to 5, brings: pursuers, roadblocks and tactics."""
        return self._runtime.dispatch.responses[self._boundary.take(level, _WantedLevel, "level")]

    def set_wanted_response(self, level: int, response: WantedResponse) -> None:
        """Change what a wanted level, from 1 to 5, brings."""
        self._submit(
            dispatch_inputs.SetWantedResponse(
                self._boundary.take(level, _WantedLevel, "level"),
                self._boundary.take(response, WantedResponse, "response"),
            )
        )

    def set_alarm(self, car: int, alarm: Alarm) -> None:
        """Work any car's beacons and siren. Dispatch works those of the cars that it sends."""
        self._submit(SetAlarm(integer(car, "car"), self._boundary.take(alarm, Alarm, "alarm")))

    def set_peer(self, peer: int) -> None:
        """Give this simulation its number among those that mirror one another. It starts as 0.

        Raises `ArgumentError` while it has open incidents, or if it mirrors a peer of that number.
        """
        self._submit(dispatch_inputs.SetPeer(self._boundary.take(peer, Peer, "peer")))

    def dispatch_bytes(self) -> bytes:
        """This simulation's own incidents and assignments, for its peers to mirror."""
        return self._runtime.dispatch.to_bytes()

    def mirror_dispatch(self, data: bytes) -> int:
        """Take another simulation's `dispatch_bytes`, and return that peer's number.

        They replace what was known of its records. Raises `ArgumentError` if they are damaged.
        """
        return self._submit(dispatch_inputs.MirrorDispatch(take_bytes(data, "a peer")))

    def forget_peer(self, peer: int) -> None:
        """Drop the records of a peer that has left."""
        self._submit(dispatch_inputs.ForgetPeer(integer(peer, "peer")))
