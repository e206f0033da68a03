"""The scenery, the cars, the people and the lights of a live world or a replay."""

import math

from drivengine_demo.graphics.screen import Quality, Screen
from drivengine_demo.scene.effects.flames import Flames
from drivengine_demo.scene.effects.precipitation import Fall, Precipitation, overcast
from drivengine_demo.scene.effects.spills import Spills
from drivengine_demo.scene.light.daylight import DAY, NIGHT, daylight_at
from drivengine_demo.scene.light.lighting import Layer, Lighting
from drivengine_demo.scene.people.crowd import Crowd
from drivengine_demo.scene.people.walk_lights import WalkLights
from drivengine_demo.scene.scenery.townscape import Townscape
from drivengine_demo.scene.scenery.traffic_lights import TrafficLights
from drivengine_demo.scene.source import SceneSource
from drivengine_demo.scene.vehicles.fleet import Fleet

# m within which cars have their trim and working wheels, and within which small things are drawn.
_REACHES = {Quality.LOW: (60.0, 170.0), Quality.HIGH: (110.0, 400.0)}
_HIGHEST_ROAD, _HEADROOM = 30.0, 0.25  # m over the land, and the share of the rest that is empty
_SIGNAL_PERIOD = 0.04  # s between readings of the traffic lights, which no eye tells from none


class SceneView:
    def __init__(self, screen: Screen, source: SceneSource) -> None:
        self.screen, self._source = screen, source
        self._lighting = lighting = Lighting(screen)
        self._town = screen.scene.attach_new_node("town")  # for what a subclass adds, unshaded
        near, reach = _REACHES[screen.quality]
        self.townscape = Townscape(lighting, reach, is_live=screen.is_window)
        self.fleet = Fleet(screen.scene, source, has_shaders=lighting.has_shaders, near=near)
        self.fleet.solids.reparent_to(lighting.layers[Layer.CARS])
        self.fleet.glows.reparent_to(lighting.layers[Layer.CAR_GLOWS])
        self.crowd = Crowd(lighting.layers[Layer.CARS], source, has_shaders=lighting.has_shaders)
        self._posts = lighting.layers[Layer.CARS].attach_new_node("walk lights")
        self.spills, self.flames = Spills(screen.scene), Flames(screen.scene)
        self._precipitation = Precipitation(screen.scene, screen.pixel)
        self._fall: Fall | None = None
        self.rebuild()
        self.hour = DAY

    @property
    def hour(self) -> float:
        """From 0 up to 24. The sun rises at 6 and sets at 18."""
        return self._hour

    @hour.setter
    def hour(self, hour: float) -> None:
        self._hour, light = hour % 24, daylight_at(hour)
        light = overcast(light, self._fall) if self._fall else light
        self.flames.brightness = min(float((light.ambient + light.direct).mean()), 1.0)
        self._precipitation.show(self._fall, self.flames.brightness)
        self.fleet.is_night = light.lamps > 0
        self._lighting.show(light)
        self.townscape.show(is_night=self.fleet.is_night)

    def show_weather(self, fall: Fall | None) -> None:
        if fall is not self._fall:
            self._fall = fall
            self.hour = self._hour

    def toggle_night(self) -> None:
        self.hour = DAY if self.fleet.is_night else NIGHT

    def rebuild(self) -> None:
        """Make all that depends on the roads."""
        source, network = self._source, self._source.level.network
        self._town.node().remove_all_children()
        self.lights = TrafficLights(source.new_director(), network)
        self._posts.node().remove_all_children()
        has_shaders = self._lighting.has_shaders
        self.walk_lights = WalkLights(self._posts, source, network, has_shaders=has_shaders)
        self._signalled_at = -math.inf
        self.townscape.start(source.level, self.lights)

    def toggle_debug(self) -> None:
        self.fleet.is_tinted = not self.fleet.is_tinted

    def update(self) -> None:
        """Make the scene ready to be rendered."""
        camera = self._source.camera
        camera.aspect = self.screen.aspect
        self.screen.aim(camera.eye, camera.direction, camera.half_picture)
        altitude = camera.eye[2] - self._source.level.terrain.heights_at(camera.eye)
        self.screen.set_headroom(_HEADROOM * float(altitude - _HIGHEST_ROAD))
        if abs(self._source.time - self._signalled_at) > _SIGNAL_PERIOD:
            self._signalled_at = self._source.time
            self.lights.director.update()
            self.walk_lights.update()
        self.townscape.update(camera.eye, self._source.time)
        self.fleet.update()
        self.crowd.update()
        self._precipitation.follow(camera.eye, self._source.time)
        self._lighting.follow(camera.eye, camera.direction, self.fleet.nearest)
