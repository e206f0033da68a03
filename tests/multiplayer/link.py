"""A server and one client in step with one another, and a bad line between them."""

import numpy as np

from benchmarks.multiplayer import DT, BadLine
from drivengine import NATIVE, Area, Replica, Replicator

EVERYWHERE = Area((0, 0, 0), 5000)


class Link:
    def __init__(self, sim, area=EVERYWHERE, loss=0.05, jitter=0.1, frame=NATIVE, **options):
        self.sim, self.area, self.line = sim, area, BadLine(1, loss, jitter)
        self.server, self.client = Replicator(sim), Replica(frame=frame, **options)
        self.now, self.sent, self.truth, self.shown = 0.0, [], [], []

    def run(self, seconds, each_frame=lambda: None):
        for _ in range(round(seconds / DT)):
            self.now += DT
            self.sim.step(DT)
            self.truth.append((self.sim.stats().time, self.server_cars()))
            for packet in self.server.packets(self.area):
                self.sent.append(packet)
                self.line.put(self.now, packet)
            for packet in self.line.due(self.now):
                self.client.receive(packet)
            self.client.advance(DT)
            if self.client.time is not None:
                self.shown.append((self.client.time, self.client.cars()))
            each_frame()

    def server_cars(self):
        cars = self.sim.car_buffer()
        return np.sort(cars[: self.sim.read_cars(cars)], order="car")

    def ids(self):
        return set(self.client.cars()["car"].tolist())
