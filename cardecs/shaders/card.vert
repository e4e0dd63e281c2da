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
#ifdef SWARMING
out float opacity;
#endif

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

#ifdef SWARMING
// A card in a swarm has no transform of its own. This does what CardNode.place would.

// Two texels a card: x, y, z, angle; roll, lift, pitch, scale.
uniform samplerBuffer poses;
uniform float shadow_floor;
// The card's row of the poses, and the strength of its contact shadow.
uniform vec2 flyer;
// Which part of the card this is, and where a shadow lies from under it.
uniform vec4 part;
const float BACK = 1.0, CONTACT = 2.0, CAST = 3.0;

mat4 posed() {
    vec4 place = texelFetch(poses, int(flyer.x) * 2), lie = texelFetch(poses, int(flyer.x) * 2 + 1);
    float roll = radians(lie.x), upright = abs(cos(roll));
    mat3 own = mat3(cos(roll), 0.0, -sin(roll), 0.0, 1.0, 0.0, sin(roll), 0.0, cos(roll));
    float sine = sin(radians(place.w)) * lie.w, cosine = cos(radians(place.w)) * lie.w;
    mat3 turn = mat3(cosine, -sine, 0.0, sine, cosine, 0.0, 0.0, 0.0, 1.0);
    opacity = 1.0;
    if (part.x == BACK) {
        own = own * mat3(-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0);
    } else if (part.x == CONTACT) {
        own = mat3(1.0);
        place.xyz += turn * part.yzw;
        opacity = p3d_Color.a * flyer.y * float(upright > 0.9999);
    } else if (part.x == CAST) {
        own = mat3(max(upright, 0.15), 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
        place.xyz = vec3(place.xy + lie.y * part.yz, shadow_floor);
        opacity = p3d_Color.a * min(lie.y, 1.0);
    }
    mat4 whole = mat4(turn * own);
    whole[3].xyz = place.xyz;
    return whole;
}
#endif

void main() {
    float t = p3d_Vertex.y / bend.y + 0.5;
    vec4 vertex = p3d_Vertex;
    vertex.z -= bend.x * bend.y * 4.0 * t * (1.0 - t);
    float slope = -bend.x * 4.0 * (1.0 - 2.0 * t);
    vec3 bent = p3d_Normal + vec3(0.0, -slope * p3d_Normal.z, 0.0);

#ifdef SWARMING
    mat4 model = posed();
    gl_Position = p3d_ModelViewProjectionMatrix * model * vertex;
#else
    mat4 model = world_to_table * p3d_ModelMatrix;
    gl_Position = p3d_ModelViewProjectionMatrix * vertex;
#endif
    uv = p3d_MultiTexCoord0;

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
