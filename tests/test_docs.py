"""The examples in the docs run, their links lead somewhere, and every public name is documented."""

import ast
import inspect
import re
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import drivengine
import drivengine.host
import drivengine.roads

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRST_PAGE = ROOT / "docs" / "index.md"


def examples_of(page):
    """Each block is a program, except on the first page, whose steps add to one file."""
    blocks = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    return ["\n".join(blocks)] if page == FIRST_PAGE else blocks


EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(examples_of(page))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code, names)
    assert len(names) > 1


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not target.exists() or not anchor:
        return target.exists()
    headings = re.findall(r"^#+ (.*)", prose_of(target), re.M)
    return anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_their_headings(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", prose_of(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@cache
def documented_constants(module):
    """A constant's docstring is the string after its assignment."""
    return {
        assignment.targets[0].id
        for assignment, after in pairwise(ast.parse(inspect.getsource(module)).body)
        if isinstance(assignment, ast.Assign) and isinstance(assignment.targets[0], ast.Name)
        if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
    }


def undocumented(name, value):
    if inspect.isclass(value):
        (definition,) = ast.parse(inspect.getsource(value)).body
        if not ast.get_docstring(definition):  # a dataclass would make one up
            yield name
        for key, member in inspect.getmembers_static(value):
            call = member.fget if isinstance(member, property) else inspect.unwrap(member)
            is_ours = inspect.isfunction(call) and call.__module__.startswith("drivengine")
            is_internal = key == "run" and issubclass(value, drivengine.roads.Command)
            if is_ours and not key.startswith("_") and not is_internal and not call.__doc__:
                yield f"{name}.{key}"
    elif inspect.isfunction(value) or inspect.ismodule(value):
        if not value.__doc__:
            yield name
    else:
        ours = [it for key, it in sys.modules.items() if key.startswith("drivengine")]
        if not any(vars(it).get(name) is value and name in documented_constants(it) for it in ours):
            yield name


@pytest.mark.parametrize(
    "module", [drivengine, drivengine.host, drivengine.roads], ids=lambda module: module.__name__
)
def test_every_public_name_has_a_docstring(module):
    assert [it for name in module.__all__ for it in undocumented(name, getattr(module, name))] == []
