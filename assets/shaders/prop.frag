#version 100
// The texture's colour is already multiplied by its alpha, so that filtering leaves no dark fringe.
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp float opacity;

void main() {
    gl_FragColor = texture2D(Texture, uv) * opacity;
}
