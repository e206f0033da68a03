"""The depth of what stands round the camera, as the sun sees it."""

import numpy as np
from panda3d.core import (
    BitMask32,
    Camera,
    ColorWriteAttrib,
    CullFaceAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    NodePath,
    OrthographicLens,
    PTA_LMatrix4f,
    RenderState,
    SamplerState,
    ShaderAttrib,
    Texture,
    WindowProperties,
)

from drivengine_demo.arrays import Floats
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.scene.light.shaders import shader

CASTER = "caster"  # the tag of a node that casts shadows: "fixed" or "instanced"
SUN_MASK = BitMask32.bit(1)
_TEXELS, _SIDE, _DEPTH = 2048, 240.0, 400.0  # the side and the depth each way are in m
_AHEAD = 80.0  # m from the camera to the middle
_TO_TEXTURE = LMatrix4f.scale_mat(0.5) * LMatrix4f.translate_mat(0.5, 0.5, 0.5)


class Shadows:
    def __init__(self, screen: Screen, buffer: GraphicsOutput, scene: NodePath) -> None:
        depths = Texture("shadows")
        depths.format = Texture.F_depth_component
        buffer.add_render_texture(depths, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
        depths.minfilter = depths.magfilter = SamplerState.FT_shadow
        depths.wrap_u = depths.wrap_v = SamplerState.WM_clamp
        buffer.set_clear_depth_active(True)
        buffer.active = False
        screen.buffers.append(buffer)
        self._lens = OrthographicLens()
        self._lens.set_film_size(_SIDE, _SIDE)
        self._lens.set_near_far(-_DEPTH, _DEPTH)
        sun = Camera("sun", self._lens)
        sun.scene, sun.camera_mask, sun.lod_center = scene, SUN_MASK, screen.camera
        sun.initial_state = RenderState.make(
            ColorWriteAttrib.make(ColorWriteAttrib.C_off),
            CullFaceAttrib.make(CullFaceAttrib.M_cull_none),  # a bridge's deck has no top
        )
        sun.tag_state_key = CASTER
        for tag, plain in (("fixed", shader()), ("instanced", shader("INSTANCED"))):
            sun.set_tag_state(tag, RenderState.make(ShaderAttrib.make(plain, 1)))
        self._sun = scene.attach_new_node(sun)
        buffer.make_display_region().camera = self._sun
        self._matrix = PTA_LMatrix4f.empty_array(1)  # changed in place, which costs no new states
        scene.set_shader_inputs(
            shadow_map=depths, shadow_texel=1 / _TEXELS, to_shadow_map=self._matrix
        )
        self._axes = np.eye(3)

    def shine_from(self, to_light: Floats) -> None:
        self._sun.set_pos(0, 0, 0)
        self._sun.look_at(*-to_light)
        self._axes = np.array(self._sun.get_mat().get_upper_3())

    def follow(self, eye: Floats, direction: Floats) -> None:
        """By whole texels, or the edges of shadows would crawl."""
        texel = _SIDE / _TEXELS
        middle = np.round(self._axes @ (eye + _AHEAD * direction) / texel) * texel @ self._axes
        self._sun.set_pos(*middle.tolist())
        to_sun = self._sun.get_transform().get_inverse().get_mat()
        self._matrix[0] = to_sun * self._lens.get_projection_mat() * _TO_TEXTURE


def open_shadows(screen: Screen, scene: NodePath) -> Shadows | None:
    """None if the driver cannot draw them."""
    output, depth_only = screen.output, FrameBufferProperties()
    if not output.get_gsg().supports_shadow_filter:
        return None
    depth_only.depth_bits = 24
    size, flags = WindowProperties(size=(_TEXELS, _TEXELS)), GraphicsPipe.BF_refuse_window
    buffer = output.engine.make_output(
        output.pipe, "shadows", -1, depth_only, size, flags, output.get_gsg(), output
    )
    return None if buffer is None else Shadows(screen, buffer, scene)
