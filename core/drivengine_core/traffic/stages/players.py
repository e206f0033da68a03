"""Makes the players road users: predicted, excused, detected by the lights, and heard."""

from drivengine_core.lanes.layouts import Rule
from drivengine_core.traffic.junctions.players import excuse_players
from drivengine_core.traffic.perception.prediction import expect_players
from drivengine_core.traffic.signals.actuation import detect
from drivengine_core.traffic.stages.appeals import clear_way_for_player
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.world import World, occupancies_held
from drivengine_kernels import helper


@helper
def heed_players(world: World) -> None:
    """After each refresh of the occupancies."""
    expect_players(world)
    if not world.globals[0].expects_players:
        return
    excuse_players(world)
    for it in world.occupancies[: occupancies_held(world)]:
        lane = world.graph.lanes[it.lane]
        if it.is_expected and lane.is_connector and lane.rule == Rule.SIGNAL:
            to_line = lane.stop_line - it.s_to
            is_held = world.occupancies[it.source].excuse == Reason.EXIT_FULL
            detect(world, lane, to_line, it.s_to - it.s_from, it.speed, is_held)
        if it.is_expected and it.is_urgent and it.is_evident:
            clear_way_for_player(world, it)
