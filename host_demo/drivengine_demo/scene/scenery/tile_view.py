"""Puts the scenery of one tile into the scene, a step at a time."""

from panda3d.core import NodePath

from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach, attach_within
from drivengine_demo.level.tile import SIDE, Steps, Tile
from drivengine_demo.scene.scenery import edges, kerbside, lamps, road_paint, signs, surfaces, trees
from drivengine_demo.scene.scenery.buildings import Blocks
from drivengine_demo.scene.scenery.decks import deck_mesh
from drivengine_demo.scene.scenery.facades import Facade
from drivengine_demo.scene.scenery.real_buildings import RealBlocks
from drivengine_demo.scene.scenery.traffic_lights import TrafficLights


class Shelves:
    """The nodes that batches go under, by how they are drawn."""

    def __init__(
        self, walls: NodePath, things: NodePath, ground: NodePath, glows: NodePath
    ) -> None:
        self.walls = {it: walls.attach_new_node(it.name.lower()) for it in Facade}
        self.things, self.ground = things.attach_new_node("town"), ground.attach_new_node("town")
        self.halos = glows.attach_new_node("halos")
        self.halos.set_transparency(True)
        self.halos.set_depth_write(False)
        self.halos.set_light_off()


class TileView:
    """Nothing shows until `show`, so that what it replaces can stay until then."""

    def __init__(self, tile: Tile, shelves: Shelves, reach: float) -> None:
        self.tile, self._shelves, self._reach = tile, shelves, reach + SIDE / 2
        self._draft = NodePath("draft")
        self._batches: list[tuple[NodePath, NodePath]] = []  # each with its shelf

    def show(self) -> None:
        for batch, shelf in self._batches:
            batch.reparent_to(shelf)

    def remove(self) -> None:
        for batch, _ in self._batches:
            batch.remove_node()

    def build_masses(self) -> Steps:
        """What is seen from afar: the land, the roads, the buildings and the bridges."""
        tile, shelves, atlas = self.tile, self._shelves, self.tile.atlas
        if not tile.is_bare:
            yield from tile.plan_buildings()
        land = surfaces.land_mesh(atlas.land.meeting(tile.box), tile.cover)
        yield
        if tile.is_bare:
            self._add(shelves.ground, "ground", land)
            return
        roads = self._own(surfaces.surface_mesh(atlas.surface.meeting(tile.box)))
        # The land comes last, which saves the pixels that the roads cover.
        self._add(shelves.ground, "ground", roads, edges.footpath_mesh(tile.roadside), land)
        yield
        solids = [
            deck_mesh(roads["position"].astype(float), atlas.terrain),
            edges.pier_mesh(tile.piers, atlas.terrain),
            edges.parapet_mesh(tile.parapets),
        ]
        yield
        blocks: list[Blocks | RealBlocks] = []
        if len(tile.buildings):
            blocks.append(made_up := Blocks(tile.buildings))
            self._add(shelves.things, "details", made_up.details, is_small=True)
            yield
        if len(tile.outlines):
            blocks.append(RealBlocks(tile.outlines))
            yield
        self._add(shelves.things, "solids", *solids, *(it.solids for it in blocks))
        for facade, shelf in shelves.walls.items():
            self._add(shelf, "walls", *(it.walls[facade] for it in blocks if facade in it.walls))

    def build_furniture(self, lights: TrafficLights) -> Steps:
        """The trees, the paint, the signs, the lamps and the traffic lights."""
        tile, shelves, roadside = self.tile, self._shelves, self.tile.roadside
        if tile.is_bare:
            return
        yield from tile.plan_furniture()
        self._add(
            shelves.things, "trees", trees.tree_mesh(tile.trees, roadside.to_a_lane(tile.trees))
        )
        yield
        if not tile.has_roads:
            return
        paint = [self._own(surfaces.marking_mesh(tile.atlas.markings.meeting(tile.box)))]
        for painter in (road_paint.arrow_mesh, road_paint.crossing_mesh, kerbside.paint_mesh):
            yield
            paint.append(painter(roadside))
        self._add(shelves.ground, "paint", *paint)
        yield
        posts = signs.sign_mesh(tile.signs), lamps.lamp_mesh(tile.lamps)
        self._add(shelves.things, "posts", *posts, kerbside.stop_mesh(tile.stops), is_small=True)
        self._add(shelves.halos, "halos", lamps.halo_mesh(tile.lamps))
        if len(tile.gantries.heads):
            yield
            gantries = lights.hang(self._draft, tile.gantries, tile.atlas.terrain)
            self._batches.append((gantries, shelves.things))

    def _add(self, shelf: NodePath, name: str, *parts: Mesh, is_small: bool = False) -> None:
        if len(mesh := meshes.joined(parts)):
            draft, reach = self._draft, self._reach
            batch = (
                attach_within(draft, name, mesh, reach) if is_small else attach(draft, name, mesh)
            )
            self._batches.append((batch, shelf))

    def _own(self, mesh: Mesh) -> Mesh:
        """A long triangle is shared out among the tiles that it crosses."""
        mesh = meshes.subdivided(mesh, surfaces.LONGEST_EDGE)
        return mesh[self.tile.box.holds(mesh["position"].mean(axis=1))]
