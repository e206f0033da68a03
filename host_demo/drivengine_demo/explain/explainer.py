"""Shows how the traffic works, over the picture of the town."""

from msgspec.structs import asdict

from drivengine_demo.town.stage_view import StageView
from drivengine_demo.town.world import World


class Explainer:
    def __init__(self, view: StageView, world: World) -> None:
        self._view, self._world = view, world

    def toggle(self) -> None:
        self._view.toggle_debug()

    def update(self) -> list[list[str]]:
        """Returns the figures of each line of text."""
        return self._debug_lines() if self._view.fleet.is_tinted else []

    def _debug_lines(self) -> list[list[str]]:
        world = self._world
        stats, summary = world.simulation.stats(), asdict(world.simulation.readiness_summary())
        readiness = (
            f"{name.replace('_', ' ')} {count}"
            for name, count in summary.items()
            if count or name == "ready"
        )
        figures = [", ".join(readiness), f"recycled {stats.recycled}"]
        if world.regions is not None:
            figures.append(f"regions {world.regions.loaded} of {world.regions.total}")
        return [
            [
                f"physical (pink) {stats.physical_cars}",
                f"kinematic (blue) {stats.cars - stats.physical_cars}",
                f"drawn {len(self._view.fleet.models)}",
            ],
            figures,
        ]
