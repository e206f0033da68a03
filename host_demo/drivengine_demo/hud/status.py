"""The words of the status line and of the wanted line, each as a list of figures."""

from drivengine_demo.town.wanted import HIGHEST_LEVEL, Wanted
from drivengine_demo.world.world import World


def status_line(world: World, zone: str | None, frame_rate: float | None) -> list[str]:
    cars = world.survey.count
    parts = [f"{cars} car{'' if cars == 1 else 's'}"]
    if frame_rate is not None:  # a single picture has none
        parts.append(f"{frame_rate:.0f} fps")
    if zone:
        parts.append(zone)
    if not world.player.is_driving:
        parts.append("the AI drives")
    return parts


def wanted_line(wanted: Wanted) -> list[str]:
    if not wanted.level:
        return []
    police = "the police see you" if wanted.is_seen else "the police are looking for you"
    return [f"WANTED {wanted.level} of {HIGHEST_LEVEL}", police]
