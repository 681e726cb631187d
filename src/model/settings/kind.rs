//! The values that a setting can take, and how people spell them.

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

use crate::basics::error::{Error, Result};
use crate::bytes::text::Loose;
use crate::geometry::symmetry::Symmetry;

/// The values that a setting can take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// Off or on, as 0 or 1.
    Switch,
    /// One of these names, as its place among them.
    Choice(&'static [&'static str]),
    /// A whole number.
    Whole {
        /// The least.
        min: i32,
        /// The greatest.
        max: i32,
        /// Values are multiples of this.
        step: u32,
    },
    /// Any number.
    Real {
        /// The least.
        min: f64,
        /// The greatest.
        max: f64,
    },
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Switch => write!(f, "true or false"),
            Self::Choice(names) => write!(f, "one of {}", names.join(", ")),
            Self::Whole { min, max, step: 1 } => write!(f, "a whole number from {min} to {max}"),
            Self::Whole { min, max, step } => write!(f, "a multiple of {step} from {min} to {max}"),
            Self::Real { min, max } => write!(f, "from {min} to {max}"),
        }
    }
}

impl Kind {
    /// `key` names the setting in an error.
    pub(super) fn check(self, key: &str, value: f64) -> Result<f64> {
        let allowed = match self {
            Self::Switch => value == 0.0 || value == 1.0,
            Self::Choice(names) => (0..names.len()).any(|place| place as f64 == value),
            Self::Whole { min, max, step } => {
                (min.into()..=max.into()).contains(&value) && value % f64::from(step) == 0.0
            }
            Self::Real { min, max } => (min..=max).contains(&value),
        };
        if allowed { Ok(value) } else { Err(self.refuse(key, &value.to_string())) }
    }

    pub(super) fn parse(self, key: &str, text: &str) -> Result<f64> {
        let value = match self {
            Self::Switch => text.trim().to_lowercase().parse().ok().map(bool::to_number),
            Self::Choice(names) => names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(text.trim()))
                .map(|place| place as f64),
            _ => text.trim().parse().ok(),
        };
        self.check(key, value.ok_or_else(|| self.refuse(key, text))?)
    }

    /// Reads a value in a recipe as it would be read on the command line.
    pub(super) fn read<'de, T: Number, D: Deserializer<'de>>(
        self,
        key: &str,
        ron: D,
    ) -> Result<T, D::Error> {
        let text = match self {
            // A name may stand bare, or in quotes.
            Self::Choice(_) => {
                Box::<RawValue>::deserialize(ron)?.trim().get_ron().trim_matches('"').into()
            }
            _ => Loose::deserialize(ron)?.to_string(),
        };
        self.parse(key, &text).map(T::from_number).map_err(de::Error::custom)
    }

    fn refuse(self, key: &str, value: &str) -> Error {
        Error::Invalid(format!("{key} must be {self}, not `{value}`"))
    }
}

/// A type that a setting can have.
pub(super) trait Number {
    fn to_number(self) -> f64;
    fn from_number(value: f64) -> Self;
}

macro_rules! number {
    ($($type:ty, $from:expr;)+) => {$(
        impl Number for $type {
            fn to_number(self) -> f64 {
                self.into()
            }
            fn from_number(value: f64) -> Self {
                $from(value)
            }
        }
    )+};
}

impl Number for Symmetry {
    fn to_number(self) -> f64 {
        (self as u8).into()
    }

    fn from_number(value: f64) -> Self {
        Self::ALL[value as usize]
    }
}

number! {
    f64, |value| value;
    u32, |value| value as u32;
    i32, |value| value as i32;
    bool, |value| value > 0.0;
}
