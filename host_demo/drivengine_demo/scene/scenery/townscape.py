"""Puts all that stands still into the scene, in batches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach_tiled
from drivengine_demo.graphics.nodes import set_shown
from drivengine_demo.scene.light.lighting import Layer, Lighting
from drivengine_demo.scene.light.pools import lay_pools
from drivengine_demo.scene.scenery import edges, kerbside, lamps, road_paint, signs, surfaces, trees
from drivengine_demo.scene.scenery.approaches import find_approaches
from drivengine_demo.scene.scenery.buildings import Blocks
from drivengine_demo.scene.scenery.decks import deck_mesh
from drivengine_demo.scene.scenery.facades import facade_texture
from drivengine_demo.scene.scenery.roadside import Roadside

_TREE_REACH = 1.5  # times that of small things


class Townscape:
    """Small things are drawn within about `reach` m. `posts` are those that stand already."""

    def __init__(
        self,
        lighting: Lighting,
        roadside: Roadside,
        buildings: NDArray[Any],
        posts: Floats,
        reach: float,
    ) -> None:
        self._has_shaders, layers = lighting.has_shaders, lighting.layers
        self._is_high = lighting.is_high
        things, ground = layers[Layer.THINGS], layers[Layer.GROUND]
        approaches, blocks = find_approaches(roadside), Blocks(buildings)
        road_signs = signs.plan_signs(roadside, approaches, posts)
        posts = np.concatenate([posts, road_signs["foot"]])
        street_lamps = lamps.plan_lamps(roadside, posts)
        feet = trees.plan_trees(roadside, buildings, np.concatenate([posts, street_lamps["foot"]]))
        self._walls = {
            facade: attach_tiled(layers[Layer.WALLS], "walls", mesh)
            for facade, mesh in blocks.walls.items()
        }
        surface = roadside.network.surface()
        decks = _short(deck_mesh(surface["corners"], roadside.terrain))
        attach_tiled(
            things, "solids", meshes.joined([blocks.solids, decks, edges.bridge_mesh(roadside)])
        )
        furniture = blocks.details, signs.sign_mesh(road_signs), lamps.lamp_mesh(street_lamps)
        attach_tiled(
            things, "furniture", meshes.joined([*furniture, kerbside.stop_mesh(roadside)]), reach
        )
        attach_tiled(things, "trees", trees.tree_mesh(feet), _TREE_REACH * reach)
        paint = [
            _short(surfaces.marking_mesh(roadside.network.markings())),
            road_paint.arrow_mesh(roadside, approaches),
            road_paint.crossing_mesh(roadside),
            kerbside.paint_mesh(roadside),
        ]
        attach_tiled(ground, "paint", meshes.joined(paint), _TREE_REACH * reach)
        roads = _short(surfaces.surface_mesh(surface)), edges.footpath_mesh(roadside)
        attach_tiled(ground, "roads", meshes.joined(roads))
        land = attach_tiled(ground, "land", surfaces.land_mesh(roadside.terrain))
        land.set_bin("background", ground.get_bin_draw_order() + 1)
        self._halos = _sheer(
            attach_tiled(layers[Layer.GLOWS], "halos", lamps.halo_mesh(street_lamps), reach)
        )
        if self._has_shaders:
            lay_pools(lighting.root, lamps.pool_centres(street_lamps))

    def show(self, *, is_night: bool) -> None:
        set_shown(self._halos, is_night)
        is_lit_already = is_night and not self._has_shaders
        for facade, walls in self._walls.items():
            walls.set_texture(
                facade_texture(facade, is_smooth=self._is_high, is_lit_already=is_lit_already)
            )
            walls.clear_light()
            if is_lit_already:
                walls.set_light_off()


def _short(mesh: Mesh) -> Mesh:
    return meshes.subdivided(mesh, surfaces.LONGEST_EDGE)


def _sheer(node: NodePath) -> NodePath:
    node.set_transparency(True)
    node.set_depth_write(False)
    node.set_light_off()
    return node
