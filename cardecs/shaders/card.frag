#version 150

uniform sampler2D p3d_Texture0;

in vec2 uv;
in vec4 light;
#ifdef SWARMING
in float opacity;
#else
const float opacity = 1.0;
#endif

out vec4 p3d_FragColor;

void main() {
    vec3 lit = texture(p3d_Texture0, uv).rgb * light.rgb;
    p3d_FragColor = vec4(lit + (1.0 - lit) * light.a, opacity);
}
