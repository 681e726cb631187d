//! What a user may have set on isogen's own map, layers and tilesets.

use super::document::{ADOPTED, USED_TILES};
use super::fingerprint;
use super::xml::Element;

/// Attributes that a user may have changed, though isogen writes them too.
const USERS_TO_SET: [&str; 3] = ["renderorder", "draworder", "name"];
/// Attributes that are isogen's even where the new element leaves them out.
const OWN_ATTRIBUTES: [&str; 2] = ["offsetx", "offsety"];
const OWN_MAP_PROPERTIES: [&str; 9] = [
    "level_step",
    "sea_level",
    "seed",
    "recipe",
    "isogen features",
    "stage_x",
    "stage_y",
    USED_TILES,
    ADOPTED,
];

/// The properties that the user gave to one of isogen's elements.
pub(super) fn users_properties(element: &Element) -> impl Iterator<Item = &Element> {
    let own: &[&str] = match element.name.as_str() {
        "map" => &OWN_MAP_PROPERTIES,
        "tileset" => &["kind"],
        _ => &["kind", "level"],
    };
    element.property_elements().filter(move |property| {
        let name = property.name_attribute();
        name != fingerprint::KEY && !own.contains(&name)
    })
}

/// Copies the user's attributes and properties from `old` to the element that replaces it.
pub(super) fn carry(old: &Element, new: &mut Element) {
    // A layer that the user unlocked says nothing of locks.
    new.attributes.retain(|(name, _)| name != "locked" || old.get(name).is_some());
    for (name, value) in &old.attributes {
        let is_users = new.get(name).is_none() && !OWN_ATTRIBUTES.contains(&name.as_str());
        if is_users || USERS_TO_SET.contains(&name.as_str()) {
            new.set(name, value);
        }
    }
    if let Some(own) = new.children.iter_mut().find(|child| child.name == "properties") {
        own.children.extend(users_properties(old).cloned());
    }
}
