"""The one undo history: a document, the steps that led to it, and open transactions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar

from drivengine_core.errors import CommandError
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import RoadDocument

_Key = TypeVar("_Key")


def differing(one: Mapping[_Key, object], other: Mapping[_Key, object]) -> list[_Key]:
    """The keys under which two tables do not hold the very same part. Equal ones may hold -0.0."""
    found = [key for key, part in one.items() if other.get(key) is not part]
    if len(one) != len(other) or any(key not in other for key in found):
        found += [key for key in other if key not in one]
    return found


class _Step(NamedTuple):
    """What takes a document to another. Parts never change, so they are shared and not copied."""

    label: str
    revision: int  # that it leads to
    values: dict[str, Any]  # by the document's field
    entries: dict[str, dict[Any, Any]]  # for its tables; None removes a key


def _step(label: str, revision: int, source: RoadDocument, target: RoadDocument) -> _Step:
    step = _Step(label, revision, {}, {})
    for name in (it.name for it in fields(RoadDocument)):
        before, after = getattr(source, name), getattr(target, name)
        if not isinstance(after, dict):
            if before != after:
                step.values[name] = after
        elif keys := differing(before, after):
            step.entries[name] = {key: after.get(key) for key in keys}
    return step


def _taken(step: _Step, source: RoadDocument) -> RoadDocument:
    target = replace(source.copy(), **step.values)
    for name, entries in step.entries.items():
        table = getattr(target, name)
        table.update(entries)
        for key in [key for key, part in entries.items() if part is None]:
            del table[key]
    return target


@dataclass
class History:
    document: RoadDocument = field(default_factory=RoadDocument)
    revision: int = 0  # names the document's state: undo brings an earlier one back
    last_revision: int = 0
    undos: list[_Step] = field(default_factory=list)
    redos: list[_Step] = field(default_factory=list)
    begun: list[tuple[str, int, RoadDocument]] = field(default_factory=list)  # open transactions

    def copy(self) -> "History":
        return replace(self, undos=[*self.undos], redos=[*self.redos], begun=[*self.begun])

    def apply(self, commands: Iterable[Command], label: str) -> list[int | None]:
        document, results = run_commands(self.document, commands)
        self.begin(label)
        self.document, self.last_revision = document, self.last_revision + 1
        self.revision = self.last_revision
        self.commit()
        return results

    def begin(self, label: str) -> None:
        self.begun.append((label, self.revision, self.document))

    def commit(self) -> None:
        label, revision, before = self._close("commit")
        if self.begun:
            return
        if self.document == before:
            self.document, self.revision = before, revision
        else:
            self.undos.append(_step(label, revision, self.document, before))
            self.redos.clear()

    def rollback(self) -> None:
        _, self.revision, self.document = self._close("roll back")

    def undo(self) -> bool:
        return self._move(self.undos, self.redos, "undo")

    def redo(self) -> bool:
        return self._move(self.redos, self.undos, "redo")

    def _close(self, verb: str) -> tuple[str, int, RoadDocument]:
        if not self.begun:
            raise CommandError(f"there is no transaction to {verb}")
        return self.begun.pop()

    def _move(self, source: list[_Step], target: list[_Step], verb: str) -> bool:
        if self.begun:
            raise CommandError(f"cannot {verb} while a transaction is open")
        if not source:
            return False
        step = source.pop()
        document = _taken(step, self.document)
        target.append(_step(step.label, self.revision, document, self.document))
        self.document, self.revision = document, step.revision
        return True
