"""Small networks drawn from a seed: skewed, uneven, and with a mix of lanes and controls."""

from itertools import product

import numpy as np

from benchmarks.sketch import Sketch

CONTROLS = ["priority", "priority_to_the_right", "all_way_stop", "roundabout", "zipper", "signals"]
SIGNS = [None, None, None, "give_way", "stop"]


def random_town(seed):
    """Up to 3 by 3 junctions. A street may be missing, one-way, blind or open-ended."""
    rng = np.random.default_rng(seed)
    sketch = Sketch(left_hand=bool(rng.integers(2)))
    size = rng.integers(2, 4, 2)
    x, y = (np.cumsum(rng.choice([62, 80, 130], count)) for count in size)
    grade = rng.choice([0.0, 0.0, 0.06])
    points, junctions = {}, {}
    for place in product(*map(range, size)):
        east, north = np.array([x[place[0]], y[place[1]]]) + rng.uniform(-7, 7, 2)
        control = str(rng.choice(CONTROLS))
        points[place] = np.array([east, north, grade * east])
        setback = rng.uniform(20, 22) if control == "roundabout" else rng.uniform(14, 18)
        junctions[place] = sketch.junction(tuple(points[place]), control, setback)

    def street(*ends):
        lanes = [(1, 1), (1, 1), (2, 2), (2, 1), (1, 0), (2, 0)][rng.integers(6)]
        section = sketch.section(*lanes, speed=rng.choice([30, 50, 70]) / 3.6)
        signs = tuple(SIGNS[index] for index in rng.integers(len(SIGNS), size=2))
        sketch.road(*(ends if rng.integers(2) else ends[::-1]), section=section, signs=signs)

    for place, step in product(junctions, [(1, 0), (0, 1), (-1, 0), (0, -1)]):
        there = tuple(np.add(place, step))
        beyond = tuple(points[place] + 90 * np.array([*step, grade * step[0]]))
        if there in junctions:
            if sum(step) > 0 and rng.random() < 0.9:
                street(junctions[place], junctions[there])
        elif rng.random() < 0.15:
            sketch.road(junctions[place], sketch.junction(beyond))
        elif rng.random() < 0.3:
            street(junctions[place], beyond)
    return sketch.editor.bake()
