//! Draws the map into a texture, which is kept until something changes.

use std::sync::Arc;

use crate::{Area, Figure};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::art::Art;
use super::limits;
use super::overlay::Overlay;
use super::packing::map_shader;
use super::shown::Shown;
use super::stage::Damage;
use super::textures::{MapTextures, upload};
use super::view::View;

pub const BACKGROUND: [u8; 3] = [24, 28, 36];
/// Between these widths of a tile, in device pixels, sprites and props fade into mean colours.
const FADE: [f64; 2] = [3.4, 5.2];

/// The opacity of props where they would hide what an overlay has to tell.
const OVER_AN_OVERLAY: f32 = 0.7;

struct Atlases {
    art: Arc<Art>,
    tiles: Texture2D,
    props: Vec<Texture2D>,
}

pub struct Renderer {
    ground: Material,
    props: Material,
    textures: MapTextures,
    atlases: Option<Atlases>,
    target: RenderTarget,
    largest_texture: usize,
    /// Why the map cannot be drawn.
    refusal: Option<String>,
    /// What the target shows; `None` once the map has changed.
    drawn: Option<View>,
}

impl Renderer {
    pub fn new() -> Result<Self, macroquad::Error> {
        let map_shader = map_shader();
        let shader = |fragment| ShaderSource::Glsl {
            vertex: include_str!("../../../assets/shaders/quad.vert"),
            fragment,
        };
        let uniforms = [
            (UniformType::Float1, &["Zoom", "Farness", "Peak", "TopLayer", "Overlay"][..]),
            (UniformType::Float2, &["Crossings", "MapSize", "Anchor", "Origin", "ViewSize"]),
            (UniformType::Float3, &["FarSize", "AtlasSize", "Tile", "Background"]),
            (UniformType::Float4, &["Sprites"]),
        ];
        let uniforms = uniforms
            .iter()
            .flat_map(|&(kind, names)| names.iter().map(move |name| UniformDesc::new(name, kind)))
            .collect();
        let textures = ["Tiles", "LowerOverlays", "UpperOverlays", "Looks", "Far", "Atlas"]
            .map(String::from)
            .into();
        let ground = load_material(
            shader(&map_shader),
            MaterialParams { uniforms, textures, ..Default::default() },
        )?;
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(over), ..Default::default() };
        let props = load_material(
            shader(include_str!("../../../assets/shaders/prop.frag")),
            MaterialParams { pipeline_params, ..Default::default() },
        )?;
        Ok(Self {
            ground,
            props,
            textures: MapTextures::default(),
            atlases: None,
            target: target(dvec2(1.0, 1.0)),
            largest_texture: limits::largest_texture(),
            refusal: None,
            drawn: None,
        })
    }

    /// Whether the picture is of the map as it is now.
    pub fn is_current(&self) -> bool {
        self.textures.is_current() || self.refusal.is_some()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The bytes of the map's textures that were sent to the GPU so far.
    pub fn bytes_sent(&self) -> usize {
        self.textures.sent
    }

    /// Sends the GPU as much of what has changed as one frame has time for.
    pub fn upload(&mut self, shown: &Shown, damage: Option<Damage>) {
        if let Some(Damage::All) = damage {
            let art = [shown.art.tiles.size, shown.art.props[0].size];
            self.refusal = limits::refusal(self.largest_texture, art, shown.map.size().corners());
        }
        if self.refusal.is_some() {
            return;
        }
        if let Some(damage) = damage {
            self.invalidate(shown, damage);
        }
        self.textures.send(&shown.texels);
    }

    fn invalidate(&mut self, shown: &Shown, damage: Damage) {
        match damage {
            Damage::All => self.textures.invalidate_all(&shown.texels),
            Damage::Areas(areas) => self.textures.invalidate(&areas),
        }
        self.drawn = None;
        if self.atlases.as_ref().is_none_or(|atlases| !Arc::ptr_eq(&atlases.art, &shown.art)) {
            let filter = |level| if level == 0 { FilterMode::Nearest } else { FilterMode::Linear };
            let props = shown
                .art
                .props
                .iter()
                .enumerate()
                .map(|(level, bitmap)| upload(bitmap, filter(level)))
                .collect();
            self.atlases = Some(Atlases {
                art: shown.art.clone(),
                tiles: upload(&shown.art.tiles, FilterMode::Nearest),
                props,
            });
        }
    }

    /// The picture of the map. While a large new map is still on its way to the GPU, it is the last one's.
    pub fn picture(&mut self, shown: &Shown, view: View) -> &Texture2D {
        if let Some(atlases) =
            self.atlases.as_ref().filter(|_| self.drawn != Some(view) && self.textures.is_current())
        {
            let size = view.camera.view.as_vec2();
            if self.target.texture.size() != size {
                self.target = target(view.camera.view);
            }
            set_camera(&Camera2D {
                zoom: 2.0 / size,
                target: size / 2.0,
                render_target: Some(self.target.clone()),
                ..Default::default()
            });
            let tile_width = f64::from(shown.projection().tile_width()) * view.camera.zoom;
            let nearness = ((tile_width - FADE[0]) / (FADE[1] - FADE[0])).clamp(0.0, 1.0) as f32;
            self.draw_ground(shown, atlases, view, 1.0 - nearness);
            self.draw_figures(shown, atlases, view, nearness);
            gl_use_default_material();
            set_default_camera();
            self.drawn = Some(view);
        }
        &self.target.texture
    }

    fn draw_ground(
        &self,
        shown: &Shown,
        atlases: &Atlases,
        View { camera, overlay, top_layer, .. }: View,
        farness: f32,
    ) {
        let projection = shown.projection();
        let Art { tileset, first_water, first_shade, first_river, first_road, sides, .. } =
            &*shown.art;
        let material = &self.ground;
        let half_tile =
            dvec2(projection.tile_width().into(), projection.tile_height().into()) / 2.0;
        let anchor = (camera.centre / half_tile).floor();
        // The level at which a texel is about two device pixels wide.
        let level = ((1.0 / (half_tile.x * camera.zoom)).log2().round() as usize)
            .min(shown.texels.looks.len() - 1);
        let far = self.textures.looks(level);
        let size = shown.map.size();
        material.set_uniform("MapSize", vec2(size.width as f32, size.height as f32));
        material.set_uniform("FarSize", far.size().extend((1 << level) as f32));
        material.set_uniform(
            "AtlasSize",
            atlases.tiles.size().extend(tileset.tiles().columns() as f32),
        );
        material.set_uniform("Tile", half_tile.as_vec2().extend(projection.step() as f32));
        material.set_uniform(
            "Sprites",
            Vec4::from([*first_water, sides[0], sides[1] - sides[0], *first_shade].map(f32::from)),
        );
        material.set_uniform("Crossings", vec2((*first_river).into(), (*first_road).into()));
        material.set_uniform("Anchor", anchor.as_vec2());
        material.set_uniform("Origin", (camera.origin() - anchor * half_tile).as_vec2());
        material.set_uniform("ViewSize", camera.view.as_vec2());
        material.set_uniform("Background", Vec3::from(BACKGROUND.map(f32::from)) / 255.0);
        material.set_uniform("Zoom", camera.zoom as f32);
        material.set_uniform("Farness", farness);
        material.set_uniform("Peak", f32::from(shown.peak));
        material.set_uniform("TopLayer", f32::from(top_layer));
        material.set_uniform("Overlay", f32::from(overlay as u8));
        material.set_texture("Tiles", self.textures.tiles());
        material.set_texture("LowerOverlays", self.textures.overlays(0));
        material.set_texture("UpperOverlays", self.textures.overlays(1));
        material.set_texture("Looks", self.textures.looks(0));
        material.set_texture("Far", far);
        material.set_texture("Atlas", atlases.tiles.clone());
        gl_use_material(material);
        draw_rectangle(0.0, 0.0, camera.view.x as f32, camera.view.y as f32, WHITE);
    }

    fn draw_figures(
        &self,
        shown: &Shown,
        atlases: &Atlases,
        View { camera, overlay, top_layer, .. }: View,
        opacity: f32,
    ) {
        let scene = shown.scene();
        let atlas = shown.art.tileset.props();
        let cell = vec2(atlas.cell().width as f32, atlas.cell().height as f32);
        let level = ((0.1 - camera.zoom.log2()) as usize).min(atlases.props.len() - 1);
        let opacity = if matches!(overlay, Overlay::None | Overlay::Grid) {
            opacity
        } else {
            opacity * OVER_AN_OVERLAY
        };
        let area = if opacity > 0.0 {
            camera.visible(shown.projection(), shown.peak, cell.max_element().into())
        } else {
            Area::default()
        };
        let draw = |figure: Figure, opacity: f32| {
            let at = camera.to_device((figure.pixel.0 as f32, figure.pixel.1 as f32)).as_vec2();
            let size = cell * camera.zoom as f32;
            let in_view =
                (at + size).min_element() > 0.0 && (camera.view.as_vec2() - at).min_element() > 0.0;
            if in_view && shown.map.height_at(figure.x, figure.y) < f32::from(top_layer) + 1.0 {
                let row = usize::from(figure.sprite) / atlas.columns();
                let column = usize::from(figure.sprite) % atlas.columns();
                let cell = cell / (1 << level) as f32;
                let source =
                    Some(Rect::new(column as f32 * cell.x, row as f32 * cell.y, cell.x, cell.y));
                let params =
                    DrawTextureParams { dest_size: Some(size), source, ..Default::default() };
                draw_texture_ex(
                    &atlases.props[level],
                    at.x,
                    at.y,
                    Color { a: opacity, ..WHITE },
                    params,
                );
            }
        };
        gl_use_material(&self.props);
        scene.props(area).into_iter().for_each(|prop| draw(prop, opacity));
        scene.markers().into_iter().for_each(|marker| draw(marker, 1.0));
    }
}

fn target(size: DVec2) -> RenderTarget {
    // With a sample count, macroquad adds a second buffer and a copy to every pass.
    let target = render_target_ex(
        size.x as u32,
        size.y as u32,
        RenderTargetParams { sample_count: 0, depth: false },
    );
    target.texture.set_filter(FilterMode::Nearest);
    target
}
