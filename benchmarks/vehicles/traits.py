"""Bodies that differ from the baseline in one trait, and random mixtures of those."""

import numpy as np

GEARBOX = {"shift_gap": 0.4, "engine_lag": 0.3}
SMOOTH = {"pedal_rise": 6, "pedal_fall": 10, "steer_rise": 2.5, "steer_fall": 5}
CHAOS = GEARBOX | SMOOTH | {"steer_curve": 1}
VARIANTS = {
    "baseline": {},
    "gearbox_0.3": GEARBOX | {"shift_gap": 0.3},
    "gearbox_0.5": GEARBOX | {"shift_gap": 0.5},
    "smoothing": SMOOTH,
    "slow_smoothing": {"pedal_rise": 2, "pedal_fall": 4, "steer_rise": 1, "steer_fall": 1},
    "steer_curve": {"steer_curve": 1},
    "latency_1": {"latency": 1},
    "latency_2": {"latency": 2},
    "latency_3": {"latency": 3},
    "latency_6": {"latency": 6},
    "30hz": {"hz": 30},
    "30hz_latency_1": {"hz": 30, "latency": 1},
    "30hz_latency_2": {"hz": 30, "latency": 2},
    "30hz_latency_3": {"hz": 30, "latency": 3},
    "steer_lag_0.1": {"steer_lag": 0.1},
    "steer_lag_0.2": {"steer_lag": 0.2},
    "steer_lag_latency_3": {"steer_lag": 0.1, "latency": 3},
    "jitter": {"jitter": 1},
    "jitter_interpolated": {"jitter": 2},
    "wet_0.5": {"mu": 0.5},
    "snow_0.3": {"mu": 0.3},
    "ice_0.2": {"mu": 0.2},
    "brakes_4": {"brakes": 4},
    "brakes_3": {"brakes": 3},
    "air_brakes": {"brakes": 3.5, "brake_lag": 0.4},
    "brakes_2": {"brakes": 2},
    "laden_truck": {
        "power": 0.8,
        "brakes": 3.5,
        "brake_lag": 0.4,
        "front": 5,
        "rear": 6,
        "inertia": 1.5,
    }
    | {"shift_gap": 0.8, "engine_lag": 0.5},
    "truck_tyres": {"front": 5, "rear": 6, "inertia": 1.5},
    "soft_tyres": {"front": 6, "rear": 7},
    "oversteer": {"front": 16, "rear": 12, "rear_grip": 0.9},
    "supercar": {"power": 12, "brakes": 20, "mu": 1.5} | GEARBOX,
    "engine_braking": {"engine_braking": 2},
    "engine_braking_bullet": {"engine_braking": 1, "throttle_frees_brakes": 1},
    "chaos_like": CHAOS,
    "chaos_like_latency_2": CHAOS | {"latency": 2},
}

_FAMILIES = (
    "gearbox_0.3 gearbox_0.5 supercar engine_braking",
    "smoothing slow_smoothing steer_lag_0.1 steer_lag_0.2",
    "steer_curve",
    "latency_2 latency_6 30hz 30hz_latency_2 jitter jitter_interpolated",
    "wet_0.5 snow_0.3 ice_0.2",
    "brakes_4 brakes_3 air_brakes brakes_2",
    "truck_tyres soft_tyres oversteer laden_truck",
)


def mixture(number):
    """The names of three variants, of three families, joined by commas."""
    rng = np.random.default_rng(number)
    families = sorted(rng.choice(len(_FAMILIES), 3, replace=False))
    return ",".join(rng.choice(_FAMILIES[it].split()) for it in families)


def traits_of(name):
    """Of variants and of settings such as `mu=0.4`, joined by commas."""
    traits = {}
    for part in name.split(","):
        traits |= VARIANTS[part] if part in VARIANTS else dict([part.split("=")])
    return {key: float(value) for key, value in traits.items()}
