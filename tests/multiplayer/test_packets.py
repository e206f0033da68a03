"""Bad bytes and bad arguments, and the player that a client reports."""

import random

import numpy as np
import pytest

from benchmarks.multiplayer import DT
from drivengine import (
    OBSTACLE,
    UNITY,
    VIEWER,
    ArgumentError,
    LanePlace,
    PacketError,
    Replica,
    Replicator,
    RoadEditor,
    Simulation,
)
from drivengine_core.replication import packets

from .link import EVERYWHERE, Link


def camera(position=(60, 0, 2)):
    return np.array([(position, (0, 0, 0), (1, 0, 0), 1.5, 300)], VIEWER)


def box(position=(60, 0, 0), velocity=(0, 0, 0)):
    return np.array([(position, (0, 0, 0, 1), velocity, 4, 2)], OBSTACLE)


@pytest.fixture
def link():
    sim = Simulation(RoadEditor.grid_town(2).bake())
    sim.populate(30)
    sim.populate_people(30)
    link = Link(sim)
    link.run(1)
    return link


def test_every_flipped_bit_and_every_cut_is_refused(link):
    report, before = link.client.report(camera(), box()), link.client.cars()
    for packet, receiver in (link.sent[0], link.client), (report, link.server):
        whole = int.from_bytes(packet)
        flipped = [(whole ^ 1 << bit).to_bytes(len(packet)) for bit in range(8 * len(packet))]
        for bad in [*flipped, *(packet[:it] for it in range(len(packet))), packet + b"\0"]:
            with pytest.raises(PacketError):
                receiver.receive(bad)
    link.client.advance(0)
    assert link.client.cars().tobytes() == before.tobytes()
    assert len(link.server.obstacles()) == 0


def test_a_packet_that_is_sent_the_wrong_way_says_so(link):
    with pytest.raises(PacketError, match="not from a client"):
        link.server.receive(link.sent[0])
    with pytest.raises(PacketError, match="not from a server"):
        link.client.receive(link.client.report(camera(), box()))


@pytest.mark.filterwarnings("error")
def test_nonsense_with_a_right_checksum_does_no_harm(link):
    rng, report, refused = random.Random(1), link.client.report(camera(), box()), 0
    for _ in range(1500):
        sender = packets.Sender(rng.randrange(2))
        content = bytearray(packets.opened(sender, report if sender else rng.choice(link.sent)))
        for _ in range(rng.randint(1, 6)):
            content[rng.randrange(len(content))] = rng.randrange(256)
        try:
            (link.server if sender else link.client).receive(packets.sealed(sender, content))
        except PacketError:
            refused += 1
        link.sim.write_viewers(link.server.viewers())
        link.sim.write_obstacles(link.server.obstacles())
        link.client.advance(DT)
        assert np.isfinite(link.client.cars()["position"]).all()
        link.client.signals()
    assert 100 < refused < 1400


def test_a_crowded_area_is_cut_into_datagrams():
    sim = Simulation(RoadEditor.grid_town(4).bake())
    sim.populate_people(3000)
    link = Link(sim, loss=0.0)
    link.run(1.5)
    assert 800 < max(map(len, link.sent)) <= 1000
    assert len(link.client.people()) == sim.read_people(sim.people_buffer()) > 2000


def test_traffic_stops_for_a_clients_player():
    sim = Simulation(RoadEditor.grid_town(1).bake())
    lanes = sim.lanes()
    lane = int(lanes["lane"][~lanes["is_connector"]][0])
    car = sim.spawn(LanePlace(lane, 20), speed=12)
    x, y, z = sim.pose_of(LanePlace(lane, 60)).position
    server, client = Replicator(sim), Replica(frame=UNITY)
    assert server.packets() == []
    lorry = box((x, z, y))
    lorry["length"] = lorry["width"] = 12
    server.receive(client.report(camera((x, z, y)), lorry))
    for _ in range(480):
        sim.write_obstacles(server.obstacles())
        sim.step(DT)
        for packet in server.packets():
            client.receive(packet)
        client.advance(DT)
    assert sim.state_of(car).distance < 60 - 6 - 2
    assert client.cars()["speed"].tolist() == [pytest.approx(0, abs=0.5)]


def test_the_newest_report_counts_and_is_carried_on_for_half_a_second(link):
    old, new = (link.client.report(camera(), box((x, 0, 0), (10, 0, 0))) for x in (50, 60))
    for packet in new, old:
        link.server.receive(packet)
    link.run(0.2)
    assert link.server.obstacles()[0].position[0] == pytest.approx(62)
    link.run(2)
    (stopped,) = link.server.obstacles()
    assert (stopped.position[0], stopped.velocity[0]) == (pytest.approx(65), 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda it: Replicator(it.client), "must be a Simulation"),
        (lambda it: Replicator(it.sim, rate=0), "rate"),
        (lambda _: Replica(delay=-1), "delay"),
        (lambda it: it.client.advance(float("nan")), "dt"),
        (lambda it: it.client.receive("text"), "bytes"),
        (lambda it: it.server.packets(EVERYWHERE.centre), "area"),
        (lambda it: it.client.report(camera().repeat(5), box()), "may have 4 rows"),
        (lambda it: it.client.report(camera(), box(velocity=(300, 0, 0))), "faster than 200"),
        (lambda it: it.client.report(camera((np.nan, 0, 0)), box()), "not finite"),
    ],
)
def test_a_bad_argument_is_named(link, call, message):
    with pytest.raises(ArgumentError, match=message):
        call(link)
