"""Finds, in source text, who reads and who writes which part of a car."""

import ast
from typing import NamedTuple

from drivengine_core.traffic.state.car import PARTS

_CAR_NAMES = {"car", "other", "leader", "follower", "head", "cars"}


class Access(NamedTuple):
    function: str
    receiver: str  # the expression for the car
    part: str
    is_write: bool


def functions_in(source):
    return [it for it in ast.walk(ast.parse(source)) if isinstance(it, ast.FunctionDef)]


def _step(node):
    """The name in `x.name` or `x["name"]`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        return node.slice.value if isinstance(node.slice.value, str) else None
    return None


def _is_car(node, aliases):
    if isinstance(node, ast.Name):
        return node.id in _CAR_NAMES or aliases.get(node.id) == "car"
    if isinstance(node, ast.Call):
        return _step(node.func) in ("car", "add", "add_at")
    if isinstance(node, ast.Subscript) and _step(node) is None:
        return _is_car(node.value, aliases)
    return _step(node) == "cars"


def _part_of(node, aliases):
    """The car and the part that an expression lies in, or None."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        if _step(node) in PARTS and _is_car(node.value, aliases):
            return ast.unparse(node.value), _step(node)
        node = node.value
    found = aliases.get(node.id) if isinstance(node, ast.Name) else None
    return found if found != "car" else None


def _aliases_in(function):
    """Local names for a car, or for a whole part of one."""
    aliases = {}
    for node in ast.walk(function):
        for target in node.targets if isinstance(node, ast.Assign) else ():
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = zip(target.elts, node.value.elts, strict=False)
            for name, value in pairs:
                if isinstance(name, ast.Name) and _is_car(value, aliases):
                    aliases[name.id] = "car"
                elif isinstance(name, ast.Name) and _step(value) in PARTS:
                    aliases[name.id] = _part_of(value, aliases)
    return aliases


def accesses_in(function):
    aliases = _aliases_in(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute | ast.Subscript) and (found := _part_of(node, aliases)):
            yield Access(function.name, *found, isinstance(node.ctx, ast.Store))


def calls_in(function):
    """The name of each function that it calls, with the arguments as text."""
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            name = node.func.id if isinstance(node.func, ast.Name) else _step(node.func)
            yield name, [ast.unparse(it) for it in node.args]
