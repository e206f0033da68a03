"""Commands as JSON Lines, through the editor and through `drivengine edit`."""

import codecs
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import msgspec
import numpy as np
import pytest
from api_scenes import FIXTURES
from random_edits import every_kind

from drivengine import CommandError, DrivEngineError, RoadEditor
from drivengine.roads import RemoveRoad, script_schema
from drivengine_cli import files
from drivengine_core.formats.detect import LARGEST_MAP
from drivengine_core.formats.scripts import LARGEST_SCRIPT

SCRIPT = (FIXTURES / "script.jsonl").read_bytes()
PUBLISHED = Path(__file__).resolve().parents[2] / "docs" / "script.schema.json"


def edited(script):
    editor = RoadEditor.grid_town(1)
    editor.run_script(script)
    return editor


def edit(folder, *arguments, script=b""):
    line = [sys.executable, "-m", "drivengine_cli", "edit", *arguments]
    return subprocess.run(line, cwd=folder, input=script, capture_output=True, check=False)


def test_the_command_line_reads_enough_for_the_engine_to_see_each_limit():
    assert files.MOST_READ - 1 == LARGEST_MAP >= LARGEST_SCRIPT


def test_each_line_is_a_step_of_the_one_history():
    editor = RoadEditor.grid_town(1)
    assert editor.run_script(SCRIPT) == [100, 200, 300, None, None, None]
    assert editor.bake().problems() == []
    assert (editor.road(300).name, editor.redo_label) == ("Mill Lane", "RemoveRoad")
    assert [editor.undo() for _ in range(5)] == [True] * 4 + [False]
    assert editor.to_bytes() == RoadEditor.grid_town(1).to_bytes()


@pytest.mark.parametrize(
    "variant",
    [
        SCRIPT.replace(b"\n", b"\r\n"),
        SCRIPT.replace(b"\n", b"\r"),
        SCRIPT.strip(),
        SCRIPT.replace(b"00", b"00.0"),
        codecs.BOM_UTF8 + SCRIPT,
        SCRIPT.decode().encode("utf-16"),
        b"# A roundabout\n// on a side street\n\n" + SCRIPT.replace(b"\n", b"  \n\t\n"),
    ],
    ids=["crlf", "cr", "no last newline", "6.0", "bom", "utf-16", "comments and blanks"],
)
def test_ordinary_variants_read_like_the_clean_script(variant):
    assert edited(variant).to_bytes() == edited(SCRIPT).to_bytes()


def test_a_script_that_is_not_unicode_is_refused_by_line():
    with pytest.raises(DrivEngineError, match="line 2 is not UTF-8"):
        edited(SCRIPT.decode().encode("cp1252"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"command": "RemoveRoad", "road": 77}', "RemoveRoad: there is no road 77"),
        ('{"command": "RemoveRoad"', "it is not JSON: .* at column 25"),
        ('{"command": "Demolish"}', "Invalid value 'Demolish'"),
        ('{"road": 5}', "missing required field `command`"),
        ('{"command": "RemoveRoad", "road": 5, "rood": 6}', "unknown field `rood`"),
        ('{"command": "RemoveRoad", "road": 5, "road": 7}', 'repeats the key "road"'),
        ('{"command": "MoveJunction", "junction": 1, "point": [NaN, 0, 0]}', "NaN"),
        ('{"command": "MoveJunction", "junction": 1, "point": [1e999, 0, 0]}', "point"),
        ('{"command": "RenameJunction", "junction": 1, "name": "\\ud800"}', "not valid Unicode"),
        ('[{"command": "Undo"}]', "Invalid value 'Undo'"),
        ('{"command": "Redo"}\n{"command": "Redo"}', "nothing to redo"),
        ("[" * 100_000, "recursion"),
        ("42", "Expected `object"),
    ],
    ids=lambda it: it[:30],
)
def test_a_bad_line_is_named_and_no_line_has_run(line, message):
    editor, number = RoadEditor.grid_town(1), 8 + line.count("\n")
    editor.apply(RemoveRoad(8))
    before = editor.to_bytes(), editor.revision, editor.undo_label, editor.redo_label
    with pytest.raises(DrivEngineError, match=f"^line {number}: .*{message}"):
        editor.run_script(SCRIPT + b"\n" + line.encode())
    assert (editor.to_bytes(), editor.revision, editor.undo_label, editor.redo_label) == before


def test_a_script_past_the_limit_is_refused():
    with pytest.raises(DrivEngineError, match="64 MiB"):
        edited(b" " * (65 << 20))


def test_the_published_schema_is_current_and_takes_every_command():
    assert PUBLISHED.read_bytes() == script_schema(), "drivengine edit --schema > " + str(PUBLISHED)
    schema = json.loads(script_schema())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    commands = every_kind(RoadEditor.grid_town(1), np.random.default_rng(1))
    for line in [
        *SCRIPT.splitlines(),
        *(msgspec.json.encode(it, enc_hook=float) for it in commands),
    ]:
        validator.validate(json.loads(line))
    assert not validator.is_valid({"command": "RemoveRoad", "road": 0})


def test_edit_reads_a_file_or_standard_input_and_may_replace_its_map(tmp_path):
    (tmp_path / "map.json").write_bytes(RoadEditor.grid_town(1).to_bytes())
    assert edit(tmp_path, "map.json", FIXTURES / "script.jsonl", "-o", "new.json").returncode == 0
    assert edit(tmp_path, "map.json", "-", "-o", "map.json", script=SCRIPT).returncode == 0
    for name in ("map.json", "new.json"):
        assert (tmp_path / name).read_bytes() == edited(SCRIPT).to_bytes()
    assert edit(tmp_path, "--schema").stdout == script_schema()


def test_edit_names_a_bad_line_in_the_editors_words_and_writes_nothing(tmp_path):
    (tmp_path / "map.json").write_bytes(first := RoadEditor.grid_town(1).to_bytes())
    with pytest.raises(CommandError) as refusal:
        edited(SCRIPT).apply(RemoveRoad(77))
    script = SCRIPT + b'{"command": "RemoveRoad", "road": 77}\n'
    for output in ("map.json", "new.json"):
        result = edit(tmp_path, "map.json", "-", "-o", output, script=script)
        assert result.returncode == 2
        assert result.stderr.decode() == f"error: standard input: line 7: {refusal.value}\n"
    assert (
        b"cannot read none.jsonl" in edit(tmp_path, "map.json", "none.jsonl", "-o", "a.json").stderr
    )
    assert [(it.name, it.read_bytes()) for it in tmp_path.iterdir()] == [("map.json", first)]
