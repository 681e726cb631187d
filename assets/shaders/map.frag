// Draws the ground, the water and the map's sides from a texture of the map.
//
// A column of the screen crosses a zigzag of tiles. The edges between them are numbered by the
// least x + y on them, and since ground never hides ground they run down the screen in order: a
// bisection finds the tile. Pixels are measured from a nearby anchor, where floats are exact.
//
// packing.rs puts the constants, and the functions that read a texel's fields, before this file.
varying vec2 uv;

uniform sampler2D Tiles;
uniform sampler2D LowerOverlays;
uniform sampler2D UpperOverlays;
uniform sampler2D Looks;
uniform sampler2D Far;    // mean colours, one for each FarSize.z tiles a side
uniform sampler2D Atlas;

uniform vec2 MapSize;
uniform vec3 FarSize;
uniform vec3 AtlasSize;   // width, height, columns
uniform vec3 Tile;        // half a tile's width, half its height, the step
uniform vec4 Sprites;     // the first water, the first side, the distance between sides, the first shade
uniform vec2 Crossings;   // the first river and the first road
uniform vec2 Anchor;      // x - y and x + y of the corner that pixels are measured from
uniform vec2 Origin;      // the pixel at the top left of the view
uniform vec2 ViewSize;
uniform vec3 Background;
uniform float Zoom;
uniform float Farness;    // 0 for sprites, 1 for mean colours
uniform float Peak;
uniform float TopLayer;
uniform float Overlay;

vec2 pixel;
float column;             // x - y along its left boundary
float across;             // how far the pixel lies into it

vec4 bytes(sampler2D map, vec2 at) {
    return floor(texture2D(map, (at + 0.5) / (MapSize + 1.0)) * 255.0 + 0.5);
}

float heightAt(vec2 corner) {
    return heightOf(bytes(Tiles, corner));
}

// A tile's water or shade, counted from 1.
float topOf(vec2 tile, vec4 here) {
    return topLowOf(bytes(Looks, tile)) + 256.0 * topHighOf(here);
}

// x + y at the left and the right end of an edge.
vec2 sums(float edge) {
    float odd = mod(edge + column, 2.0);
    return vec2(edge + odd, edge + 1.0 - odd);
}

// The y of an edge whose ends have these heights, times half a tile's width.
float edgeY(float edge, vec2 heights) {
    return dot((sums(edge) - Anchor.y) * Tile.y - heights * Tile.z, vec2(Tile.x - across, across));
}

float groundY(float edge) {
    vec2 s = sums(edge);
    float left = heightAt(vec2(s.x + column, s.x - column) / 2.0);
    float right = heightAt(vec2(s.y + column + 1.0, s.y - column - 1.0) / 2.0);
    return edgeY(edge, vec2(left, right));
}

vec2 tileUnder(float edge) {
    float difference = column + mod(edge + column, 2.0);
    return vec2(edge + difference, edge - difference) / 2.0;
}

// The pixel's place in the sprite of a tile at some level.
vec2 inCell(vec2 tile, float level) {
    return pixel - vec2((tile.x - tile.y - 1.0 - Anchor.x) * Tile.x, (tile.x + tile.y - Anchor.y) * Tile.y - (level + 2.0) * Tile.z);
}

// With the colour multiplied by the alpha.
vec4 texel(float sprite, vec2 at) {
    vec2 size = 2.0 * vec2(Tile.x, Tile.y + Tile.z);
    float row = floor((sprite + 0.5) / AtlasSize.z);
    vec2 cell = vec2(sprite - row * AtlasSize.z, row) * size;
    vec4 colour = texture2D(Atlas, (cell + clamp(at, vec2(0.5), size - 0.5)) / AtlasSize.xy);
    return vec4(colour.rgb * colour.a, colour.a);
}

// Where the nth of four samples lies in a screen pixel that covers several of a sprite's.
vec2 tap(int n) {
    vec2 offset = n < 2 ? vec2(0.125, 0.375) : vec2(0.375, -0.125);
    return (n == 0 || n == 2 ? offset : -offset) / Zoom;
}

vec3 over(vec3 under, vec4 colour) {
    return under * (1.0 - colour.a) + colour.rgb;
}

// One pixel of the ground with all that lies over it. The covers fill up in order.
vec4 landTexel(float ground, vec3 covers, float shade, vec2 crossings, vec2 at) {
    vec4 colour = texel(ground, at);
    if (covers.x > 0.0) {
        for (int n = 0; n < 3; n++) {
            if (covers[n] == 0.0) break;
            colour.rgb = over(colour.rgb, texel(covers[n], at));
        }
    }
    if (shade > 0.0) colour.rgb = over(colour.rgb, texel(Sprites.w + shade - 1.0, at));
    if (crossings.x > 0.0) colour.rgb = over(colour.rgb, texel(Crossings.x + crossings.x - 1.0, at));
    if (crossings.y > 0.0) colour.rgb = over(colour.rgb, texel(Crossings.y + crossings.y - 1.0, at));
    return colour;
}

// Samples that miss the tile do not count, so no seam shows.
vec3 land(vec2 tile, vec4 here, vec2 at) {
    float ground = groundOf(here);
    float shade = waterLevelOf(here) > 0.0 ? 0.0 : topOf(tile, here);
    vec4 lower = bytes(LowerOverlays, tile), upper = bytes(UpperOverlays, tile);
    vec3 covers = vec3(upperOf(lower), lowerOf(upper), upperOf(upper));
    // A bridge over water is drawn with that.
    vec2 crossings = vec2(riverOf(lower), waterLevelOf(here) > 0.0 ? 0.0 : roadOf(lower));
    vec4 sum = landTexel(ground, covers, shade, crossings, at);
    if (Zoom < 1.0) {
        for (int n = 0; n < 4; n++) sum += landTexel(ground, covers, shade, crossings, at + tap(n));
    }
    return sum.rgb / max(sum.a, 0.001);
}

vec4 waterSprite(float sprite, vec2 at) {
    vec4 sum = texel(sprite, at);
    float count = 1.0;
    if (Zoom < 1.0) {
        for (int n = 0; n < 4; n++) {
            vec2 fromCentre = abs(floor(at + tap(n)) + 0.5 - vec2(Tile.x, Tile.y + 2.0 * Tile.z)) / Tile.xy;
            float inside = step(fromCentre.x + fromCentre.y, 1.0);
            sum += inside * texel(sprite, at + tap(n));
            count += inside;
        }
    }
    return sum / count;
}

// The level of the map's side that the pixel shows, where `edge` is a back or a front edge.
float sideLevel(float edge) {
    return ceil((edgeY(edge, vec2(0.0)) - pixel.y * Tile.x) / (Tile.x * Tile.z) - 0.00005) - 1.0;
}

vec4 side(float number, vec2 tile, float level) {
    return level > TopLayer ? vec4(0.0) : texel(Sprites.y + number * Sprites.z, inCell(tile, level));
}

vec3 farColour(vec2 point) {
    vec2 at = clamp(point / FarSize.z - 0.5, vec2(0.0), ceil(MapSize / FarSize.z) - 1.0);
    vec2 t = fract(at), unit = 1.0 / FarSize.xy, base = (floor(at) + 0.5) * unit;
    vec3 back = mix(texture2D(Far, base).rgb, texture2D(Far, base + vec2(unit.x, 0.0)).rgb, t.x);
    vec3 front = mix(texture2D(Far, base + vec2(0.0, unit.y)).rgb, texture2D(Far, base + unit).rgb, t.x);
    return mix(back, front, t.y);
}

vec3 rainbow(float t) {
    return 0.55 + 0.4 * cos(6.2832 * (t + vec3(0.0, 0.33, 0.67)));
}

vec3 overlaid(vec3 colour, vec2 tile, vec4 here, float level, float fromEdge) {
    if (Overlay == HEIGHT_OVERLAY) colour = mix(colour, rainbow(0.3 + 0.75 * level / max(Peak, 1.0)), 0.7);
    if (Overlay == SLOPE_OVERLAY) {
        vec4 heights = vec4(heightOf(here), heightAt(tile + vec2(1.0, 0.0)), heightAt(tile + 1.0), heightAt(tile + vec2(0.0, 1.0)));
        float key = dot(heights - level, vec4(8.0, 2.0, 1.0, 4.0));
        colour = mix(colour, key == 0.0 ? vec3(0.8) : rainbow(key * 0.382), 0.7);
    }
    if (Overlay == BUILDABLE_OVERLAY) colour = buildableOf(here) > 0.0 ? mix(colour, vec3(0.45, 1.0, 0.55), 0.5) : colour * 0.45;
    if (Overlay == WALKABLE_OVERLAY) colour = barredOf(bytes(LowerOverlays, tile)) > 0.0 ? mix(colour, vec3(0.75, 0.1, 0.1), 0.55) : mix(colour, vec3(0.45, 1.0, 0.55), 0.25);
    float line = 1.0 - smoothstep(0.3, 1.0, fromEdge * Zoom);
    return colour * (1.0 - 0.45 * line * smoothstep(3.0, 8.0, Tile.x * Zoom));
}

void main() {
    pixel = floor(Origin + (floor(uv * ViewSize) + 0.5) / Zoom) + 0.5;
    column = floor(pixel.x / Tile.x);
    across = pixel.x - column * Tile.x;
    column += Anchor.x;
    gl_FragColor = vec4(Background, 1.0);

    float back = max(column, -column - 1.0);
    float front = min(2.0 * MapSize.x - column - 1.0, 2.0 * MapSize.y + column);
    float y = pixel.y * Tile.x;
    float row = floor(pixel.y / Tile.y) + Anchor.y;
    float reach = ceil(Peak * Tile.z / Tile.y) + 1.0;
    if (back >= front || row + reach < back || row > front + 2.0 * SOIL_DEPTH + 1.0) return;

    float edge = clamp(row - 1.0, back - 1.0, front);
    float below = clamp(row + reach, back, front + 1.0);
    for (int i = 0; i < 10; i++) {
        if (below - edge <= 1.0) break;
        float middle = floor((edge + below) / 2.0);
        if (y >= groundY(middle)) edge = middle; else below = middle;
    }

    vec2 tile = tileUnder(clamp(edge, back, front - 1.0));
    if (edge == front) {
        float level = sideLevel(front);
        if (level >= -SOIL_DEPTH) gl_FragColor.rgb = over(Background, side(mod(level, STRATA), tile, level));
        return;
    }

    vec4 here = bytes(Tiles, tile);
    float level = heightOf(here) - riseOf(here);
    bool ground = edge >= back && level <= TopLayer;
    vec3 colour = Background;
    if (ground && Farness < 1.0) colour = land(tile, here, inCell(tile, level));

    float surface = waterLevelOf(here);
    float waterEdge = floor((pixel.y + surface * Tile.z) / Tile.y) + Anchor.y;
    if (y < edgeY(waterEdge, vec2(surface))) waterEdge -= 1.0;
    bool wet = surface > 0.0 && waterEdge >= back;
    if (wet) {
        if (edge < back) colour = over(colour, side(STRATA, tile, sideLevel(back)));
        vec2 waterTile = tileUnder(min(waterEdge, front - 1.0));
        vec4 there = bytes(Tiles, waterTile);
        if (waterEdge >= front) {
            colour = over(colour, side(STRATA + 1.0, waterTile, sideLevel(front)));
        } else if (Farness < 1.0 && surface <= TopLayer && waterLevelOf(there) == surface) {
            colour = over(colour, waterSprite(Sprites.x + topOf(waterTile, there) - 1.0, inCell(waterTile, surface)));
            float bridge = roadOf(bytes(LowerOverlays, waterTile));
            if (bridge > 0.0) colour = over(colour, waterSprite(Crossings.y + bridge - 1.0, inCell(waterTile, surface)));
        }
    }

    if (ground && (Farness > 0.0 || Overlay != NO_OVERLAY)) {
        float top = groundY(edge), bottom = groundY(edge + 1.0);
        vec2 along = vec2(1.0 - across / Tile.x, across / Tile.x);
        float sum = mix(dot(sums(edge), along), dot(sums(edge + 1.0), along), (y - top) / (bottom - top));
        float difference = column + along.y;
        colour = mix(colour, farColour(vec2(sum + difference, sum - difference) / 2.0), Farness);
        if (Overlay != NO_OVERLAY) colour = overlaid(colour, tile, here, level, min(y - top, bottom - y) / Tile.x);
    }
    gl_FragColor.rgb = colour;
}
