"""Where the studio saves: over a road document that it opened, and over no other file."""

import gzip
import os
from itertools import count
from pathlib import Path

from drivengine import RoadEditor
from drivengine_cli import files
from drivengine_cli.osm.source import format_of
from drivengine_cli.terminal import UsageError
from drivengine_demo.studio.document import Document, SaveError

# From the outermost.
_MAP_SUFFIXES = (".gz", ".bz2", ".pbf", ".osm", ".xml", ".net", ".xodr", ".json")
_BLANK = b"\0\xef\xbb\xbf\xfe\xff \t\r\n"  # white space and byte order marks
_HEAD = 1 << 20  # bytes


def document_of(editor: RoadEditor, source: Path | None, stem: str) -> Document:
    """An imported map gets a free name beside its source, and a map with no source `stem`.json."""
    if editor.undo_label:  # how a new map was made is not the user's to undo
        editor = RoadEditor.from_bytes(editor.to_bytes())
    ours: set[str] = set()  # the files that may be replaced
    if source and files.is_json_name(source) and not os.path.lexists(source):
        target = source
    elif source and files.is_json_name(source) and _is_document(source):
        target = source
        ours.add(os.path.realpath(source))
    else:
        target = _free_name(source or Path(stem))

    def write(name: str) -> None:
        path = Path(os.path.expanduser(name))  # noqa: PTH111, as pathlib raises on an unknown user
        if not files.is_json_name(path):
            raise SaveError(f"cannot write {name}: a road document is JSON, so name it .json")
        if os.path.lexists(path) and os.path.realpath(path) not in ours:
            raise SaveError(f"cannot write {name}: another file has that name")
        try:
            files.save_map(editor, path)
        except UsageError as error:
            raise SaveError(str(error)) from None
        ours.add(os.path.realpath(path))

    return Document(editor, str(target), write)


def _is_document(path: Path) -> bool:
    """Of the maps that can be read, road documents and Overpass's JSON begin with a brace."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        is_packed = file.peek(2).startswith(b"\x1f\x8b")
        head = gzip.GzipFile(fileobj=file).read(_HEAD) if is_packed else file.read(_HEAD)
    return head.lstrip(_BLANK).startswith(b"{") and not format_of(head)


def _free_name(source: Path) -> Path:
    for suffix in _MAP_SUFFIXES:
        source = source.with_suffix("") if source.suffix.lower() == suffix else source
    names = (f"{source}{f'-{number}' if number > 1 else ''}.json" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))
