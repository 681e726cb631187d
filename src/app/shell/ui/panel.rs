//! The side panel: the recipe's every setting, with the common ones in sight.

use crate::settings::{Kind, SETTINGS, Setting};
use crate::{PRESETS, Size, Source, ThemeSource};
use egui_macroquad::egui::{
    self, Button, CollapsingHeader, ComboBox, Context, DragValue, RichText, ScrollArea, SidePanel,
    Slider, SliderClamping, TextEdit, Ui,
};

use super::toolbar::button;
use super::{ACCENT, SeedBrowser, WARNING};
use crate::app::seed::random_seed;
use crate::app::shell::app::App;
use crate::app::shell::editor::Editor;
use crate::app::shell::files::Purpose;

const WIDTH: f32 = 304.0;
const LABEL_WIDTH: f32 = 92.0;

/// The settings that stay in sight, with labels that need no group to explain them.
const COMMON: [(&str, &str); 9] = [
    ("levels", "Levels"),
    ("noise.wavelength", "Hill width"),
    ("noise.ridges", "Ridges"),
    ("land.flat_share", "Flat land"),
    ("water.share", "Water"),
    ("rivers.amount", "Rivers"),
    ("biomes.forest", "Forest"),
    ("biomes.snow_line", "Snow line"),
    ("props.density", "Props"),
];

pub fn show(app: &mut App, ctx: &Context) {
    SidePanel::left("recipe").exact_width(WIDTH).resizable(false).show(ctx, |ui| {
        title(&app.editor, &mut app.help, ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            row(ui, "Preset", "Replaces the settings; the size and your strokes stay", |ui| {
                preset(&mut app.editor, ui)
            });
            row(ui, "Theme", "The art", |ui| theme(app, ui));
            row(ui, "Seed", "Which of all the maps with these settings", |ui| seed(app, ui));
            row(ui, "Size", "Tiles along x and along y", |ui| size(&mut app.editor, ui));
            row(
                ui,
                "Strokes",
                "Your edits with the brushes, which outlast any change of setting or seed",
                |ui| strokes(&mut app.editor, ui),
            );
            ui.separator();
            for (key, label) in COMMON {
                SETTINGS
                    .iter()
                    .filter(|setting| setting.key == key)
                    .for_each(|setting| control(&mut app.editor, ui, setting, label));
            }
            ui.separator();
            for (name, group) in Setting::groups().filter(|(name, _)| !name.is_empty()) {
                CollapsingHeader::new(readable(name)).show_unindented(ui, |ui| {
                    group.iter().for_each(|setting| {
                        control(&mut app.editor, ui, setting, &readable(setting.group_and_name().1))
                    });
                });
            }
        });
    });
}

fn readable(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

fn title(editor: &Editor, help: &mut bool, ui: &mut Ui) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new("isogen").size(19.0).color(ACCENT));
        if editor.is_unsaved() {
            ui.label(RichText::new("• unsaved").color(WARNING));
        }
        let name = editor.path.as_ref().and_then(|path| path.file_name()).unwrap_or_default();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            *help ^= button(ui, "?", "Lists the keys (F1)");
            ui.add(egui::Label::new(name.to_string_lossy()).truncate());
        });
    });
    ui.add_space(2.0);
}

fn row(ui: &mut Ui, label: &str, tooltip: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let used = ui.label(label).on_hover_text(tooltip).rect.width();
        ui.add_space((LABEL_WIDTH - used).max(0.0));
        add(ui);
    });
}

fn control(editor: &mut Editor, ui: &mut Ui, setting: &Setting, label: &str) {
    let tooltip = format!("{}\n--set {}: {}", setting.meaning, setting.key, setting.kind);
    let settings = editor.recipe().settings;
    let mut value = setting.get(&settings);
    let unused = setting.group_and_name().0 == "noise" && editor.recipe().source != Source::Noise;
    row(ui, label, &tooltip, |ui| {
        if unused {
            ui.disable();
        }
        let response = match setting.kind {
            Kind::Switch => {
                let mut on = value > 0.0;
                let response = ui.checkbox(&mut on, "");
                value = on.into();
                response
            }
            Kind::Whole { min, max, step } => {
                let slider =
                    Slider::new(&mut value, min.into()..=max.into()).integer().step_by(step.into());
                ui.add(slider.logarithmic(max > 64).clamping(SliderClamping::Edits))
            }
            Kind::Real { min, max } => {
                let slider = Slider::new(&mut value, min..=max)
                    .smallest_positive(1.0)
                    .smart_aim(false)
                    .custom_parser(|text| text.trim().replace(',', ".").parse().ok())
                    .logarithmic(max > 64.0);
                ui.add(
                    slider
                        .max_decimals(if max > 64.0 { 0 } else { 2 })
                        .clamping(SliderClamping::Edits),
                )
            }
        };
        let mut changed = settings;
        if response.on_hover_text(&tooltip).changed() && setting.set(&mut changed, value).is_ok() {
            changed.tile.step = changed.tile.step.min(changed.tile.width / 4);
            editor.adjust(|recipe| recipe.settings = changed);
        }
    });
}

fn preset(editor: &mut Editor, ui: &mut Ui) {
    static SETTINGS_OF: std::sync::LazyLock<Vec<crate::Recipe>> =
        std::sync::LazyLock::new(|| PRESETS.iter().map(|preset| preset.recipe()).collect());
    let current = SETTINGS_OF.iter().position(|preset| preset.settings == editor.recipe().settings);
    ComboBox::from_id_salt("preset")
        .width(178.0)
        .height(400.0)
        .selected_text(current.map_or("custom", |index| PRESETS[index].name))
        .show_ui(ui, |ui| {
            for (index, (preset, chosen)) in PRESETS.iter().zip(&*SETTINGS_OF).enumerate() {
                if ui
                    .selectable_label(current == Some(index), preset.name)
                    .on_hover_text(preset.summary())
                    .clicked()
                {
                    editor.change(|recipe| {
                        let own = std::mem::replace(&mut recipe.settings, chosen.settings);
                        (recipe.settings.tile, recipe.settings.image) = (own.tile, own.image);
                        if recipe.source != Source::Noise {
                            recipe.settings.water.share = own.water.share;
                        }
                        if let ThemeSource::BuiltIn(_) = recipe.theme {
                            recipe.theme = chosen.theme.clone();
                        }
                    });
                }
            }
        });
}

fn theme(app: &mut App, ui: &mut Ui) {
    let current = match &app.editor.recipe().theme {
        ThemeSource::BuiltIn(name) => name.clone(),
        ThemeSource::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
    };
    ComboBox::from_id_salt("theme").width(178.0).truncate().selected_text(&current).show_ui(
        ui,
        |ui| {
            for name in ThemeSource::BUILT_IN {
                if ui.selectable_label(name == current, name).clicked() {
                    app.set_theme(ThemeSource::BuiltIn(name.into()));
                }
            }
            if ui.selectable_label(false, "From a file…").clicked() {
                app.dialogs.open(Purpose::Theme);
            }
        },
    );
}

fn seed(app: &mut App, ui: &mut Ui) {
    // While it has the focus the field keeps what was typed, which may be no number yet.
    let id = ui.id().with("seed");
    let typed =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text: String = typed.unwrap_or_else(|| app.editor.recipe().seed.to_string());
    let colour = text.trim().parse::<u64>().is_err().then_some(WARNING);
    let field =
        ui.add(TextEdit::singleline(&mut text).id(id).text_color_opt(colour).desired_width(74.0));
    if let Some(seed) = text.trim().parse().ok().filter(|_| field.changed()) {
        app.editor.adjust(|recipe| recipe.seed = seed);
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    if button(ui, "🎲", "A random seed (R)") {
        app.editor.change(|recipe| recipe.seed = random_seed());
    }
    if button(ui, "Browse", "Shows other seeds with these settings") {
        app.seeds =
            app.seeds.is_none().then(|| SeedBrowser::new(app.editor.recipe(), random_seed()));
    }
}

fn size(editor: &mut Editor, ui: &mut Ui) {
    let Size { mut width, mut height } = editor.recipe().size;
    let side = |side| DragValue::new(side).range(1..=Size::MAX_SIDE).update_while_editing(false);
    ui.add(side(&mut width));
    ui.label("×");
    ui.add(side(&mut height));
    if editor.recipe().size != Size::new(width, height) {
        editor.adjust(|recipe| recipe.size = Size::new(width, height));
    }
    if editor.recipe().source != Source::Noise
        && button(ui, "Noise", "Heights now come from a file; this goes back to noise")
    {
        editor.change(|recipe| recipe.source = Source::Noise);
    }
}

fn strokes(editor: &mut Editor, ui: &mut Ui) {
    let count = editor.recipe().edits.len();
    ui.label(count.to_string());
    if ui
        .add_enabled(count > 0, Button::new("Clear all"))
        .on_hover_text("Removes every stroke; this can be undone")
        .clicked()
    {
        editor.change(|recipe| recipe.edits.clear());
    }
}
