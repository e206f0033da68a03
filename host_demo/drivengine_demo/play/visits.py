"""The player's visits to the studio, which edits the roads under the running simulation."""

from enum import Enum, auto

from drivengine_demo.devices.keyboard import Keyboard
from drivengine_demo.graphics.screen import TITLE, Screen
from drivengine_demo.level.level import takes_cars
from drivengine_demo.play.view import View
from drivengine_demo.studio.document import Document
from drivengine_demo.studio.studio import Studio
from drivengine_demo.world.editing import RoadEditing
from drivengine_demo.world.world import World

_SCALE = 0.35  # m a pixel, at which the studio opens over the player


class Mode(Enum):
    DRIVING = auto()
    EDITING = auto()
    LEAVING = auto()  # in the studio still, until its question is answered and its bake is done


class Visits:
    def __init__(self, world: World, view: View, document: Document) -> None:
        self._world, self._view, self._document = world, view, document
        screen = Screen(view.screen.output)
        self.studio = Studio(screen, document, world.simulation, self._ask_to_leave, _SCALE)
        self._driven = document.editor.revision  # that the town was built from
        self.mode = Mode.DRIVING
        self.is_building = False  # the town, on the way out
        self._editing: RoadEditing  # of the present visit
        view.screen.activate()

    def enter(self, *, only_to_ask: bool = False) -> None:
        """With `only_to_ask`, the drive goes on once the studio's question is answered."""
        self.mode = Mode.LEAVING if only_to_ask else Mode.EDITING
        self._editing = RoadEditing(self._world)
        self.studio.open_over(self._world.player.car, self._world.player.position)

    def frame(self, keyboard: Keyboard, dt: float) -> None:
        studio = self.studio
        studio.listen(keyboard)
        self._editing.step(dt)
        is_held = studio.dialogs.is_open or studio.dialogs.has_quit
        may_leave = self.mode == Mode.LEAVING and not is_held
        if may_leave:
            studio.tools.cancel()
            studio.dialogs.notice = "Building the town"
        studio.update()
        studio.screen.render()
        if may_leave and studio.works.is_done:
            self._leave()

    def _ask_to_leave(self) -> None:
        self.mode = Mode.LEAVING

    def _leave(self) -> None:
        studio, document = self.studio, self._document
        network, studio.dialogs.notice = studio.works.network, ""
        if network is None or not takes_cars(network):
            studio.edits.refusal = "There is no lane that a car can drive"
            self.mode = Mode.EDITING
            return
        if document.editor.revision != self._driven:
            self.is_building = not self._editing.is_ready_for(network)
            if self.is_building:
                return
            self._driven = document.editor.revision
            self._editing.change_roads(network)
            self._world.rules.sweep_up()
            self._view.rebuild()
        self._editing.finish()
        self._view.screen.activate()
        self._view.screen.set_title(f"{TITLE} (unsaved roads)" if document.is_unsaved else TITLE)
        self.mode = Mode.DRIVING
