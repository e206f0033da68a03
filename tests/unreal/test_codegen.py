"""`make generate`: what is committed is current, and what the header gains needs no other edit."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from plugin_source import PLUGIN, ROOT

from codegen import files
from codegen.errors import CodegenError
from codegen.reading import read
from codegen.unreal.plugin import MODULE
from drivengine.abi import declarations

HEADER = declarations.HEADER.read_text("utf-8")
ADDITIONS = Path(__file__).with_name("sample_additions.h").read_text("utf-8")
TYPES = "DrivEngineTypes.h"
LIBRARY, FORWARDERS = "DrivEngineSampleWalkers.h", "DrivEngineSampleWalkers.cpp"


def squeezed(code):
    return " ".join(code.split())


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / PLUGIN.relative_to(ROOT)
    shutil.copytree(PLUGIN, copy, ignore=shutil.ignore_patterns("ThirdParty"))
    return tmp_path


@pytest.fixture(scope="module")
def grown():
    """Each file's code by its name, for the header with the additions."""
    wanted = files.wanted(ROOT, HEADER + ADDITIONS)
    return {path.name: squeezed(code) for path, code in wanted.items()}


def test_the_committed_files_are_current():
    wanted, present = files.wanted(ROOT, HEADER), files.present(ROOT)
    stale = [path.name for path in wanted | present if wanted.get(path) != present.get(path)]
    assert stale == [], "run `make generate`"


def test_git_marks_the_generated_files_and_no_others(checkout):
    shutil.copy(ROOT / ".gitattributes", checkout)
    paths = [it.relative_to(checkout) for it in checkout.rglob("*") if it.is_file()]
    subprocess.run(["git", "init", "-q"], cwd=checkout, check=True)
    command = ["git", "check-attr", "linguist-generated", *paths]
    marked = re.findall(r"(.*?):.*: set", subprocess.check_output(command, cwd=checkout, text=True))
    assert set(map(Path, marked)) == set(files.present(checkout))


def test_the_header_is_read_whole():
    api, code = read(HEADER), declarations.cdef()
    assert [it.name for it in api.calls] == [it.name for it in declarations.functions()]
    assert list(api.structs) == re.findall(r"\bstruct (\w+) \{", code)
    values = [(it.name, str(it.value)) for each in api.enumerations.values() for it in each.values]
    assert values == re.findall(r"(\w+) = (-?\d+)", code)


def test_only_a_pointer_is_an_array_with_a_count():
    (struct,) = read("typedef struct de_bus { int64_t stop, stop_count; } de_bus;").structs.values()
    assert [(it.name, it.length) for it in struct.members] == [("stop", None), ("stop_count", None)]


def test_files_come_and_go_with_their_declarations(checkout):
    before = files.present(checkout)
    changed = files.update(checkout, HEADER + ADDITIONS)
    assert {path.name for path in changed} == {"calls.hpp", TYPES, LIBRARY, FORWARDERS}
    assert files.update(checkout, HEADER + ADDITIONS) == []
    assert files.update(checkout, HEADER) == changed
    assert files.present(checkout) == before


def test_a_new_call_gets_its_table_entry_and_its_node(grown):
    assert "CALL(de_sim_add_sample_walker)" in grown["calls.hpp"]
    pins = "(ADrivEngineTraffic* Traffic, FDrivEngineSampleWalker Spec, int64& Walker)"
    declared = f"""
        /** Add a walker, if there is room. Arrived follows. */
        UFUNCTION(BlueprintCallable, Category = "DrivEngine|SampleWalkers")
        static bool AddSampleWalker{pins};"""
    defined = f"""
        bool UDrivEngineSampleWalkersLibrary::AddSampleWalker{pins} {{
            bool bFound = false;
            return DE_CALL(de_sim_add_sample_walker, Traffic, Spec, bFound, Walker) && bFound;
        }}"""
    assert squeezed(declared) in grown[LIBRARY]
    assert squeezed(defined) in grown[FORWARDERS]


def test_names_and_pins_follow_from_the_declarations(grown):
    assert re.findall(r"static bool (.*?);", grown[LIBRARY])[1:] == [
        "GetSampleTrail(ADrivEngineTraffic* Traffic, int64 Walker, FDrivEngineSampleTrail& Trail)",
        "HasSampleWalker(ADrivEngineTraffic* Traffic, int64 Walker)",
        "SetSamplePath(ADrivEngineTraffic* Traffic, int64 Walker, const TArray<FVector>& Points)",
        "GetSampleTrails(UObject* Source, TArray<FDrivEngineSampleTrail>& Trails)",
    ]


def test_rows_are_copied_for_the_call(grown):
    body = """
        const auto CPoints = DrivEngine::ArrayOf<de_vec3>(Points.GetData(), Points.Num());
        return DE_CALL(de_sim_set_sample_path, Traffic, Walker, CPoints.GetData(), CPoints.Num());
    """
    assert squeezed(body) in grown[FORWARDERS]


def test_a_shared_node_asks_whichever_object_it_is_given(grown):
    body = """
        if (Cast<ADrivEngineTraffic>(Source)) {
            return DE_CALL(de_sim_sample_trails, Source, Trails);
        }
        return DE_CALL(de_network_sample_trails, Source, Trails);"""
    assert squeezed(body) in grown[FORWARDERS]


def test_a_new_enumeration_gets_its_twin(grown):
    twin = """
        /** How a walker moves. */
        UENUM(BlueprintType)
        enum class EDrivEngineSampleGait : uint8 {
            None = 0 UMETA(Hidden),
            Stroll = 1,
            /** Up to 450 cm/s, if it can. */
            Run = 2,
        };"""
    assert squeezed(twin) in grown[TYPES]


def test_a_new_struct_gets_its_twin_with_the_defaults_of_its_macro(grown):
    twin = """
        /** Someone on foot. */
        USTRUCT(BlueprintType)
        struct FDrivEngineSampleWalker {
            GENERATED_BODY()
            @ EDrivEngineSampleGait Gait = EDrivEngineSampleGait::Stroll;
            /** 100 to 220 cm; a FDrivEngineArea may hold it. */
            @ double Height = 1.8;
            /** 100 to 220 cm; a FDrivEngineArea may hold it. */
            @ double Reach = 0.0;
            /** Whether Gait is kept. */
            @ bool bIsStubborn = true;
            @ FVector Facing = FVector(1, 0, 0);

            template <typename TPairer>
            void PairUp(de_sample_walker& C, TPairer Pair) {
                Pair(Gait, C.gait);
                Pair(Height, C.height);
                Pair(Reach, C.reach);
                Pair(bIsStubborn, C.is_stubborn);
                Pair(Facing, C.facing);
            }
        };"""
    specifiers = 'UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")'
    assert squeezed(twin).replace("@", specifiers) in grown[TYPES]
    assert "Pair(Name, C.name); Pair(Points, C.points, C.points_count); }" in grown[TYPES]


def test_a_node_by_hand_is_declared_and_replaces_its_namesake(checkout):
    (checkout / MODULE / "Private/CallsByHand/Sample.cpp").write_text(
        "/** The first, unless you say. */\n"
        "bool UDrivEngineSampleWalkersLibrary::HasSampleWalker(ADrivEngineTraffic* Traffic,\n"
        "\tint64 Walker /* = 1 */)\n{\n\treturn Walker == 1;\n}\n"
    )
    wanted = files.wanted(checkout, HEADER + ADDITIONS)
    library = squeezed(wanted[MODULE / "Public/Calls" / LIBRARY])
    assert re.findall(r"HasSampleWalker\((.*?)\)", library) == [
        "ADrivEngineTraffic* Traffic, int64 Walker = 1"
    ]
    assert "/** The first, unless you say. */" in library
    assert "HasSampleWalker" not in wanted[MODULE / "Private/Calls" / FORWARDERS]


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("typedef union de_odd { int a; } de_odd;", r"cannot read line \d+ .*union de_odd"),
        ("typedef struct de_odd { const double *odds; } de_odd;", "needs a member `odds_count`"),
        ("typedef uint8_t de_odd;\nenum { DE_ODD_ONE };", "plain number .* DE_ODD_ONE"),
        ("typedef int32_t de_odd;\nenum { DE_ODD_BIG = 256 };", "DE_ODD_BIG is 256"),
        (
            "typedef struct de_odd { de_area area; } de_odd;\n#define DE_ODD {{1}}",
            "area cannot start as {1}",
        ),
        ("DE_API de_status de_sim_odd(de_sim *sim, de_sim **copy);", "`copy` of de_sim_odd"),
        (
            "DE_API de_status de_sim_set_odd(de_sim *sim, const de_sample_trail *trail);",
            "`trail` of de_sim_set_odd: write its node in CallsByHand",
        ),
        ("DE_API de_status de_sim_odd(de_sim *sim, double traffic);", "two pins of Odd"),
        (
            "DE_API de_status de_editor_sample_trails(de_editor *editor, int64_t *trails);",
            "would both be GetSampleTrails",
        ),
    ],
)
def test_what_cannot_be_generated_is_named_and_nothing_is_written(checkout, declaration, message):
    before = files.present(checkout)
    with pytest.raises(CodegenError, match=message):
        files.update(checkout, HEADER + ADDITIONS + declaration)
    assert files.present(checkout) == before
