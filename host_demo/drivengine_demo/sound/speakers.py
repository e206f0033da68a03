"""Plays the sounds through OpenAL, which pans them, fades them and gives the Doppler effect."""

import atexit
import io
import math
import wave
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from panda3d.core import (
    AudioManager,
    Filename,
    VirtualFileMountRamdisk,
    VirtualFileSystem,
    load_prc_file_data,
)

from drivengine_demo.quiet import quietly
from drivengine_demo.sound.waves import RATE, Sound, samples_of

Vector = tuple[float, float, float]

_FOLDER = "/drivengine-sounds"  # in memory: OpenAL's manager caches only what has a file name
_VOLUME = 0.7  # which leaves room for several sounds at once


class Voice(NamedTuple):
    """A sound as it should be now. With no position, it comes from where the listener is."""

    volume: float  # 0 to 1
    pitch: float = 1.0
    position: Vector | None = None
    velocity: Vector = (0.0, 0.0, 0.0)
    reach: float = 5.0  # m within which it has its full volume; at twice that it has half


Voices = Mapping[tuple[Sound, int], Voice]  # by the sound and whose it is


class Speakers:
    def __init__(self, manager: Any) -> None:
        self._manager = manager
        self._playing: dict[tuple[Sound, int], Any] = {}
        manager.set_volume(_VOLUME)
        files = VirtualFileSystem.get_global_ptr()
        files.mount(VirtualFileMountRamdisk(), _FOLDER, 0)
        for sound in Sound:
            files.write_file(_path_of(sound), _wav_of(sound), False)
            self._load(sound)  # into the manager's cache

    def play(self, voices: Voices, position: Vector, velocity: Vector, yaw: float) -> None:
        """These and no others, for a listener at this place. Call it in every frame."""
        facing = math.cos(yaw), math.sin(yaw), 0.0
        self._manager.audio_3d_set_listener_attributes(*position, *velocity, *facing, 0.0, 0.0, 1.0)
        for key in self._playing.keys() - voices.keys():
            self._playing.pop(key).stop()
        for key, voice in voices.items():
            if is_new := key not in self._playing:
                self._playing[key] = self._load(key[0])
                self._playing[key].set_3d_min_distance(voice.reach)
            playing = self._playing[key]
            playing.set_volume(voice.volume)
            playing.set_play_rate(voice.pitch)
            if voice.position is None:
                playing.set_3d_attributes(*position, *velocity)
            else:
                playing.set_3d_attributes(*voice.position, *voice.velocity)
            if is_new:
                playing.play()
        self._manager.update()

    def hush(self) -> None:
        while self._playing:
            self._playing.popitem()[1].stop()

    def _load(self, sound: Sound) -> Any:
        loaded = self._manager.get_sound(_path_of(sound), True, AudioManager.SM_sample)
        loaded.set_loop(sound != Sound.CRASH)
        return loaded


@cache
def open_speakers() -> Speakers | None:
    """None if there is no sound device. They stay open for as long as the process runs."""
    load_prc_file_data("drivengine", "audio-library-name p3openal_audio")
    with quietly():  # ALSA and OpenAL list each device that they fail to open
        manager = AudioManager.create_AudioManager()
    if not manager.is_valid():
        return None
    atexit.register(manager.shutdown)
    return Speakers(manager)


def _path_of(sound: Sound) -> Filename:
    return Filename(f"{_FOLDER}/{sound.name}.wav")


def _wav_of(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((32_000 * samples_of(sound)).astype("i2").tobytes())
    return file.getvalue()
