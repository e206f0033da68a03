"""The least that a host can be."""

from dataclasses import dataclass

from drivengine import Transform, VehicleSpec


@dataclass(eq=False)
class Box:
    spec: VehicleSpec | None = None
    transform: Transform | None = None  # None: parked
    controls: tuple | None = None


class CoastingHost:
    """Its bodies report the transform that they were placed with."""

    def __init__(self, most_bodies=10_000):
        self.most_bodies, self.made = most_bodies, []

    def create_body(self, spec):
        if len(self.made) == self.most_bodies:
            return None
        self.made.append(Box(spec))
        return self.made[-1]

    def place_body(self, body, transform):
        assert body.transform is None
        body.transform = transform

    def park_body(self, body):
        assert body.transform is not None
        body.transform = None

    def read_transforms(self, bodies, out):
        for body, row in zip(bodies, out, strict=True):
            for name in Transform.__struct_fields__:
                row[name] = getattr(body.transform, name)

    def apply_controls(self, bodies, controls):
        for body, row in zip(bodies, controls, strict=True):
            body.controls = int(row.car), row.steering, row.throttle, row.brake
