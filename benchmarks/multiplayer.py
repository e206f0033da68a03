"""A server and two clients in processes of their own, over 127.0.0.1, with loss and jitter added.

They run in real time. The second client joins late. Each is a player who stands in a lane.
"""

import argparse
import heapq
import multiprocessing
import random
import socket
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import numpy as np

from drivengine import (
    OBSTACLE,
    VIEWER,
    Area,
    Network,
    Replica,
    Replicator,
    RoadEditor,
    Simulation,
    start_up,
)

DT, LOSS, JITTER, LATE = 1 / 60, 0.05, 0.1, 3.0
CARS, REACH = 200, 1000.0  # so that every car is in range
HEADERS = 28  # bytes that IPv4 and UDP add to a datagram


class BadLine:
    """Loses some of what it is given, and holds the rest back for a random time."""

    def __init__(self, seed, loss=LOSS, jitter=JITTER):
        self.rng, self.loss, self.jitter, self.held = random.Random(seed), loss, jitter, []

    def put(self, now, item):
        if self.rng.random() >= self.loss:
            heapq.heappush(self.held, (now + self.rng.uniform(0, self.jitter), item))

    def due(self, now):
        while self.held and self.held[0][0] <= now:
            yield heapq.heappop(self.held)[1]


def errors_of(shown, truth):
    """How far each car that was shown lay from the server's at the same moment, in metres.

    Both are lists of a time and `CAR_STATE` rows. One that the server lacked is very far.
    """
    times, errors = [it for it, _ in truth], []
    for moment, cars in shown:
        if 0 < (index := np.searchsorted(times, moment)) < len(times):
            (began, before), (ended, after) = truth[index - 1 : index + 1]
            start, end = (
                dict(zip(it["car"].tolist(), it["position"], strict=True)) for it in (before, after)
            )
            start, end = end | start, start | end
            far, share = np.full(3, 1e9), (moment - began) / (ended - began)
            ids = cars["car"].tolist()
            one, other = (
                np.reshape([it.get(car, far) for car in ids], (-1, 3)) for it in (start, end)
            )
            errors += np.linalg.norm(
                one + share * (other - one) - cars["position"], axis=1
            ).tolist()
    return np.array(errors)


def _frames(seconds):
    """Sixty a second. After a hitch they come at once, until they have caught up."""
    began = time.monotonic()
    for frame in range(round(seconds / DT)):
        time.sleep(max(began + frame * DT - time.monotonic(), 0))
        yield frame * DT


def _socket():
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
    made.bind(("127.0.0.1", 0))
    made.setblocking(False)
    return made


def _datagrams(wire):
    with suppress(BlockingIOError):
        while True:
            yield wire.recvfrom(2048)


def _serve(baked, seconds, seed, people, addresses, barrier):
    sim = Simulation(Network.from_bytes(baked), seed=seed)
    sim.populate(CARS)
    sim.populate_people(people)
    for _ in range(200):
        sim.step(0.1)
    clients, sent, truth, line, cars = {}, {}, [], BadLine(seed), sim.car_buffer()
    with _socket() as wire:
        addresses.append(wire.getsockname())
        barrier.wait(120)
        for now in _frames(seconds):
            for packet, address in _datagrams(wire):
                if address not in clients:
                    clients[address], sent[address] = Replicator(sim), []
                clients[address].receive(packet)
            boxes = np.concatenate(
                [np.zeros(0, OBSTACLE), *(it.obstacles() for it in clients.values())]
            )
            sim.write_obstacles(boxes)
            sim.step(DT)
            truth.append(
                (sim.stats().time, cars[: sim.read_cars(cars)][["car", "position"]].copy())
            )
            for address, client in clients.items():
                packets = client.packets(Area(client.viewers()["position"][0], REACH))
                sent[address].append(sum(len(it) + HEADERS for it in packets))
                for packet in packets:
                    line.put(now, (packet, address))
            for packet, address in line.due(now):
                wire.sendto(packet, address)
    return truth, {address: np.mean(it) / DT for address, it in sent.items()}, boxes["position"]


def _play(position, joins_at, seconds, seed, addresses, barrier):
    start_up()
    replica, line, shown = Replica(), BadLine(seed), []
    camera = np.array([(position, (0, 0, 0), (1, 0, 0), 1.5, 300)], VIEWER)
    box = np.array([(position, (0, 0, 0, 1), (0, 0, 0), 0.6, 0.6)], OBSTACLE)
    with _socket() as wire:
        barrier.wait(120)
        server = addresses[0]
        for frame, now in enumerate(_frames(seconds)):
            if now >= joins_at and frame % 3 == 0:
                line.put(now, replica.report(camera, box))
            for packet in line.due(now):
                wire.sendto(packet, server)
            for packet, _ in _datagrams(wire):
                replica.receive(packet)
            replica.advance(DT)
            if replica.time is not None:
                shown.append((replica.time, replica.cars()[["car", "position"]].copy()))
        return wire.getsockname(), shown


def session(network, seconds, seed=1, people=0):
    """The figures of each client."""
    places = [network.pose_of(network.random_place(seed + it)).position for it in (0, 1)]
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(3, context) as pool:
        shared = manager.list(), manager.Barrier(3)
        server = pool.submit(_serve, network.to_bytes(), seconds, seed, people, *shared)
        clients = [
            pool.submit(_play, place, LATE * it, seconds, seed + 1 + it, *shared)
            for it, place in enumerate(places)
        ]
        truth, rates, players = server.result()
        results = [it.result() for it in clients]
    figures = []
    for place, (address, shown) in zip(places, results, strict=True):
        errors = errors_of(shown, truth)
        figures.append(
            {
                "bytes_a_second": round(rates[address]),
                "poses": len(errors),
                "cars_shown": float(np.median([len(cars) for _, cars in shown])),
                "within_30_cm": float(np.mean(errors <= 0.3)),
                "error_at_99": float(np.quantile(errors, 0.99)),
                "is_road_user": bool(np.isclose(players, place).all(axis=1).any()),
            }
        )
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--people", type=int, default=0)
    options = parser.parse_args()
    for name, town in ("grid", RoadEditor.grid_town(5)), ("organic", RoadEditor.organic_town(5)):
        for figures in session(town.bake(), options.seconds, people=options.people):
            print(name, figures)
