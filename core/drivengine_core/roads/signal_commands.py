"""The commands that change signal plans."""

from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.roads.document import Edit, ObjectId, RoadDocument, SignalPlan
from drivengine_core.roads.storing import claim_id, find


class AddSignalPlan(Edit, frozen=True):
    """Add a signal plan, which may name junctions that are yet to come, and return its id."""

    plan: SignalPlan
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        _check(self.plan)
        plan_id = claim_id(document, self.id)
        document.signal_plans[plan_id] = self.plan
        return plan_id


class ChangeSignalPlan(Edit, frozen=True):
    """Replace a signal plan, for every junction that names it."""

    id: ObjectId
    plan: SignalPlan

    def run(self, document: RoadDocument) -> None:
        find(document.signal_plans, "signal plan", self.id)
        _check(self.plan)
        document.signal_plans[self.id] = self.plan


class RemoveSignalPlan(Edit, frozen=True):
    """Remove a signal plan. The junctions that named it get the usual one."""

    id: ObjectId

    def run(self, document: RoadDocument) -> None:
        find(document.signal_plans, "signal plan", self.id)
        del document.signal_plans[self.id]
        for number, junction in document.junctions.items():
            if junction.signal_plan == self.id:
                document.junctions[number] = replace(junction, signal_plan=None)


def _check(plan: SignalPlan) -> None:
    if max(plan.rail_groups, default=-1) >= len(plan.groups):
        raise CommandError(f"rail group {max(plan.rail_groups)} is missing")
    for number, phase in enumerate(plan.phases):
        listed = [*phase.protected, *phase.permitted, *phase.amber]
        if phase.longest is not None and phase.longest < phase.duration:
            raise CommandError(f"phase {number} has a longest time below its duration")
        if len(set(listed)) < len(listed):
            raise CommandError(f"phase {number} lists a group twice")
        if max(listed, default=-1) >= len(plan.groups):
            raise CommandError(f"phase {number} lists group {max(listed)}, which is missing")
