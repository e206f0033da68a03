from benchmarks import multiplayer
from drivengine import RoadEditor


def test_two_clients_in_processes_of_their_own_see_two_hundred_cars():
    for figures in multiplayer.session(RoadEditor.organic_town(5).bake(), 15):
        assert figures["cars_shown"] >= 198
        assert figures["poses"] > 100_000
        assert figures["bytes_a_second"] <= 30_000
        assert figures["within_30_cm"] >= 0.99
        assert figures["is_road_user"]
