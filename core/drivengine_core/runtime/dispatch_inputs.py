"""The inputs that concern dispatch."""

from dataclasses import dataclass

from drivengine_core.dispatch.reports import Admission, Incident, Responders, WantedResponse
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.state.structs import Cause


@dataclass(slots=True)
class ReportIncident(Input[Admission]):
    report: Incident

    def apply(self, runtime: Runtime) -> Admission:
        return runtime.dispatch.registry.admit(self.report)


@dataclass(slots=True)
class UpdateIncident(Input[None]):
    incident: int
    report: Incident

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.registry.amend(self.incident, self.report)


@dataclass(slots=True)
class CancelIncident(Input[None]):
    incident: int

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.close(runtime.dispatch.registry.case(self.incident), Cause.CANCELLED)
        runtime.population.forget_places()  # it may have had a roadblock


@dataclass(slots=True)
class SetFleet(Input[None]):
    fleet: Responders

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.fleet.limits = self.fleet


@dataclass(slots=True)
class SetWantedResponse(Input[None]):
    level: int
    response: WantedResponse

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.responses[self.level] = self.response


@dataclass(slots=True)
class SetPeer(Input[None]):
    peer: int

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.registry.set_peer(self.peer)


@dataclass(slots=True)
class MirrorDispatch(Input[int]):
    data: bytes

    def apply(self, runtime: Runtime) -> int:
        registry = runtime.dispatch.registry
        return registry.mirrors.take(self.data, registry.peer)


@dataclass(slots=True)
class ForgetPeer(Input[None]):
    peer: int

    def apply(self, runtime: Runtime) -> None:
        runtime.dispatch.registry.mirrors.forget(self.peer)
