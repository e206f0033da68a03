"""One shader in several variants, in GLSL 1.20, which any desktop driver has, macOS's too.

Vertices are in the scene's axes. A variant leaves out all that it can, as a renderer in software
pays for each line at each pixel.
"""

from functools import cache

from panda3d.core import Shader

from drivengine_demo.geometry.emission import UNLIT, Lamp
from drivengine_demo.scene.light.daylight import HAZE

HEADLAMPS = 8  # cars whose lamps light what is ahead of them

_SHARED = f"""
const float HAZE_FROM = {HAZE[0]}, HAZE_TO = {HAZE[1]}, UNLIT = {UNLIT}, TINT = {Lamp.TINT:d}.0;
const float ALWAYS = {Lamp.ALWAYS:d}.0, NIGHT_BIT = {Lamp.NIGHT:d}.0;
const int HEADLAMPS = {HEADLAMPS};
uniform vec3 to_light, direct, ambient, haze;
uniform float lamps, snow;
varying vec4 shaded;  // the colour, and the share of haze
#ifdef FACADE
varying vec2 uv;
#endif
#ifdef SHEER
varying float alpha;
#endif
#ifdef SHADOWS
varying vec3 sunlit, in_shadow_map;
#endif
#ifdef NIGHT
varying vec3 place, matt;
#endif
"""

_VERTEX = """
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelViewMatrix, to_shadow_map;
attribute vec4 p3d_Vertex, p3d_Color;
attribute vec3 p3d_Normal;
attribute vec2 p3d_MultiTexCoord0;
#ifdef INSTANCED
attribute vec4 row_x, row_y, row_z, look;
#endif

float has(float bits, float bit) { return step(0.5, fract((bits + 0.5) / (2.0 * bit))); }

void main() {
    vec4 point = p3d_Vertex;
    vec3 normal = p3d_Normal, colour = p3d_Color.rgb;
    float bits = ALWAYS + NIGHT_BIT * step(0.001, lamps), lamp = p3d_MultiTexCoord0.y, glow = 0.0;
#ifdef INSTANCED
    point = vec4(dot(row_x, point), dot(row_y, point), dot(row_z, point), 1.0);
    normal = normalize(normal * mat3(row_x.xyz, row_y.xyz, row_z.xyz));
    bits = look.a;
#endif
#ifdef FACADE
    uv = p3d_MultiTexCoord0;
#else
    float is_lamp = step(0.5, lamp);
    glow = is_lamp * has(bits, max(lamp, 1.0));
    colour *= mix(1.0, UNLIT, is_lamp - glow);
#endif
#if !defined(INSTANCED) && !defined(FACADE)
    // Asphalt, which is dark and grey, is only dusted.
    float hue = abs(colour.r - colour.g);
    float lies = 0.15 + 0.75 * smoothstep(0.42, 0.55, max(colour.r, colour.g) + 2.0 * hue);
    colour = mix(colour, vec3(1.0), snow * lies * smoothstep(0.3, 0.7, normal.z));
#endif
#if defined(INSTANCED) && !defined(SHEER)
    colour = mix(colour, look.rgb, max(p3d_MultiTexCoord0.x, has(bits, TINT)));
    glow = max(glow, 0.6 * has(bits, TINT));
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * point;
    shaded.a = (length((p3d_ModelViewMatrix * point).xyz) - HAZE_FROM) / (HAZE_TO - HAZE_FROM);
#ifdef SHEER
    shaded.rgb = colour;
    alpha = p3d_Color.a;
    if (glow < 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#else
    vec3 lit = colour * (1.0 - glow);
    vec3 sun = lit * direct * max(dot(normal, to_light), 0.0);
    shaded.rgb = colour * glow + lit * ambient * (0.93 + dot(normal, vec3(0.04, -0.05, 0.08)));
#ifdef SHADOWS
    sunlit = sun;
    in_shadow_map = (to_shadow_map * vec4(point.xyz + 0.14 * normal, 1.0)).xyz;
#else
    shaded.rgb += sun;
#endif
#ifdef NIGHT
    place = point.xyz;
    matt = lit * lamps * (0.6 + 0.3 * normal.z);
#endif
#endif
}
"""

_FRAGMENT = """
#ifdef FACADE
uniform sampler2D p3d_Texture0;  // its alpha is 1 less the light of a window
#endif
#ifdef SHADOWS
uniform sampler2DShadow shadow_map;
uniform float shadow_texel;
#endif
#ifdef NIGHT
uniform sampler2D pools;  // lamplight, and the height of the ground that it falls on
uniform vec3 pools_origin, pools_size;
uniform vec4 headlamps[2 * HEADLAMPS];  // a place and a strength, then a direction
#endif

void main() {
    vec3 colour = shaded.rgb;
#ifdef SHADOWS
    float sun = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 aside = shadow_texel * vec2(corner < 2 ? -0.5 : 0.5, mod(float(corner), 2.0) - 0.5);
        sun += 0.25 * shadow2D(shadow_map, in_shadow_map + vec3(aside, -0.0001)).r;
    }
    vec2 off_centre = abs(2.0 * in_shadow_map.xy - 1.0);
    colour += sunlit * max(sun, smoothstep(0.85, 1.0, max(off_centre.x, off_centre.y)));
#endif
#ifdef NIGHT
    vec4 pool = texture2D(pools, (place.xy - pools_origin.xy) / pools_size.xy);
    float over = place.z - pools_origin.z - pool.a * pools_size.z;
    vec3 light = vec3(1.3, 1.0, 0.56) * pool.r * clamp(1.3 - 0.2 * abs(over - 1.5), 0.0, 1.0);
#ifdef SHADOWS
    for (int car = 0; car < HEADLAMPS; car++) {
        vec3 way = place - headlamps[2 * car].xyz;
        float reach = length(way) + 0.001;
        float aim = smoothstep(0.86, 0.98, dot(way, headlamps[2 * car + 1].xyz) / reach);
        float strength = headlamps[2 * car].w * max(1.0 - reach / 36.0, 0.0);
        light += vec3(1.0, 0.96, 0.84) * aim * strength * strength;
    }
#endif
    colour += matt * light / (1.0 + 0.5 * light.r);
#endif
#ifdef FACADE
    vec4 wall = texture2D(p3d_Texture0, uv);
    colour *= wall.rgb;
#ifdef NIGHT
    colour += lamps * (1.0 - wall.a) * vec3(1.0, 0.8, 0.46);
#endif
#endif
#ifdef SHEER
    gl_FragColor = vec4(colour, alpha * (1.0 - clamp(shaded.a, 0.0, 1.0)));
#else
    gl_FragColor = vec4(mix(colour, haze, clamp(shaded.a, 0.0, 1.0)), 1.0);
#endif
}
"""


@cache
def shader(*features: str) -> Shader:
    """Features are INSTANCED, SHEER, FACADE, SHADOWS and NIGHT."""
    head = "#version 120\n" + "".join(f"#define {it}\n" for it in features) + _SHARED
    return Shader.make(Shader.SL_GLSL, head + _VERTEX, head + _FRAGMENT)
