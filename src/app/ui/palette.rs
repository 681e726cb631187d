//! The column of tools beside the map, and the bar with the options of the one in hand.

use egui_macroquad::egui::{
    self, Button, ComboBox, Context, DragValue, Key, Margin, RichText, ScrollArea, SidePanel,
    Slider, TopBottomPanel, Ui, vec2,
};

use super::icons::{self, Icon};
use super::state::Actions;
use super::style::{ACCENT, FAINT};
use super::tools::{self, Tool};
use crate::app::editor::{Action, Editor};
use crate::{Brush, Stroke};

/// In points.
const BUTTON: f32 = 32.0;
const STRONGEST_HILL: i8 = 60;
const RIVER_WIDTHS: [&str; 4] = ["Growing", "Brook", "Stream", "Wide"];
const PAN_HINT: &str = "Drag to pan, scroll to zoom, F1 for the keys";

pub struct Palette {
    pub tools: Vec<Tool>,
}

impl Palette {
    pub fn new() -> Self {
        Self { tools: tools::all() }
    }

    pub fn pick_by_key(&self, key: Key, actions: &mut Actions) {
        if let Some(tool) = self.tools.iter().find(|tool| tool.key == key) {
            take(tool, actions);
        }
    }

    /// How to use the tool in hand.
    fn hint(&self, editor: &Editor) -> &'static str {
        self.tools.iter().find(|tool| is_in_hand(tool, editor)).map_or(PAN_HINT, |tool| tool.hint)
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor, actions: &mut Actions) {
        let frame = egui::Frame::side_top_panel(&ctx.style());
        let column =
            SidePanel::left("palette").frame(frame.inner_margin(3)).exact_width(BUTTON + 6.0);
        column.resizable(false).show(ctx, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.buttons(ui, editor, actions));
        });
        let bar =
            TopBottomPanel::top("options").frame(frame.inner_margin(Margin::symmetric(10, 0)));
        let hint = self.hint(editor);
        bar.exact_height(BUTTON).show(ctx, |ui| {
            ui.horizontal_centered(|ui| {
                if let Some(tool) = self.tools.iter_mut().find(|tool| is_in_hand(tool, editor)) {
                    ui.label(RichText::new(tool.name).color(ACCENT));
                    options(ui, tool, editor, actions);
                }
                ui.add(egui::Label::new(RichText::new(hint).color(FAINT)).truncate());
            });
        });
    }

    fn buttons(&self, ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 3.0;
        if button(ui, icons::PAN, editor.hand().brush().is_none(), "Pan (Esc)") {
            actions.edit(Action::SetBrush(None));
        }
        for tool in &self.tools {
            let tooltip = format!("{} ({})\n{}", tool.name, tool.key.name(), tool.hint);
            if button(ui, tool.icon, is_in_hand(tool, editor), &tooltip) {
                take(tool, actions);
            }
        }
    }
}

fn is_in_hand(tool: &Tool, editor: &Editor) -> bool {
    editor.hand().brush().is_some_and(|brush| tool.makes(brush))
}

fn take(tool: &Tool, actions: &mut Actions) {
    actions.edit(Action::SetBrush(Some(tool.sized())));
    actions.edit(Action::SetRadius(tool.radius));
}

fn button(ui: &mut Ui, icon: Icon, is_selected: bool, tooltip: &str) -> bool {
    let response = ui.add(Button::new("").selected(is_selected).min_size(vec2(BUTTON, BUTTON)));
    icons::paint(ui.painter(), icon, response.rect.shrink(5.0));
    response.on_hover_text(tooltip).clicked()
}

fn options(ui: &mut Ui, tool: &mut Tool, editor: &Editor, actions: &mut Actions) {
    let before = (tool.brush.clone(), tool.radius);
    let theme = editor.world().map(|world| world.theme());
    ui.spacing_mut().slider_width = 84.0;
    match &mut tool.brush {
        Brush::Hill(strength) => {
            ui.label("Height");
            ui.add(Slider::new(strength, -STRONGEST_HILL..=STRONGEST_HILL))
                .on_hover_text("In levels; under 0 it digs");
        }
        Brush::Level(_) => height(ui, editor, actions),
        Brush::Paint(name) => menu(ui, name, theme.iter().flat_map(|theme| theme.material_names())),
        Brush::Scatter(name) | Brush::Place(name) => {
            menu(ui, name, theme.iter().flat_map(|theme| theme.prop_names()))
        }
        Brush::River => {
            let mut width = tool.radius.into();
            ComboBox::from_id_salt("width").show_index(
                ui,
                &mut width,
                RIVER_WIDTHS.len(),
                |width| RIVER_WIDTHS[width],
            );
            tool.radius = width as u8;
        }
        _ => (),
    }
    if !tool.brush.builds() && !matches!(tool.brush, Brush::Place(_)) {
        ui.label("Size");
        let slider = Slider::new(&mut tool.radius, 0..=Stroke::MAX_RADIUS)
            .logarithmic(true)
            .smallest_positive(1.0);
        ui.add(slider).on_hover_text("How far the brush reaches, in tiles ([ and ])");
        let steps = |key| ui.input(|input| input.num_presses(key)) as u8 * (1 + tool.radius / 8);
        tool.radius = tool
            .radius
            .saturating_add(steps(Key::CloseBracket))
            .saturating_sub(steps(Key::OpenBracket))
            .min(Stroke::MAX_RADIUS);
    }
    if (tool.brush.clone(), tool.radius) != before {
        take(tool, actions);
    }
}

fn height(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let before = editor.hand().height;
    let mut is_typed = before.is_some();
    let mut height = before.or(editor.world().map(|world| world.map().sea_level())).unwrap_or(0);
    ui.checkbox(&mut is_typed, "To height")
        .on_hover_text("Otherwise, to the height where the stroke starts");
    is_typed |= ui.add(DragValue::new(&mut height).speed(0.1)).changed();
    if is_typed.then_some(height) != before {
        actions.edit(Action::SetHeight(is_typed.then_some(height)));
    }
}

fn menu<'a>(ui: &mut Ui, chosen: &mut String, names: impl Iterator<Item = &'a str>) {
    ComboBox::from_id_salt("word").height(420.0).selected_text(chosen.as_str()).show_ui(ui, |ui| {
        for name in names {
            ui.selectable_value(chosen, name.into(), name);
        }
    });
}
