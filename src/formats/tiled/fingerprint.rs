//! Hashes of what isogen wrote, by which it later tells whether someone changed it.
//!
//! They cover decoded content only, so saving in Tiled, in any encoding, does not change them.

use twox_hash::XxHash3_64;

use super::xml::Element;
use crate::basics::property::{Properties, Property};
use crate::basics::seed::Seed;

/// The property that marks a map, a layer or a tileset as isogen's, and holds its fingerprint.
pub(super) const KEY: &str = "isogen";

/// A sum over parts, in any order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// Adds `value` at `place`.
    #[inline]
    pub fn add(&mut self, place: usize, value: u64) {
        // By way of a signed number, the last place is the same on every machine.
        self.0 = self.0.wrapping_add(Seed::new(place as isize as u64, "").nth(value).bits());
    }

    pub fn add_text(&mut self, place: usize, text: &str) {
        self.add(place, XxHash3_64::oneshot(text.as_bytes()));
    }

    pub fn add_numbers(&mut self, place: usize, numbers: &[f64]) {
        // Adding 0 turns -0 into 0.
        let bits = numbers
            .iter()
            .fold(Seed::new(0, ""), |hash, number| hash.nth((number + 0.0).to_bits()));
        self.add(place, bits.bits());
    }

    pub fn add_properties(&mut self, place: usize, properties: &Properties) {
        for (name, value) in properties {
            match value {
                // Tiled may round the last digits.
                Property::Float(number) => {
                    self.add_text(place, &format!("{name}={}", *number as f32))
                }
                _ => self.add_text(place, &format!("{name}={value}")),
            }
        }
    }

    /// `shape` is the sprite, x, y, width, height and rotation; `labels` are the name and the class.
    pub fn add_object(
        &mut self,
        place: usize,
        shape: [f64; 6],
        labels: [&str; 2],
        properties: &Properties,
    ) {
        self.add_numbers(place, &shape);
        labels
            .into_iter()
            .filter(|label| !label.is_empty())
            .for_each(|label| self.add_text(place, label));
        self.add_properties(place, properties);
    }

    /// The fingerprint of a layer with this content.
    pub fn of_layer(mut self, name: &str, offset: [f64; 2]) -> Self {
        self.add_text(usize::MAX, name);
        self.add_numbers(usize::MAX, &offset);
        self
    }

    pub fn property(self) -> Property {
        Property::String(format!("{:016x}", self.0))
    }
}

/// Whether isogen wrote this layer or tileset.
pub(super) fn is_own(element: &Element) -> bool {
    element.name != "group" && element.property(KEY).is_some()
}
