//! The side panel: the recipe's every setting, with the common ones in sight.

use std::path::PathBuf;

use egui_macroquad::egui::{
    self, CollapsingHeader, ComboBox, Context, DragValue, Response, RichText, ScrollArea,
    SidePanel, Slider, SliderClamping, TextEdit, Ui,
};

use super::state::Actions;
use super::style::{ACCENT, WARNING, button, capitalised};
use super::tools::Tool;
use super::{edit_list, icons};
use crate::app::editor::{Action, Change, Dialog, Editor};
use crate::app::seed::random_seed;
use crate::settings::{Kind, SETTINGS, Setting, Settings};
use crate::{PRESETS, Problem, Recipe, Size, Source, ThemeSource};

const WIDTH: f32 = 304.0;
const LABEL_WIDTH: f32 = 92.0;
const MENU_WIDTH: f32 = 178.0;
/// A slider that goes past this is logarithmic, and shows no decimals.
const WIDE_RANGE: f64 = 64.0;

/// The settings that stay in sight.
const COMMON: [&str; 10] = [
    "levels",
    "noise.wavelength",
    "noise.ridges",
    "land.flat_share",
    "water.share",
    "water.rise",
    "rivers.amount",
    "biomes.forest",
    "biomes.snow_line",
    "props.density",
];

#[derive(Default)]
pub struct Panel {
    pub help: bool,
    shows_edits: bool,
    /// The index of the edit whose row the pointer is on.
    pub hovered_edit: Option<usize>,
}

impl Panel {
    pub fn show(
        &mut self,
        ctx: &Context,
        editor: &Editor,
        tools: &[Tool],
        problems: &[Problem],
        actions: &mut Actions,
    ) {
        SidePanel::left("recipe").exact_width(WIDTH).resizable(false).show(ctx, |ui| {
            title(ui, editor, &mut self.help);
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_edits, false, "Land");
                ui.selectable_value(
                    &mut self.shows_edits,
                    true,
                    format!("Edits ({})", editor.recipe().edits.len()),
                );
            });
            self.hovered_edit = None;
            if self.shows_edits {
                self.hovered_edit = edit_list::show(ui, editor, tools, problems, actions);
                return;
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                basics(ui, editor, actions);
                ui.separator();
                common_settings(ui, editor.recipe(), actions);
                ui.separator();
                all_settings(ui, editor.recipe(), actions);
            });
        });
    }
}

fn title(ui: &mut Ui, editor: &Editor, help: &mut bool) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new("isogen").size(19.0).color(ACCENT));
        if editor.is_unsaved() {
            ui.label(RichText::new("• unsaved").color(WARNING));
        }
        let files = editor.path().into_iter().chain(editor.tiled().path());
        let names: Vec<_> =
            files.filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            *help ^= button(ui, "?", "Lists the keys (F1)");
            ui.add(egui::Label::new(names.join(", ")).truncate());
        });
    });
    ui.add_space(2.0);
}

fn basics(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let recipe = editor.recipe();
    row(ui, "Preset", "Replaces the settings; the size and your edits stay", |ui| {
        preset(ui, recipe, actions)
    });
    row(ui, "Theme", "The art", |ui| theme(ui, editor, actions));
    row(ui, "Seed", "Which of all the maps with these settings", |ui| seed(ui, editor, actions));
    row(ui, "Size", "Tiles along x and along y", |ui| size(ui, recipe, actions));
}

fn common_settings(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    for key in COMMON {
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key) {
            control(ui, recipe, setting, actions);
        }
    }
}

fn all_settings(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    for (name, group) in Setting::groups().filter(|(name, _)| !name.is_empty()) {
        CollapsingHeader::new(capitalised(name)).show_unindented(ui, |ui| {
            for setting in group {
                control(ui, recipe, setting, actions);
            }
        });
    }
}

fn row(ui: &mut Ui, label: &str, tooltip: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let used = ui.label(label).on_hover_text(tooltip).rect.width();
        ui.add_space((LABEL_WIDTH - used).max(0.0));
        add(ui);
    });
}

fn control(ui: &mut Ui, recipe: &Recipe, setting: &'static Setting, actions: &mut Actions) {
    let tooltip = format!("{}\n--set {}: {}", setting.meaning, setting.key, setting.kind);
    row(ui, setting.label, &tooltip, |ui| {
        if setting.group_and_name().0 == "noise" && recipe.source != Source::Noise {
            ui.disable();
        }
        let mut value = setting.get(&recipe.settings);
        if widget(ui, &setting.kind, &mut value).on_hover_text(&tooltip).changed() {
            actions.edit(Action::Adjust(Change::Setting(setting, value)));
        }
    });
}

fn widget(ui: &mut Ui, kind: &Kind, value: &mut f64) -> Response {
    let slider = match *kind {
        Kind::Switch => {
            let mut on = *value > 0.0;
            let response = ui.checkbox(&mut on, "");
            *value = on.into();
            return response;
        }
        Kind::Choice(names) => {
            let mut place = *value as usize;
            let response = ComboBox::from_id_salt(names).width(MENU_WIDTH).show_index(
                ui,
                &mut place,
                names.len(),
                |place| names[place],
            );
            *value = place as f64;
            return response;
        }
        Kind::Whole { min, max, step } => Slider::new(value, min.into()..=max.into())
            .integer()
            .step_by(step.into())
            .logarithmic(f64::from(max) > WIDE_RANGE),
        Kind::Real { min, max } => Slider::new(value, min..=max)
            .smallest_positive(1.0)
            .smart_aim(false)
            .custom_parser(|text| text.trim().replace(',', ".").parse().ok())
            .logarithmic(max > WIDE_RANGE)
            .max_decimals(if max > WIDE_RANGE { 0 } else { 2 }),
    };
    ui.add(slider.clamping(SliderClamping::Edits))
}

fn preset(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    let fit = || PRESETS.iter().map(|preset| preset.fitted(recipe.size).settings).collect();
    // Reading every preset takes too long for each frame.
    let id = ui.id().with(("presets", recipe.size.width, recipe.size.height));
    let fitted: Vec<Settings> =
        ui.data_mut(|data| data.get_temp_mut_or_insert_with::<Vec<_>>(id, fit).clone());
    let index = fitted.iter().position(|preset| *preset == recipe.settings);
    let current = index.map_or("custom", |index| PRESETS[index].name);
    let menu = ComboBox::from_id_salt("preset").width(MENU_WIDTH).height(400.0);
    menu.selected_text(current).show_ui(ui, |ui| {
        for preset in PRESETS.iter() {
            let entry = ui.selectable_label(preset.name == current, preset.name);
            if entry.on_hover_text(preset.summary()).clicked() {
                actions.edit(Action::Change(Change::Preset(preset)));
            }
        }
    });
}

fn theme(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let recipe = editor.recipe();
    let current = match &recipe.theme {
        ThemeSource::BuiltIn(name) => name.clone(),
        ThemeSource::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
    };
    let menu = ComboBox::from_id_salt("theme").width(MENU_WIDTH).height(400.0).truncate();
    menu.selected_text(&current).show_ui(ui, |ui| {
        for name in ThemeSource::BUILT_IN {
            if ui.selectable_label(name == current, name).clicked() {
                actions.edit(Action::SetTheme(ThemeSource::BuiltIn(name.into())));
            }
        }
        for path in editor.themes() {
            let source = ThemeSource::File(path.clone());
            // Many are called theme.ron, and only their folders tell them apart.
            let name: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
            let entry = ui.selectable_label(source == recipe.theme, name.to_string_lossy());
            if entry.on_hover_text(path.to_string_lossy()).clicked() {
                actions.edit(Action::SetTheme(source));
            }
        }
        if ui.selectable_label(false, "From a file…").clicked() {
            actions.edit(Action::OpenDialog(Dialog::Theme));
        }
    });
}

fn seed(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    // While it has the focus the field keeps what was typed, which may be no number yet.
    let id = ui.id().with("seed");
    let focused = ui.memory(|memory| memory.has_focus(id));
    let mut text = match ui.data(|data| data.get_temp::<String>(id)) {
        Some(typed) if focused => typed,
        _ => editor.recipe().seed.to_string(),
    };
    let colour = text.trim().parse::<u64>().is_err().then_some(WARNING);
    let field =
        ui.add(TextEdit::singleline(&mut text).id(id).text_color_opt(colour).desired_width(74.0));
    if field.changed()
        && let Ok(seed) = text.trim().parse()
    {
        actions.edit(Action::Adjust(Change::Seed(seed)));
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    if icons::small_button(ui, icons::DIE, "A random seed (R)") {
        actions.edit(Action::Change(Change::RandomSeed));
    }
    if button(ui, "Browse", "Shows other seeds with these settings") {
        actions.edit(Action::BrowseSeeds(editor.seeds().is_none().then(random_seed)));
    }
}

fn size(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    let mut size = recipe.size;
    let side = |side| DragValue::new(side).range(1..=Size::MAX_SIDE).update_while_editing(false);
    ui.add(side(&mut size.width));
    ui.label("×");
    ui.add(side(&mut size.height));
    if size != recipe.size {
        actions.edit(Action::Adjust(Change::Size(size)));
    }
    if recipe.source != Source::Noise
        && button(ui, "Noise", "Heights now come from a file; this goes back to noise")
    {
        actions.edit(Action::Change(Change::UseNoise));
    }
}
