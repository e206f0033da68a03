"""All that is seen of a world."""

from drivengine_demo.explain.explainer import Explainer
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.hud.instruments import Instruments
from drivengine_demo.hud.markers import Markers
from drivengine_demo.hud.overlay import Overlay
from drivengine_demo.hud.status import status_line, wanted_line
from drivengine_demo.play.bindings import help_rows
from drivengine_demo.scene.effects.precipitation import RAIN, SNOW
from drivengine_demo.scene.view import SceneView
from drivengine_demo.town.weather import Sky
from drivengine_demo.world.world import World

_FALLS = {Sky.CLEAR: None, Sky.RAIN: RAIN, Sky.SNOW: SNOW}


class View(SceneView):
    def __init__(self, screen: Screen, world: World, *, has_help: bool = True) -> None:
        self._world = world
        self.instruments = Instruments(screen.overlay, world)
        super().__init__(screen, world)
        self.overlay = Overlay(screen.overlay, help_rows(has_gamepad=False))
        if not has_help:
            self.overlay.toggle_help()
        self.explainer = Explainer(self, world)
        self._fitted_to = 0.0  # an aspect

    def rebuild(self) -> None:
        super().rebuild()
        self.markers = Markers(self._town, self._world, self.fleet)
        self.instruments.rebuild()

    def set_gamepad(self, *, is_connected: bool) -> None:
        self.overlay.set_keys(help_rows(has_gamepad=is_connected))

    def update(self) -> None:
        world, rules = self._world, self._world.rules
        self.show_weather(_FALLS[rules.forecast.sky])
        self.fleet.wrecks.dents = rules.damage.dents
        super().update()
        self.spills.show(rules.damage.spills)
        self.flames.show(rules.crashes.fires.blazes, world.camera, world.time)

    def draw(self, frame_rate: float | None) -> None:
        self.update()
        self._world.stopwatch.lap("scene")
        if (aspect := self.screen.aspect) != self._fitted_to:
            self._fitted_to = aspect
            self.overlay.fit(aspect, floor=self.instruments.fit(aspect))
        self.markers.update()
        self.instruments.update()
        self.overlay.show(
            status_line(self._world, self.instruments.zone, frame_rate),
            self.explainer.update(),
            wanted_line(self._world.rules.wanted),
            self._world.rules.missions.figures,
            self._world.rules.notices.lines,
        )
        self._world.stopwatch.lap("overlay")
        self.screen.render()
        self._world.stopwatch.lap("renderer")
