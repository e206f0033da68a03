"""Makes a node of each plain call."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from codegen.api import Api, Call
from codegen.errors import CodegenError
from codegen.unreal import layout, names
from codegen.unreal.engine_types import EngineType
from codegen.unreal.node import Node, Pin
from codegen.unreal.passing import Passing, obstacle, passings
from codegen.unreal.tooltips import tooltip

# The traffic actor and the C++ layer make these calls. A Blueprint would only get in their way.
_SUBJECTS_WITHOUT_NODES = {"library", "simulation", "frame", "snapshots"}
_CALLS_WITHOUT_NODES = {
    "de_sim_adopt",
    "de_sim_wants_body",
    "de_sim_confirm_body",
    "de_sim_refuse_body",
    "de_sim_set_network",
    "de_sim_set_manifest",
}
_SOURCE = Passing(Pin("UObject*", "Source"), ("Source",))


def nodes(api: Api, types: dict[str, EngineType], by_hand: Sequence[Node]) -> Iterator[Node]:
    """Calls that differ only in their handle share a node. One by hand replaces its namesake."""
    calls_of: defaultdict[tuple[str, str], list[Call]] = defaultdict(list)
    for call in filter(_wants_a_node, api.calls):
        if not (parameter := obstacle(call, types)):
            calls_of[names.camel(call.subject), names.of_node(call)].append(call)
        elif not any(call.name in node.calls for node in by_hand):
            raise CodegenError(
                f"no pin can stand for `{parameter}` of {call.name}: write its node in CallsByHand"
            )
    for node in by_hand:
        calls_of.pop((node.category, node.name), None)
    for (category, name), calls in calls_of.items():
        yield _node(category, name, calls, api, types)


def _wants_a_node(call: Call) -> bool:
    return not (
        call.subject in _SUBJECTS_WITHOUT_NODES
        or call.name in _CALLS_WITHOUT_NODES
        or call.action == "destroy"
    )


def _node(
    category: str, name: str, calls: Sequence[Call], api: Api, types: dict[str, EngineType]
) -> Node:
    passed, comment = passings(calls[0], types), calls[0].comment
    if len(calls) > 1:
        *others, last = (owner.in_words for owner in _owners(name, calls))
        passed[0], comment = _SOURCE, f"{comment} Source is {', '.join(others)} or {last}.".strip()
    pins = tuple(it.pin for it in passed if it.pin)
    if len({pin.name for pin in pins}) < len(pins):
        raise CodegenError(f"two pins of {name} would have one name: rename a parameter")
    made = tuple(call.name for call in calls)
    return Node(category, name, "bool", pins, tooltip(comment, api), made, _body(calls, passed))


def _owners(node: str, calls: Sequence[Call]) -> list[names.Owner]:
    owners = {call.handle: names.OWNERS[call.handle] for call in calls if call.handle}
    if len(owners) < len(calls) or len({call.slots[1:] for call in calls}) > 1:
        listed = " and ".join(call.name for call in calls)
        raise CodegenError(f"{listed} would both be {node}, but differ in more than their handle")
    return list(owners.values())


def _body(calls: Sequence[Call], passed: Sequence[Passing]) -> str:
    """The first call is the last resort, and refuses a Source of any other kind."""
    arguments = [argument for it in passed for argument in it.arguments]
    answer = "".join(f" && {it.arguments[0]}" for it in passed if not it.pin)

    def forward(call: Call, depth: int) -> str:
        return layout.listed("return DE_CALL(", [call.name, *arguments], f"){answer};", depth)

    lines = [f"\t{it.local}" for it in passed if it.local]
    for call in calls[1:]:
        owner = names.OWNERS[call.slots[0].base]
        lines += [f"\tif (Cast<{owner.type}>(Source))", "\t{", forward(call, 2), "\t}"]
    return "\n".join([*lines, forward(calls[0], 1)])
