"""A bake whose processes are killed."""

import os
import select
import signal
import subprocess
import sys

import numpy as np
import pytest
from api_scenes import TWO_WAY

from drivengine import DrivEngineError, RoadEditor
from drivengine.roads import AddJunction, AddRoad, AttachRoad, Junction, Node, Port, Road
from drivengine_core.bake import baker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux bakes in processes")

IDLE_WORKERS = """
import multiprocessing, sys
from drivengine_core.bake.workers import mapped
results = mapped(abs, range(64), 2)
next(results)
print(*(it.pid for it in multiprocessing.active_children()), flush=True)
sys.stdin.read()
"""


def be_killed(_job):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_killed_worker_is_named_and_the_next_bake_is_whole(monkeypatch):
    editor = RoadEditor()
    for row in range(400):  # enough junctions for two processes
        nodes = Node((0, 40 * row, 0), TWO_WAY), Node((30, 40 * row, 0), TWO_WAY)
        road, junction = editor.apply(
            AddRoad(Road(nodes)), AddJunction(Junction((42, 40 * row, 0)))
        )
        editor.apply(AttachRoad(Port(road, "end"), junction))
    with monkeypatch.context() as patch:
        patch.setattr(baker, "bake_junction", be_killed)
        with pytest.raises(DrivEngineError, match="worker process of the bake was ended"):
            editor.bake(workers=2)
    assert np.count_nonzero(editor.bake(workers=2).lanes()["is_connector"]) == 400


def test_workers_end_with_a_killed_parent():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", IDLE_WORKERS], **pipes) as parent:
        workers = [int(it) for it in parent.stdout.readline().split()]
        parent.kill()
        have_gone = select.select([parent.stdout], [], [], 60)[0]  # the pipe closes with the last
    for worker in [] if have_gone else workers:
        os.kill(worker, signal.SIGKILL)
    assert len(workers) == 2
    assert have_gone
