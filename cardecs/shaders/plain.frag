#version 150

// Panda3D's own shader samples a texture and tests alpha for every pixel. On a CPU that is most of
// a frame, so there is a variant of this for each need.

in vec2 uv;
in vec4 color;

out vec4 p3d_FragColor;

#if defined(TEXTURED)
uniform sampler2D p3d_Texture0;

void main() {
    p3d_FragColor = color * texture(p3d_Texture0, uv);
}
#elif defined(FIBROUS)
// Felt's nap and wood's grain are worked out, which costs a CPU a third of what looking up does.

// How many lie along a unit of each of the uv's axes.
uniform vec2 fibres;
// Their mean brightness, and the furthest that one strays from it.
uniform vec2 shading;

void main() {
    vec2 cell = floor(uv * fibres), within = uv * fibres - cell;
    uvec4 corners = uint(int(cell.x) + int(cell.y) * 7919) + uvec4(0u, 1u, 7919u, 7920u);
    corners *= 0x9E3779B1u;
    corners = (corners ^ (corners >> 15u)) * 0x85EBCA6Bu;
    corners = (corners ^ (corners >> 13u)) * 0xC2B2AE35u;
    vec4 shades = vec4(ivec4(corners)) / 2147483648.0;
    vec2 rows = mix(shades.xz, shades.yw, within.x);
    float shade = shading.x + shading.y * mix(rows.x, rows.y, within.y);
    p3d_FragColor = vec4(color.rgb * shade, 1.0);
}
#else
void main() {
    p3d_FragColor = color;
}
#endif
