"""The player's visits to the studio, which edits the roads under the running simulation."""

from drivengine_demo.devices.keyboard import Keyboard
from drivengine_demo.graphics.screen import TITLE, Screen
from drivengine_demo.level.level import takes_cars
from drivengine_demo.play.view import View
from drivengine_demo.studio.document import Document
from drivengine_demo.studio.studio import GROUND, Studio
from drivengine_demo.world.editing import RoadEditing
from drivengine_demo.world.world import World

_SCALE = 0.35  # m a pixel, at which the studio opens over the player


class Visits:
    def __init__(self, world: World, view: View, document: Document) -> None:
        self._world, self._view, self._document = world, view, document
        screen = Screen(view.screen.output)
        self.studio = Studio(screen, document, world.simulation, self._ask_to_leave)
        self.studio.wants_fit, self.studio.plan.scale = False, _SCALE
        self._driven = document.editor.revision  # that the town was built from
        self.is_inside = self._is_leaving = False
        self._editing: RoadEditing  # of the present visit
        view.screen.activate()

    def enter(self, *, only_to_ask: bool = False) -> None:
        """With `only_to_ask`, the drive goes on once the studio's question is answered."""
        self.is_inside, self._is_leaving = True, only_to_ask
        self._editing = RoadEditing(self._world)
        self.studio.plan.centre = self._world.player.position[:2]
        self.studio.traffic.player = self._world.player.car
        self.studio.screen.activate(GROUND)

    def frame(self, keyboard: Keyboard, dt: float) -> None:
        studio = self.studio
        studio.listen(keyboard)
        self._editing.step(dt)
        may_leave = self._is_leaving and not (studio.dialogs.is_open or studio.dialogs.has_quit)
        if may_leave:
            studio.tools.cancel()
            studio.dialogs.notice = "Building the town"
        studio.update()
        studio.screen.render()
        if may_leave and studio.works.is_done:
            self._leave()

    def _ask_to_leave(self) -> None:
        self._is_leaving = True

    def _leave(self) -> None:
        studio, document = self.studio, self._document
        network, self._is_leaving, studio.dialogs.notice = studio.works.network, False, ""
        if network is None or not takes_cars(network):
            studio.edits.refusal = "There is no lane that a car can drive"
            return
        if document.editor.revision != self._driven:
            self._driven = document.editor.revision
            self._editing.change_roads(network)
            self._view.rebuild()
        self._editing.finish()
        self._view.screen.activate()
        self._view.screen.set_title(f"{TITLE} (unsaved roads)" if document.is_unsaved else TITLE)
        self.is_inside = False
