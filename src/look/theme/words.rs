//! Reads the names that a theme adds, where things appear, and the gameplay properties.

use super::file::{HabitatEntry, ThemeFile};
use super::name::Name;
use crate::basics::error::unknown;
use crate::basics::property::Property;
use crate::bytes::text;
use crate::model::features::PropKind;
use crate::model::material::Material;
use crate::model::vocabulary::{Habitat, Vocabulary, Word};

/// A mistake in an entry, before the entry is named.
pub(super) type Checked<T> = Result<T, String>;

/// The props that isogen comes with, in the order of their sprites.
const FIRST_PROPS: [&str; 10] =
    ["broadleaf", "conifer", "palm", "cactus", "bush", "boulder", "crag", "scree", "house", "ore"];
/// Names that exports use for other things.
const RESERVED: [&str; 6] = ["river", "water", "road", "bridge", "spawn", "town"];
/// The most entries in one prop's `grows`.
const MOST_HABITATS: usize = 64;

pub(super) fn first_words() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for name in FIRST_PROPS {
        vocabulary.add_prop(name);
    }
    vocabulary
}

pub(super) fn extend(vocabulary: &mut Vocabulary, file: &ThemeFile) -> Checked<()> {
    for (Name(name), entry) in &file.materials {
        if is_new(
            name,
            entry.on.is_some(),
            &vocabulary.materials,
            &Material::BIOMES,
            Material::MOST,
        )
        .map_err(within("materials", name))?
        {
            vocabulary.add_material(name);
        }
    }
    for (Name(name), entry) in &file.props {
        let is_placed = entry.on.is_some() || entry.grows.is_some();
        if is_new(name, is_placed, &vocabulary.props, &FIRST_PROPS, PropKind::MOST)
            .map_err(within("props", name))?
        {
            vocabulary.add_prop(name);
        }
    }
    for (Name(name), entry) in &file.materials {
        let found = habitats(vocabulary, &entry.on, entry.share, &None)
            .map_err(within("materials", name))?;
        update(&mut vocabulary.materials, name, found, None);
    }
    for (Name(name), entry) in &file.props {
        let found = habitats(vocabulary, &entry.on, entry.share, &entry.grows)
            .map_err(within("props", name))?;
        update(&mut vocabulary.props, name, found, entry.resource);
    }
    check_patches(vocabulary)?;
    for (Name(name), properties) in &file.terrains {
        let terrains = vocabulary.all_terrains();
        let names: Vec<_> =
            terrains.iter().map(|&terrain| vocabulary.terrain_name(terrain)).collect();
        let index = names
            .iter()
            .position(|known| known == name)
            .ok_or_else(|| unknown("terrain", name, &names))?;
        for (key, value) in properties {
            let value =
                property(key, value).map_err(within("terrains", &format!("{name}.{key}")))?;
            vocabulary.set_property(terrains[index], key, value);
        }
    }
    Ok(())
}

/// Names the entry that a mistake is in.
pub(super) fn within(section: &str, name: &str) -> impl FnOnce(String) -> String + use<> {
    let entry = format!("{section}.{name}");
    move |problem| format!("{entry}: {problem}")
}

/// `is_placed` if the entry says where it appears, as no misspelt one would.
fn is_new(
    name: &str,
    is_placed: bool,
    known: &[Word],
    built_in: &[&str],
    most: usize,
) -> Checked<bool> {
    if known.iter().any(|word| word.name == name) {
        return Ok(false);
    }
    let is_slip_for = |word: &&&str| {
        name.len() <= word.len() && strsim::damerau_levenshtein(&name.to_lowercase(), word) <= 1
    };
    if let Some(meant) = built_in.iter().find(is_slip_for).filter(|_| !is_placed) {
        Err(format!("did you mean `{meant}`? To add a new one of this name, give it `on: []`"))
    } else if name.is_empty() || !text::fits_xml(name) || RESERVED.contains(&name) {
        Err(format!(
            "a name cannot be empty, hold a control character, or be one of {}",
            RESERVED.join(", ")
        ))
    } else if known.len() == most {
        Err(format!("a theme has at most {most}, the built-in ones included"))
    } else {
        Ok(true)
    }
}

fn update(words: &mut [Word], name: &str, habitats: Option<Vec<Habitat>>, resource: Option<bool>) {
    if let Some(word) = words.iter_mut().find(|word| word.name == name) {
        word.habitats = habitats.unwrap_or_else(|| std::mem::take(&mut word.habitats));
        word.resource = resource.unwrap_or(word.resource);
    }
}

/// `None` if the entry says nothing of where it appears.
fn habitats(
    vocabulary: &Vocabulary,
    on: &Option<Vec<Name>>,
    share: Option<f32>,
    grows: &Option<Vec<HabitatEntry>>,
) -> Checked<Option<Vec<Habitat>>> {
    let mut entries = grows.clone().unwrap_or_default();
    match (on, share) {
        (None, None) if grows.is_none() => return Ok(None),
        (Some(on), Some(share)) => {
            entries.push(HabitatEntry { on: on.clone(), share, ..Default::default() })
        }
        (None, None) => (),
        (Some(on), None) if on.is_empty() => (),
        _ => return Err("`on` and `share` go together, as in on: [\"rock\"], share: 0.2".into()),
    }
    if entries.len() > MOST_HABITATS {
        return Err(format!("`grows` has at most {MOST_HABITATS} entries"));
    }
    entries.into_iter().map(|entry| habitat(vocabulary, entry)).collect::<Checked<_>>().map(Some)
}

fn habitat(vocabulary: &Vocabulary, entry: HabitatEntry) -> Checked<Habitat> {
    let HabitatEntry { on, share, copses, warmer_than, colder_than, lie } = entry;
    for (key, value) in [("share", share), ("copses", copses)] {
        if !(0.0..=1.0).contains(&value) {
            return Err(format!("{key} must be from 0 to 1, not {value}"));
        }
    }
    let material = |Name(name): &Name| vocabulary.known_material(name);
    let mut on = on.iter().map(material).collect::<Checked<Vec<_>>>()?;
    on.sort_unstable();
    on.dedup();
    Ok(Habitat { on, share, copses, warmer_than, colder_than, lie })
}

fn check_patches(vocabulary: &Vocabulary) -> Checked<()> {
    /// Shares such as 0.1 do not add up exactly.
    const ROUNDING: f32 = 1e-4;
    for (host, Word { name, .. }) in vocabulary.all_materials().zip(&vocabulary.materials) {
        let habitats = vocabulary.materials.iter().flat_map(|word| &word.habitats);
        let total: f32 = habitats.filter(|own| own.on.contains(&host)).map(|own| own.share).sum();
        if total > 1.0 + ROUNDING {
            return Err(format!(
                "materials: the shares on {name} add up to {total:.2}, which is over 1"
            ));
        }
    }
    Ok(())
}

fn property(key: &str, value: &Property) -> Checked<Property> {
    match (key, value) {
        ("slope" | "terrain", _) => Err("isogen sets this property itself".into()),
        ("walkable" | "buildable", Property::Bool(_)) => Ok(value.clone()),
        ("walkable" | "buildable", _) => Err("must be true or false".into()),
        (_, Property::Float(number)) if !number.is_finite() => {
            Err("must be a finite number".into())
        }
        ("cost", Property::Int(cost)) => Ok(Property::Float((*cost).into())),
        ("cost", Property::Bool(_) | Property::String(_)) => Err("must be a number".into()),
        (_, Property::String(text)) if !text::fits_xml(text) => {
            Err("holds a control character, which TMX cannot".into())
        }
        _ if !text::fits_xml(key) => {
            Err("the name holds a control character, which TMX cannot".into())
        }
        _ => Ok(value.clone()),
    }
}
