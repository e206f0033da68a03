"""What the player hears: the own car, and the nearest few engines, horns and sirens."""

import math
from typing import NamedTuple

from drivengine import Alarm, Service, VehicleClass
from drivengine_demo.arrays import Rows
from drivengine_demo.player.gearbox import HEAVY_CLASSES, Gearbox
from drivengine_demo.sound.speakers import Speakers, Vector, Voice
from drivengine_demo.sound.waves import SAMPLED_REVS, Sound
from drivengine_demo.world.world import World

_ENGINES, _HORNS, _SIRENS = 4, 3, 2  # the most that are heard of other cars
_ENGINES_WITHIN = 70.0  # m
_ENGINE_REACH, _HORN_REACH, _SIREN_REACH, _CRASH_REACH = 4.0, 14.0, 16.0, 15.0  # m
_HORN_VOLUME, _SIREN_VOLUME, _OWN_SIREN_VOLUME, _SKID_VOLUME = 0.55, 0.5, 0.25, 0.4
_DETUNING = 0.16  # from the lowest car's pitch to the highest's
_SKID_HEARD, _SKID_LOUDEST = 2.0, 8.0  # m/s
_CRASH_HEARD, _CRASH_LOUDEST = 1.0, 12.0  # m/s
_CRASH_LASTS = 0.8  # s

_Voices = dict[tuple[Sound, int], Voice]


class _Car(NamedTuple):
    """The fields of `CAR_STATE` that can be heard."""

    car: int
    position: Vector
    velocity: Vector
    speed: float
    throttle: float
    vehicle_class: int
    service: int


class Soundscape:
    """The ears are in the player's car, and face as the camera does."""

    def __init__(self, world: World, speakers: Speakers | None) -> None:
        self._world, self._speakers = world, speakers
        self.is_muted = False
        self._surveyed: Rows | None = None
        self._surveyed_at = world.time
        self._others: _Voices = {}  # as they were at the last survey
        self._gearboxes: dict[int, Gearbox] = {}  # by car
        self._crashes: dict[int, tuple[float, Voice]] = {}  # by body, each with its end

    def toggle_mute(self) -> None:
        if self._speakers is None:
            self._world.rules.notices.say("There is no sound device")
            return
        self.is_muted = not self.is_muted
        self._world.rules.notices.say("Sound is off" if self.is_muted else "Sound is on")
        self.hush()

    def hush(self) -> None:
        """Until the next `update`."""
        if self._speakers is not None:
            self._speakers.hush()

    def update(self) -> None:
        """After each step of the world."""
        if self._speakers is not None and not self.is_muted:
            player, (x, y, _) = self._world.player, self._world.camera.direction.tolist()
            ears = player.position.tolist(), player.velocity.tolist(), math.atan2(y, x)
            self._speakers.play(self.voices(), *ears)

    def voices(self) -> _Voices:
        survey = self._world.survey
        if survey.near is not self._surveyed:
            self._others = self._of_others(survey.near, self._world.time - self._surveyed_at)
            self._surveyed, self._surveyed_at = survey.near, self._world.time
        others = {key: _moved_on(voice, survey.age) for key, voice in self._others.items()}
        return others | self._of_player() | self._of_crashes()

    def _of_player(self) -> _Voices:
        player = self._world.player
        kind, service = player.spec.vehicle_class, player.spec.service
        voices = {(_engine(kind), player.car): Voice(*_running(player.gearbox))}
        if player.is_honking or player.car in self._world.rules.horns.sounding:
            voices[_horn(kind), player.car] = Voice(_HORN_VOLUME)
        if self._world.survey.own_alarm == Alarm.SIREN:
            voices[_siren(service), player.car] = Voice(_OWN_SIREN_VOLUME)
        if skid := _share(player.skid, _SKID_HEARD, _SKID_LOUDEST):
            voices[Sound.SKID, player.car] = Voice(_SKID_VOLUME * skid, 0.9 + 0.2 * skid)
        return voices

    def _of_others(self, near: Rows, dt: float) -> _Voices:
        voices, gearboxes, here = {}, {}, self._world.player.position.tolist()
        has_engine = near["vehicle_class"] != VehicleClass.BICYCLE.value
        for it in _cars(near.compress(has_engine & ~self._world.survey.is_parked)[:_ENGINES]):
            if math.dist(it.position, here) < _ENGINES_WITHIN:
                gearbox = gearboxes[it.car] = self._gearboxes.get(it.car) or Gearbox()
                elapsed = dt if it.car in self._gearboxes else math.inf  # it is long under way
                gearbox.update(it.vehicle_class, it.speed, it.throttle, elapsed)
                voice = _voice(it, *_running(gearbox), _ENGINE_REACH)
                voices[_engine(it.vehicle_class), it.car] = voice
        self._gearboxes = gearboxes
        if horns := self._world.rules.horns.sounding:
            rows = [row for row, car in enumerate(near["car"].tolist()) if car in horns]
            for it in _cars(near[rows[:_HORNS]]):
                voices[_horn(it.vehicle_class), it.car] = _voice(it, _HORN_VOLUME, 1.0, _HORN_REACH)
        if len(self._world.survey.responders):
            for it in _cars(near.compress(near["alarm"] == Alarm.SIREN)[:_SIRENS]):
                voices[_siren(it.service), it.car] = _voice(it, _SIREN_VOLUME, 1.0, _SIREN_REACH)
        return voices

    def _of_crashes(self) -> _Voices:
        now = self._world.time
        self._crashes = {body: it for body, it in self._crashes.items() if it[0] > now}
        for touch in self._world.traffic.touches:
            if volume := _share(touch.speed, _CRASH_HEARD, _CRASH_LOUDEST):
                voice = Voice(math.sqrt(volume), position=touch.position, reach=_CRASH_REACH)
                self._crashes.setdefault(touch.body, (now + _CRASH_LASTS, voice))
        return {(Sound.CRASH, body): voice for body, (_, voice) in self._crashes.items()}


def _cars(rows: Rows) -> list[_Car]:
    return list(map(_Car._make, zip(*(rows[name].tolist() for name in _Car._fields), strict=True)))


def _voice(car: _Car, volume: float, pitch: float, reach: float) -> Voice:
    own_pitch = 1 + _DETUNING * (car.car % 13 / 12 - 0.5)
    return Voice(volume, pitch * own_pitch, car.position, car.velocity, reach)


def _moved_on(voice: Voice, seconds: float) -> Voice:
    if voice.position is None:
        return voice
    (x, y, z), (east, north, up) = voice.position, voice.velocity
    position = x + seconds * east, y + seconds * north, z + seconds * up
    return Voice(voice.volume, voice.pitch, position, voice.velocity, voice.reach)


def _running(gearbox: Gearbox) -> tuple[float, float]:
    """An engine's volume and pitch."""
    return 0.14 + 0.18 * gearbox.revs + 0.2 * gearbox.load, gearbox.revs / SAMPLED_REVS


def _share(value: float, least: float, most: float) -> float:
    return min(max((value - least) / (most - least), 0.0), 1.0)


def _engine(vehicle_class: int) -> Sound:
    return Sound.DIESEL if vehicle_class in HEAVY_CLASSES else Sound.PETROL


def _horn(vehicle_class: int) -> Sound:
    return Sound.AIR_HORN if vehicle_class in HEAVY_CLASSES else Sound.HORN


def _siren(service: int) -> Sound:
    return Sound.WAIL if service == Service.POLICE else Sound.TWO_TONE
