//! Puts isogen's new layers where its old ones were among the user's.

use std::collections::HashSet;

use super::carry::carry;
use super::document::WATER_SIDE;
use super::fingerprint::is_own;
use super::renumber::Renumbering;
use super::resettle::Resettlement;
use super::stored::StoredMap;
use super::things::Stance;
use super::xml::Element;

/// All the layers of the merged map, and why any of the user's could not be fitted to it.
pub(super) fn weave(
    own: Vec<Element>,
    old: &StoredMap,
    renumbering: &Renumbering,
    resettlement: &mut Resettlement,
) -> (Vec<Element>, Vec<String>) {
    let mut old_left: Vec<_> = old.own_layers().map(tier).collect();
    old_left.reverse();
    let old_names = old.own_layers().map(Element::name_attribute).collect();
    let mut weaver =
        Weaver { own, old_left, old_names, renumbering, resettlement, problems: Vec::new() };
    let mut woven = weaver.weave(&old.root, Stance::OF_THE_MAP);
    woven.splice(0..0, weaver.own);
    (woven, weaver.problems)
}

struct Weaver<'a, 'maps> {
    /// The new layers that have no place yet.
    own: Vec<Element>,
    /// The [`tier`] of each old one that is still to come, last first.
    old_left: Vec<usize>,
    old_names: HashSet<&'a str>,
    renumbering: &'a Renumbering,
    resettlement: &'a mut Resettlement<'maps>,
    problems: Vec<String>,
}

impl Weaver<'_, '_> {
    fn weave(&mut self, parent: &Element, stance: Stance) -> Vec<Element> {
        let mut woven = Vec::new();
        for old in parent.children.iter().filter(|child| child.is_layer()) {
            if is_own(old) {
                woven.extend(self.in_place_of(old));
            } else if old.name == "group" {
                let mut children: Vec<_> =
                    old.children.iter().filter(|child| !child.is_layer()).cloned().collect();
                children.extend(self.weave(old, stance.within(old)));
                let attributes = old.attributes.clone();
                woven.push(Element { attributes, children, ..Element::new("group") });
            } else {
                let mut layer = old.clone();
                self.resettlement.apply(&mut layer, stance.within(old));
                self.problems.extend(self.renumbering.apply(&mut layer).err());
                woven.push(layer);
            }
        }
        woven
    }

    fn in_place_of(&mut self, old: &Element) -> Vec<Element> {
        let same = self.own.iter().position(|new| new.get("name") == old.get("name"));
        if let Some(index) = same {
            carry(old, &mut self.own[index]);
        }
        self.old_left.pop();
        // What lay over all the old ground must lie over all the new, though it has more levels.
        let count = match self.old_left.last() {
            None => self.own.len(),
            Some(&next) if next > tier(old) => {
                self.own.partition_point(|new| tier(new) <= tier(old))
            }
            Some(_) => same.map_or(0, |index| index + 1 + self.new_overlays_after(index)),
        };
        self.own.drain(..count).collect()
    }

    /// What lay over a level's ground must lie over all that the ground now has on it.
    fn new_overlays_after(&self, index: usize) -> usize {
        let is_new_overlay = |layer: &&Element| {
            matches!(layer.property("kind"), Some("cover" | "river" | "shade" | "road"))
                && !self.old_names.contains(layer.name_attribute())
        };
        self.own[index + 1..].iter().take_while(is_new_overlay).count()
    }
}

/// Which part of the stack one of isogen's layers belongs to, from the bottom.
fn tier(layer: &Element) -> usize {
    let name = layer.name_attribute();
    match layer.property("kind") {
        Some("padding") => 0,
        Some("edge") if !name.starts_with(WATER_SIDE) => 1,
        Some("ground" | "water" | "cover" | "river" | "shade" | "road") => 2,
        Some("edge") => 3,
        _ => 4,
    }
}
