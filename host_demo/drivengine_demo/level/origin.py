"""Where a map is put in the scene."""

from drivengine import NATIVE, Frame, Network


def centred_frame(network: Network) -> Frame:
    """Panda3D's numbers are float32, which cannot hold a map's own coordinates."""
    points = network.in_frame(NATIVE).lane_points()["position"]
    x, y, z = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return Frame(origin=(x, y, z))
