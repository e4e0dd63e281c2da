#version 150

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

out vec2 uv;
// What the print is multiplied by, and in the last place the gloss that is added to it.
out vec4 light;

// In a host's scene the table may stand anywhere, and its light goes with it.
uniform mat4 world_to_table;
// The lamp, in the table's space.
uniform vec3 lamp;
// The bow of this side, and the card's length.
uniform vec2 bend;

const float AMBIENT = 0.62;
// A lamp overhead shows little of a curve. A second light, from where the shadows say it is,
// touches only what is not level.
const vec2 SIDE_LIGHT = vec2(-0.47, 0.88);
// The print's hairline is darker than the stock. This brings the cut edge back to paper.
const vec3 BARE_PAPER = vec3(1.2, 1.18, 1.135);

vec3 rim_light(vec3 normal, vec3 to_lamp, float height) {
    // Waves a few cards deep read as leaves. A line for each card would be finer than a pixel.
    float leaves = sin(height * 431.0) + sin(height * 277.0 + 1.0) + sin(height * 683.0);
    return BARE_PAPER * (0.9 + 0.09 * dot(normal, to_lamp) - 0.05 * abs(normal.x) + 0.028 * leaves);
}

void main() {
    float t = p3d_Vertex.y / bend.y + 0.5;
    vec4 vertex = p3d_Vertex;
    vertex.z -= bend.x * bend.y * 4.0 * t * (1.0 - t);
    float slope = -bend.x * 4.0 * (1.0 - 2.0 * t);
    vec3 bent = p3d_Normal + vec3(0.0, -slope * p3d_Normal.z, 0.0);

    gl_Position = p3d_ModelViewProjectionMatrix * vertex;
    uv = p3d_MultiTexCoord0;

    mat4 model = world_to_table * p3d_ModelMatrix;
    vec3 color = p3d_Color.rgb * p3d_ColorScale.rgb;
    vec3 normal = normalize(mat3(model) * bent);
    vec3 to_lamp = normalize(lamp - (model * vertex).xyz);
    if (p3d_Normal.z < 0.5) {
        light = vec4(color * rim_light(normal, to_lamp, model[3].z), 0.0);
        return;
    }
    float facing = dot(normal.xy, SIDE_LIGHT);
    float diffuse = mix(AMBIENT, 1.0, max(dot(normal, to_lamp), 0.0));
    diffuse *= 1.0 + 0.3 * min(facing, 0.0);
    float sloping = length(normal.xy);
    // A card that stands upright, as in a box, catches the light of the room.
    diffuse = mix(diffuse, 0.92, smoothstep(0.55, 0.95, sloping));
    float gloss = 0.16 * smoothstep(0.0, 0.3, sloping) * (1.0 - smoothstep(0.3, 0.62, sloping));
    light = vec4(color * diffuse, gloss * (0.75 + 0.25 * facing / max(sloping, 0.01)));
}
