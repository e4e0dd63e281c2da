#version 150

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

out vec2 uv;
out vec4 paint;
out float light;

// The table's lamp, in world space.
uniform vec3 lamp;

const float AMBIENT = 0.62;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    uv = p3d_MultiTexCoord0;
    paint = p3d_Color;

    vec3 normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    vec3 to_lamp = normalize(lamp - (p3d_ModelMatrix * p3d_Vertex).xyz);
    light = mix(AMBIENT, 1.0, max(dot(normal, to_lamp), 0.0));
}
