#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp float opacity;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv = texcoord;
    opacity = color0.a / 255.0;
}
