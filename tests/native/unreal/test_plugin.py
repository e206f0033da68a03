"""The plugin, compiled against a stand-in for the engine and run on the real library."""

import re

import pytest

from tests.native.cpp_programs import succeed
from tests.native.unreal.build_tool import HERE, Target
from tests.unreal.plugin_source import MODULES, SOURCE

CASES = [
    ".".join(found)
    for path in sorted([*SOURCE.rglob("Tests/*.cpp"), *HERE.glob("cases/*.cpp")])
    for found in re.findall(r"^DRIVENGINE_TEST\((\w+), (\w+)\)", path.read_text("utf-8"), re.M)
]


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    return Target(tmp_path_factory.mktemp("editor"), with_editor=True)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Target(tmp_path_factory.mktemp("game"), with_editor=False)


@pytest.fixture(scope="module")
def report(editor, sdk):
    """It compiles the editor's modules file by file."""
    staged = editor.folder / "Source/ThirdParty/DrivEngineSDK/Linux"
    staged.parent.mkdir(parents=True)
    staged.symlink_to(sdk)
    printed = succeed(editor.link(), cwd=editor.folder, timeout=600)
    return [line.split("\t", 1) for line in printed.splitlines()]


def test_a_game_compiles_file_by_file(game):
    game.check(MODULES[0], game.sources(MODULES[0]))


def test_a_game_compiles_as_one_unit(game):
    game.check(MODULES[0], [game.unity_file(MODULES[0])])


@pytest.mark.parametrize("module", MODULES)
def test_the_editor_compiles_as_one_unit(editor, module):
    editor.check(module, [editor.unity_file(module)])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("void F(int A) { { int A = 0; (void)A; } }", "shadows"),
        ("void F() { throw 1; }", "exceptions disabled"),
        ("void F(AActor* A) { A->SetActorLabel({}); }", "no member named 'SetActorLabel'"),
        ("void F(UObject* A) { A->GetWorld()->IsGameWorld(); }", "incomplete type"),
        ("void F(int64 A) { int64_t* B = &A; }", "cannot initialize"),
        ('#include "Editor.h"', "file not found"),
    ],
)
def test_what_a_games_build_would_refuse_is_refused(game, code, words):
    source = game.folder / "Wrong.cpp"
    source.write_text(f'#include "GameFramework/Actor.h"\n{code}\n')
    with pytest.raises(AssertionError, match=words):
        game.check(MODULES[0], [source])


@pytest.mark.parametrize("case", CASES)
def test_automation(report, case):
    said = [text for name, text in report if name == f"DrivEngine.{case}"]
    assert said[-1:] == ["passed"], "\n".join(said)
