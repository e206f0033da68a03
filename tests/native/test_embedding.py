"""The real library in real processes. Each has an empty environment, and loads it RTLD_LOCAL."""

import gzip
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from drivengine import NATIVE, UNREAL, RoadEditor
from drivengine.abi.sdk.binaries import python_library
from drivengine.abi.statuses import Status
from tests.maps import sumo_nets
from tests.native.sdk_hosts import BODIES, HERE, CHost, python_hash, python_summary, run

NOBODY = 65534


@pytest.fixture(scope="module")
def host(sdk, tmp_path_factory):
    return CHost(sdk, tmp_path_factory.mktemp("host"))


def answer(line):
    status, _, message = line.partition(" ")
    return Status(int(status)), message


def assert_refused(line, *words):
    status, message = answer(line)
    assert status == Status.NO_RUNTIME
    assert all(word in message for word in words), message


def test_the_same_seed_gives_the_same_hash_through_c_and_python(host):
    expected = [python_hash(), python_hash(NATIVE, BODIES), python_hash(UNREAL, BODIES)]
    assert host.play("all_hashes") == expected
    assert expected[0] != expected[1]


def test_a_read_only_copy_runs_and_loads_nothing_of_this_machine_but_its_c_libraries(sdk):
    # Not in pytest's folders, which only their owner may enter: root ignores modes.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        copy = folder / "Jeu à 道" / "sdk"
        shutil.copytree(sdk, copy, copy_function=shutil.copyfile)  # with new times
        host = CHost(copy, folder)
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o555)
        stranger = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
        relative = host.library.relative_to(folder)  # and the loader changes its working folder
        state, *mappings = host.play("hash_and_mappings", library=relative, cwd=folder, **stranger)
    assert state == python_hash()
    files = {Path(line[line.index("/") :]) for line in mappings if "/" in line}
    assert copy / "runtime" / python_library().name in files
    others = {re.split(r"[-.]", path.name)[0] for path in files if folder not in path.parents}
    libc = {"ld", "libc", "libdl", "libm", "libpthread", "librt", "libutil"}
    assert others <= libc | {"libstdc++", "libgcc_s", "libz"}


def test_threads_with_small_stacks_start_it_at_once_and_then_end(host):
    assert host.play("threads") == [python_hash()] * 3


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_signal_handlers_locale_environment_and_fenv_stay_the_hosts(host, tmp_path, locale):
    environment = {
        "LANG": "C.UTF-8",
        "HOME": str(tmp_path),
        "OPENBLAS_MAIN_FREE": "1",
        "PYTHONHOME": "/nowhere",
        "PYTHONVERBOSE": "1",
        "DRIVENGINE_KERNELS": "none of the modes",
    }
    state, *lines = host.play("particular_host", locale, env=environment)
    middle = lines.index("=====")
    assert lines[:middle] == lines[middle + 1 :]
    assert {f"locale {locale}", "PYTHONHOME=/nowhere"} < set(lines)
    assert state == python_hash()
    assert list(tmp_path.iterdir()) == []


def test_misuse_gives_a_status_and_a_message(host):
    answers = list(map(answer, host.play("misuse")))
    expected = [
        (Status.OK, ""),
        (Status.WRONG_VERSION, "version"),
        (Status.BAD_ARGUMENT, "DE_API_VERSION"),
        (Status.BAD_ARGUMENT, "size"),
        (Status.WRONG_VERSION, "size"),
        (Status.NULL_POINTER, "de_sim_step: sim"),
        (Status.NULL_POINTER, "de_sim_read_cars: count"),
        (Status.SHORT_BUFFER, "de_sim_read_cars"),
        (Status.STALE_HANDLE, "de_sim_step"),
    ]
    for (status, message), (wanted, words) in zip(answers, expected, strict=True):
        assert status == wanted
        assert words in message


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_a_missing_or_broken_runtime_is_named_and_a_good_one_then_starts(sdk, host, tmp_path):
    good = sdk / "runtime"
    kernel = min(good.rglob("kernels.so")).relative_to(good)
    damages = [
        (python_library().name, None),
        (python_library().name, lambda data: data[: len(data) // 2]),
        (python_library().name, flip_a_bit),
        ("drivengine_embedding.so", lambda _: b""),
        ("python/encodings/__init__.pyc", None),
        ("python/encodings/utf_8.pyc", flip_a_bit),
        ("python/threading.pyc", lambda data: data[:-1]),
        ("python/threading.pyc", lambda data: data + b"\0"),
        (kernel, flip_a_bit),
    ]
    folders = [tmp_path / f"broken{number}" for number in range(len(damages))]
    for folder, (name, damage) in zip(folders, damages, strict=True):
        shutil.copytree(good, folder, copy_function=os.symlink)
        (folder / name).unlink()
        if damage:
            (folder / name).write_bytes(damage((good / name).read_bytes()))
    alone = shutil.copy(host.library, folders[0] / "python")
    tries = "", tmp_path / "nowhere", *folders, good
    unasked, nowhere, *broken, started, state = host.play("try_runtimes", *tries, library=alone)
    assert_refused(unasked, "cannot find the runtime", str(folders[0]))
    assert_refused(nowhere, str(tmp_path / "nowhere"))
    for line, folder, (name, _) in zip(broken, folders, damages, strict=True):
        assert_refused(line, str(folder / name))
    assert (answer(started)[0], state) == (Status.OK, python_hash())


def test_the_runtime_may_lie_beside_the_library(sdk, host, tmp_path):
    (tmp_path / "runtime").mkdir()  # the game's own
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/runtime").symlink_to(sdk / "runtime")
    library = shutil.copy(host.library, tmp_path / "bin")
    assert host.play("plain_hash", library=library) == [python_hash()]


INSIDE_PYTHON = """
import ctypes, gc, os, signal, sys, threading

library = ctypes.PyDLL(sys.argv[1])  # its calls keep the GIL
describe = lambda: (signal.getsignal(signal.SIGINT), os.environ, dict(os.environ),
                    gc.isenabled(), gc.get_threshold(), sys.stdout, sys.dont_write_bytecode)
before, path, statuses = describe(), list(sys.path), []
start = lambda: statuses.append(library.de_start_up(None))
threads = [threading.Thread(target=start) for _ in range(3)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
assert statuses == [1, 1, 1], statuses
ctypes.CDLL(sys.argv[2]).plain_hash()
assert describe() == before and sys.path[:-1] == path
import decimal
print(decimal.Decimal(1) / 8, sys.modules["drivengine"].__file__)
"""


@pytest.mark.parametrize("has_packages", [False, True], ids=["bare", "with its own DrivEngine"])
def test_it_joins_a_running_python_which_goes_on_working(sdk, host, has_packages):
    options = [] if has_packages else ["-I", "-S"]
    state, after = run(sys.executable, *options, "-c", INSIDE_PYTHON, host.library, host.module)
    assert state == python_hash()
    assert after.startswith("0.125 ")
    assert (str(sdk) in after) != has_packages


def test_a_hosts_collections_pass_over_our_modules_and_its_garbage_is_not_kept(host):
    script = """
import ctypes, gc, sys, weakref

class Cycle:
    def __init__(self):
        self.itself = self

gc.disable()
earlier = weakref.ref(Cycle())
assert ctypes.CDLL(sys.argv[1]).de_start_up(None) == 1
assert not gc.isenabled()
later = weakref.ref(Cycle())
gc.collect()
assert earlier() is None and later() is None
print(len(gc.get_objects()))
"""
    (walked,) = run(sys.executable, "-I", "-S", "-c", script, host.library)
    assert int(walked) < 1000


def test_it_joins_a_python_whose_threads_look_at_capsules(host):
    """That gives their type a version tag, which cffi takes for a lock that is held."""
    script = """
import ctypes, datetime, signal, sys, threading

def look():
    isinstance(datetime.datetime_CAPI, int)

def keep_looking():
    while not is_done:
        look()

signal.alarm(60)  # or it would spin for ever
look()
is_done, thread = False, threading.Thread(target=keep_looking)
sys.setswitchinterval(1e-5)
thread.start()
status = ctypes.CDLL(sys.argv[1]).de_start_up(None)
is_done = True
assert status == 1
ctypes.CDLL(sys.argv[2]).plain_hash()
"""
    command = sys.executable, "-I", "-S", "-c", script, host.library, host.module
    assert run(*command) == [python_hash()]


def test_a_python_with_another_drivengine_is_refused(host):
    script = """
import ctypes, sys
from drivengine.abi import declarations
other = declarations.cdef() + "de_status de_more(void);"
declarations.cdef = lambda: other
library = ctypes.CDLL(sys.argv[1])
library.de_error_message.restype = ctypes.c_char_p
for _ in range(2):
    print(library.de_start_up(None), library.de_error_message())
"""
    first, second = run(sys.executable, "-c", script, host.library)
    assert_refused(first, "another version of DrivEngine")
    assert second == first


def test_a_hosts_python_is_used_only_between_its_start_and_its_end(host):
    home = {"PYTHONHOME": sys.base_prefix}
    early, state, late, restarted = host.play("host_python", python_library(), env=home)
    assert_refused(early, "start that one first")
    assert state == python_hash()
    assert_refused(late, "has shut down")
    assert_refused(restarted, "has shut down")


def test_a_python_of_another_version_is_refused(host, tmp_path):
    """The stand-in has the two functions that are asked before the refusal."""
    source, library = tmp_path / "python.c", tmp_path / "libpython3.1.so"
    source.write_text(
        'const char *Py_GetVersion(void) { return "3.1.5 (default)"; }\n'
        "int Py_IsInitialized(void) { return 0; }\n"
    )
    run("cc", "-shared", "-fPIC", source, "-o", library)
    (line,) = host.play("host_python", library)
    assert_refused(line, "has Python 3.1.5,", "built with {}.{}".format(*sys.version_info))


def test_the_trimmed_runtime_imports_generates_bakes_exports_and_splits(host, tmp_path):
    fixtures = HERE.parent / "fixtures"
    hill = {"a": (0, 0), "b": (150, 0, 'z="6"'), "c": (300, 0), "d": (150, 150, 'z="2"')}
    opendrive = (fixtures / "signalled_fork.xodr").read_bytes()
    maps = {
        "document": (fixtures / "roads_v1.json").read_bytes(),
        "opendrive": opendrive,
        "gzipped": gzip.compress(opendrive),
        "sumo": sumo_nets.net(hill, ["a=b", "b=c", "b=d"]).encode(),
    }
    for name, data in maps.items():
        (tmp_path / name).write_bytes(data)
    editors = RoadEditor.grid_town(2), RoadEditor.organic_town(4)
    editors += tuple(map(RoadEditor.from_bytes, maps.values()))
    assert host.play("maps", *(tmp_path / name for name in maps)) == [*map(python_summary, editors)]
