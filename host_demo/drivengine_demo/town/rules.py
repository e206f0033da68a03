"""All the rules, and the order in which they learn of time, events and touches."""

from typing import Any

from drivengine_demo.arrays import Rows
from drivengine_demo.level.level import Level
from drivengine_demo.physics.host import Touch
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.player.player import Player
from drivengine_demo.town.crashes import Crashes
from drivengine_demo.town.damage import Damage
from drivengine_demo.town.density import Density
from drivengine_demo.town.errand import Errand
from drivengine_demo.town.horns import Horns
from drivengine_demo.town.missions import Missions
from drivengine_demo.town.notices import Notices
from drivengine_demo.town.pedestrians import Pedestrians
from drivengine_demo.town.riders import Riders
from drivengine_demo.town.seat import Seat
from drivengine_demo.town.verbs import Verbs
from drivengine_demo.town.wanted import Wanted
from drivengine_demo.town.weather import Forecast


class Rules:
    def __init__(self, traffic: PhysicalTraffic, player: Player, level: Level) -> None:
        self._host, self._player, simulation = traffic.host, player, traffic.simulation
        self._mirror = traffic.mirror
        self.notices, self.horns = Notices(), Horns(simulation, player)
        self.verbs = Verbs(simulation, player, self.notices)
        self.errand = Errand(simulation, player, level, self.notices)
        self.density = Density(simulation, player, level, self.notices)
        self.wanted = Wanted(simulation, player, self.notices)
        self.crashes = Crashes(simulation, traffic.host, self.notices)
        self.damage = Damage(traffic, player)
        self.forecast = Forecast(simulation, traffic.host, self.notices)
        self.pedestrians = Pedestrians(simulation, player, self.wanted)
        self.riders = Riders(simulation, player)
        self.missions = Missions(simulation, player, self.notices)
        self.seat = Seat(simulation, player, level, self.errand, self.notices)

    def update(self, responders: Rows, dt: float) -> None:
        for rule in (self.notices, self.horns, self.verbs, self.crashes, self.pedestrians):
            rule.age(dt)
        self.forecast.age(dt)
        self.wanted.update(responders, dt)
        self.missions.update(dt)

    def hear(self, event: Any) -> None:
        for rule in (self.notices, self.horns, self.errand, self.wanted, self.crashes):
            rule.hear(event)
        self.missions.hear(event)

    def feel(self, touch: Touch) -> None:
        self.crashes.feel(touch)
        self.damage.feel(touch)
        own = self._player.body
        if touch.other is not None and own in (touch.body, touch.other):
            other = touch.other if touch.body == own else touch.body
            mission = self.missions.current
            if mission and mission.quarry and other == self._mirror.body_of(mission.quarry):
                mission.quarry_hit(touch.speed)
            else:
                self.wanted.feel(touch, self._host.specs[other].service)

    def pause(self) -> None:
        """Until the next `update`, so that nobody is arrested while away from the wheel."""
        self.wanted.call_off()
        self.missions.give_up()

    def sweep_up(self) -> None:
        """What lay on roads that have been edited might hang in the air."""
        self.damage.sweep_up()
        self.crashes.fires.sweep_up()

    def hear_while_paused(self, event: Any) -> None:
        """An errand and a call to a crash go on without the player."""
        self.errand.hear(event)
        self.crashes.hear(event)
