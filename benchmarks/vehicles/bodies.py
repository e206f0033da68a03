"""A host whose bodies are flat single-track models. They do not collide.

The tyres have load transfer, a friction circle, and ideal ABS and traction control.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numba import njit


class Physics(NamedTuple):
    mu: float = 1.0
    power: float = 4.0  # m/s^2 at full throttle, fading above 15 m/s
    brakes: float = 8.0  # m/s^2 at full brake
    front: float = 14.0  # cornering stiffness over axle load, a radian
    rear: float = 18.0  # below `front`, the car oversteers
    rear_grip: float = 1.0  # times mu
    inertia: float = 1.0  # yaw inertia, over mass * a * b
    engine_lag: float = 0.0  # s, first order
    brake_lag: float = 0.0  # s, first order
    steer_lag: float = 0.0  # s, first order
    shift_gap: float = 0.0  # s without drive; above 0 there are four gears
    pedal_rise: float = 0.0  # input units a second; 0 is instant
    pedal_fall: float = 0.0
    steer_rise: float = 0.0
    steer_fall: float = 0.0
    steer_curve: float = 0.0  # 1: the lock is 0.8 at 20 mph, 0.4 at 60 and 0.3 at 120
    steer_gain: float = 1.0  # real lock over declared lock
    steer_power: float = 1.0  # an exponent that was not declared
    creep: float = 0.0  # m/s^2 of a torque converter at rest
    engine_braking: float = 0.0  # m/s^2, only while the throttle is quite shut
    throttle_frees_brakes: float = 0.0  # 1: any throttle at all does, as in Bullet's vehicles
    # The rest is the game loop.
    hz: float = 60.0
    latency: float = 0.0  # frames before controls reach the wheels
    jitter: float = 0.0  # 1: physics at 50 Hz, and tick() at 30-144 Hz; 2: with interpolated poses


X, Y, YAW, U, V, R, STEER, GAS, BRAKE, WHEEL, DRIVE, RETARD, GEAR, GAP, AX, BASE, LOCK = range(17)


@njit(cache=True)
def slewed(now, wanted, rise, fall, dt):
    if rise == 0:
        return wanted
    rate = rise if abs(wanted) > abs(now) and wanted * now >= 0 else fall
    return now + min(max(wanted - now, -rate * dt), rate * dt)


@njit(cache=True)
def integrate(state, controls, live, p, seconds):
    steps = math.ceil(seconds / 0.002)
    dt = seconds / steps
    for body in live:
        s, arm = state[body], state[body, BASE] / 2
        for _ in range(steps):
            s[STEER] = slewed(s[STEER], controls[body, 0], p.steer_rise, p.steer_fall, dt)
            s[GAS] = slewed(s[GAS], controls[body, 1], p.pedal_rise, p.pedal_fall, dt)
            s[BRAKE] = slewed(s[BRAKE], controls[body, 2], p.pedal_rise, p.pedal_fall, dt)
            u, v, r = s[U], s[V], s[R]
            mph = abs(u) * 2.237
            curve = 1 - 0.01 * mph if mph < 60 else max(0.4 - (mph - 60) / 600, 0.3)
            lock = s[LOCK] * p.steer_gain * (1 + p.steer_curve * (curve - 1))
            angle = -math.copysign(abs(s[STEER]) ** p.steer_power, s[STEER]) * lock
            s[WHEEL] += (angle - s[WHEEL]) * dt / (p.steer_lag + dt)

            pull = p.power * min(1.0, 15 / max(abs(u), 1.0))
            if p.shift_gap > 0:  # up at 6, 12 and 18 m/s, and down 2 m/s below those
                s[GAP] -= dt
                up, down = s[GEAR] < 3 and u > 6 * s[GEAR] + 6, s[GEAR] > 0 and u < 6 * s[GEAR] - 2
                if s[GAP] <= 0 and (up or down):
                    s[GEAR], s[GAP] = s[GEAR] + (1 if up else -1), p.shift_gap
                pull = 0.0 if s[GAP] > 0 else p.power * 1.5 * 0.7 ** s[GEAR]
            s[DRIVE] += (s[GAS] - s[DRIVE]) * dt / (p.engine_lag + dt)
            s[RETARD] += (s[BRAKE] - s[RETARD]) * dt / (p.brake_lag + dt)

            # Forces are per unit of mass. Both axles drive and brake in step with their load.
            along = s[DRIVE] * pull + p.creep * max(1 - abs(u) / 2, 0.0)
            most = s[RETARD] * p.brakes * (1 - p.throttle_frees_brakes * (s[GAS] > 0))
            most += 0.12 + p.engine_braking * (s[GAS] == 0)
            along -= min(max(along + u / dt, -most), most)  # a brake stops, and never reverses
            limit = 0.9 * p.mu * 9.81
            along = min(max(along, -limit), limit)
            s[AX] += (along - s[AX]) * dt / (0.1 + dt)
            moved = s[AX] * 0.5 / s[BASE]
            load_f, load_r = 4.905 - moved, 4.905 + moved
            grip = math.sqrt(p.mu**2 - (along / 9.81) ** 2)
            sin, cos = math.sin(s[WHEEL]), math.cos(s[WHEEL])
            slip_f = ((v + arm * r) * cos - u * sin) / max(abs(u * cos + (v + arm * r) * sin), 1.0)
            slip_r = (v - arm * r) / max(abs(u), 1.0)
            side_f = -load_f * grip * math.tanh(p.front * slip_f / grip)
            side_r = -load_r * grip * p.rear_grip * math.tanh(p.rear * slip_r / grip / p.rear_grip)
            along_f, along_r = along * load_f / 9.81, along * load_r / 9.81
            across_f = side_f * cos + along_f * sin
            s[U] += (along_r + along_f * cos - side_f * sin + v * r - 0.0003 * u * abs(u)) * dt
            s[V] += (across_f + side_r - u * r) * dt
            s[R] += (across_f - side_r) / (arm * p.inertia) * dt
            s[YAW] += s[R] * dt
            s[X] += (s[U] * math.cos(s[YAW]) - s[V] * math.sin(s[YAW])) * dt
            s[Y] += (s[U] * math.sin(s[YAW]) + s[V] * math.cos(s[YAW])) * dt


class Host:
    """The Mirror's five methods. A body is a row number."""

    def __init__(self, physics):
        self.physics, self.made, self.live = physics, 0, set()
        self.state, self.shown = np.zeros((512, 17)), np.zeros((512, 17))
        self.before, self.controls = np.zeros((512, 17)), np.zeros((512, 3))
        self.on_their_way = deque()

    def create_body(self, spec):
        self.state[self.made, [BASE, LOCK]] = spec.wheelbase, spec.steering_lock
        self.made += 1
        return self.made - 1

    def place_body(self, body, transform):
        row, (_, _, z, w) = self.state[body], transform.rotation
        row[:BASE] = 0
        row[[X, Y]], row[YAW] = transform.position[:2], 2 * math.atan2(z, w)
        row[U], row[R] = math.hypot(*transform.velocity), transform.angular_velocity[2]
        row[GEAR], row[WHEEL] = min(row[U] // 6, 3), row[R] * row[BASE] / max(row[U], 1)
        self.shown[body] = self.before[body] = row
        for controls in (self.controls, *self.on_their_way):
            controls[body] = 0
        self.live.add(body)

    def park_body(self, body):
        self.live.discard(body)

    def read_transforms(self, bodies, out):
        s, out = self.shown[list(bodies)].T, np.asarray(out)
        sin, cos = np.sin(s[YAW]), np.cos(s[YAW])
        out["position"][:, :2], out["grounded"] = s[:2].T, True
        out["rotation"][:, 2], out["rotation"][:, 3] = np.sin(s[YAW] / 2), np.cos(s[YAW] / 2)
        out["velocity"][:, 0] = s[U] * cos - s[V] * sin
        out["velocity"][:, 1] = s[U] * sin + s[V] * cos
        out["angular_velocity"][:, 2] = s[R]

    def apply_controls(self, bodies, controls):
        rows, controls = np.zeros((512, 3)), np.asarray(controls)
        for column, name in enumerate(("steering", "throttle", "brake")):
            rows[list(bodies), column] = controls[name]
        self.on_their_way.append(rows)
        if len(self.on_their_way) > self.physics.latency:
            self.controls = self.on_their_way.popleft()

    def advance(self, dt):
        self.before[: self.made] = self.state[: self.made]
        integrate(self.state, self.controls, np.fromiter(self.live, np.int64), self.physics, dt)

    def show(self, share):
        n = self.made
        self.shown[:n] = self.state[:n]
        if share < 1:
            self.shown[:n, :3] += (self.before[:n, :3] - self.state[:n, :3]) * (1 - share)
