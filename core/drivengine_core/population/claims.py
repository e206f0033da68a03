"""Which cars the simulation may remove of its own accord. Each test takes one car or a table."""

from typing import Any

from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.structs import CommandSource
from drivengine_kernels import helper


@helper
def is_claimed(cars: Row | Table) -> Any:
    """By the host, which has protected it or put a player at its wheel."""
    return cars["host"]["is_protected"] | (cars["host"]["command_source"] == CommandSource.PLAYER)


def is_expendable(cars: Row | Table) -> Any:
    """Whether it is an ambient car that the host has not claimed."""
    return (cars["id"] != 0) & cars["presence"]["is_ambient"] & ~is_claimed(cars)
