#version 150

uniform sampler2D p3d_Texture0;

in vec2 uv;
in vec4 paint;
in float light;

out vec4 p3d_FragColor;

void main() {
    p3d_FragColor = vec4(texture(p3d_Texture0, uv).rgb * paint.rgb * light, 1.0);
}
