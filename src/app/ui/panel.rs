//! The side panel: the recipe's every setting, with the common ones in sight.

use egui_macroquad::egui::{
    self, Button, CollapsingHeader, ComboBox, Context, DragValue, Response, RichText, ScrollArea,
    SidePanel, Slider, SliderClamping, TextEdit, Ui,
};

use super::link::Actions;
use super::style::{ACCENT, WARNING, button};
use crate::app::editor::{Action, Change, Dialog, Editor};
use crate::app::seed::random_seed;
use crate::settings::{Kind, SETTINGS, Setting, Settings};
use crate::{PRESETS, Recipe, Size, Source, ThemeSource};

const WIDTH: f32 = 304.0;
const LABEL_WIDTH: f32 = 92.0;
const MENU_WIDTH: f32 = 178.0;
/// A slider that goes past this is logarithmic, and shows no decimals.
const WIDE_RANGE: f64 = 64.0;

/// The settings that stay in sight, with labels that need no group to explain them.
const COMMON: [(&str, &str); 10] = [
    ("levels", "Levels"),
    ("noise.wavelength", "Hill width"),
    ("noise.ridges", "Ridges"),
    ("land.flat_share", "Flat land"),
    ("water.share", "Water"),
    ("water.rise", "Sea rise"),
    ("rivers.amount", "Rivers"),
    ("biomes.forest", "Forest"),
    ("biomes.snow_line", "Snow line"),
    ("props.density", "Props"),
];

pub fn show(ctx: &Context, editor: &Editor, help: &mut bool, actions: &mut Actions) {
    SidePanel::left("recipe").exact_width(WIDTH).resizable(false).show(ctx, |ui| {
        title(ui, editor, help);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            basics(ui, editor, actions);
            ui.separator();
            common_settings(ui, editor.recipe(), actions);
            ui.separator();
            all_settings(ui, editor.recipe(), actions);
        });
    });
}

fn title(ui: &mut Ui, editor: &Editor, help: &mut bool) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new("isogen").size(19.0).color(ACCENT));
        if editor.is_unsaved() {
            ui.label(RichText::new("• unsaved").color(WARNING));
        }
        let name = editor.path().and_then(|path| path.file_name()).unwrap_or_default();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            *help ^= button(ui, "?", "Lists the keys (F1)");
            ui.add(egui::Label::new(name.to_string_lossy()).truncate());
        });
    });
    ui.add_space(2.0);
}

fn basics(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let recipe = editor.recipe();
    row(ui, "Preset", "Replaces the settings; the size and your strokes stay", |ui| {
        preset(ui, recipe, actions)
    });
    row(ui, "Theme", "The art", |ui| theme(ui, recipe, actions));
    row(ui, "Seed", "Which of all the maps with these settings", |ui| seed(ui, editor, actions));
    row(ui, "Size", "Tiles along x and along y", |ui| size(ui, recipe, actions));
    let about_strokes = "Your edits with the brushes, which outlast any change of setting or seed";
    row(ui, "Strokes", about_strokes, |ui| strokes(ui, recipe, actions));
}

fn common_settings(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    for (key, label) in COMMON {
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key) {
            control(ui, recipe, setting, label, actions);
        }
    }
}

fn all_settings(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    for (name, group) in Setting::groups().filter(|(name, _)| !name.is_empty()) {
        CollapsingHeader::new(readable(name)).show_unindented(ui, |ui| {
            for setting in group {
                control(ui, recipe, setting, &readable(setting.group_and_name().1), actions);
            }
        });
    }
}

fn readable(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

fn row(ui: &mut Ui, label: &str, tooltip: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let used = ui.label(label).on_hover_text(tooltip).rect.width();
        ui.add_space((LABEL_WIDTH - used).max(0.0));
        add(ui);
    });
}

fn control(
    ui: &mut Ui,
    recipe: &Recipe,
    setting: &'static Setting,
    label: &str,
    actions: &mut Actions,
) {
    let tooltip = format!("{}\n--set {}: {}", setting.meaning, setting.key, setting.kind);
    row(ui, label, &tooltip, |ui| {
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

fn theme(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    let current = match &recipe.theme {
        ThemeSource::BuiltIn(name) => name.clone(),
        ThemeSource::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
    };
    let menu = ComboBox::from_id_salt("theme").width(MENU_WIDTH).truncate();
    menu.selected_text(&current).show_ui(ui, |ui| {
        for name in ThemeSource::BUILT_IN {
            if ui.selectable_label(name == current, name).clicked() {
                actions.edit(Action::SetTheme(ThemeSource::BuiltIn(name.into())));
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
    if button(ui, "🎲", "A random seed (R)") {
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

fn strokes(ui: &mut Ui, recipe: &Recipe, actions: &mut Actions) {
    let count = recipe.edits.len();
    ui.label(count.to_string());
    let clear = ui.add_enabled(count > 0, Button::new("Clear all"));
    if clear.on_hover_text("Removes every stroke; this can be undone").clicked() {
        actions.edit(Action::Change(Change::ClearStrokes));
    }
}
