//! One row of the table of settings, and the macro that builds the table.

use super::{SETTINGS, Settings};
use crate::basics::error::{Error, Result, unknown};

/// The values that a setting can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Off or on, as 0 or 1.
    Switch,
    /// A whole number.
    Whole {
        /// The least.
        min: u32,
        /// The greatest.
        max: u32,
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
            Self::Whole { min, max, step: 1 } => write!(f, "a whole number from {min} to {max}"),
            Self::Whole { min, max, step } => write!(f, "a multiple of {step} from {min} to {max}"),
            Self::Real { min, max } => write!(f, "from {min} to {max}"),
        }
    }
}

/// One setting: its key, its meaning and its range.
#[derive(Debug)]
pub struct Setting {
    /// Its name for `--set`, such as `noise.wavelength`.
    pub key: &'static str,
    /// What it does, in a sentence or two.
    pub meaning: &'static str,
    /// The values that it can take.
    pub kind: Kind,
    pub(super) get: fn(&Settings) -> f64,
    pub(super) set: fn(&mut Settings, f64),
}

impl Setting {
    /// The setting with this key.
    pub fn named(key: &str) -> Result<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)).ok_or_else(|| {
            let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key).collect();
            Error::Invalid(unknown("setting", key, &keys))
        })
    }

    /// Each group's name and its settings. The first group has no name.
    pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Self])> {
        let groups = SETTINGS.chunk_by(|a, b| a.group_and_name().0 == b.group_and_name().0);
        groups.map(|group| (group[0].group_and_name().0, group))
    }

    /// The parts of the key before and after the dot. The first is empty if there is no dot.
    pub fn group_and_name(&self) -> (&'static str, &'static str) {
        self.key.split_once('.').unwrap_or(("", self.key))
    }

    /// Its value in `settings`.
    pub fn get(&self, settings: &Settings) -> f64 {
        (self.get)(settings)
    }

    /// Its value in `settings`, as a recipe spells it.
    pub fn text(&self, settings: &Settings) -> String {
        match self.kind {
            Kind::Switch => (self.get(settings) > 0.0).to_string(),
            _ => self.get(settings).to_string(),
        }
    }

    /// Changes it, if the value is allowed.
    pub fn set(&self, settings: &mut Settings, value: f64) -> Result<()> {
        self.check(value).map(|()| (self.set)(settings, value))
    }

    /// Changes it to a value as a person types it.
    pub fn parse(&self, settings: &mut Settings, text: &str) -> Result<()> {
        let value = match self.kind {
            Kind::Switch => text.trim().to_lowercase().parse().ok().map(bool::to_number),
            _ => text.trim().parse().ok(),
        };
        self.set(settings, value.ok_or_else(|| self.refuse(text))?)
    }

    pub(super) fn check(&self, value: f64) -> Result<()> {
        let allowed = match self.kind {
            Kind::Switch => value == 0.0 || value == 1.0,
            Kind::Whole { min, max, step } => {
                (min.into()..=max.into()).contains(&value) && value % f64::from(step) == 0.0
            }
            Kind::Real { min, max } => (min..=max).contains(&value),
        };
        allowed.then_some(()).ok_or_else(|| self.refuse(&value.to_string()))
    }

    fn refuse(&self, value: &str) -> Error {
        Error::Invalid(format!("{} must be {}, not `{value}`", self.key, self.kind))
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

number! {
    f64, |value| value;
    u32, |value| value as u32;
    bool, |value| value > 0.0;
}

macro_rules! settings {
    ($(
        #[doc = $group_doc:literal]
        $group:ident: $Group:ident {
            $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $default:expr, $kind:expr;)+
        }
    )+) => {
        $(
            #[doc = $group_doc]
            #[derive(Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $Group { $($(#[doc = $doc])+ pub $name: $type),+ }
        )+

        /// The numbers that shape a map. The defaults are those of the `classic` preset.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            /// Corner heights run from 0 to one less than this.
            pub levels: u32,
            $(#[doc = $group_doc] pub $group: $Group),+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { levels: 16, $($group: $Group { $($name: $default),+ }),+ }
            }
        }

        /// Every setting, group by group.
        pub static SETTINGS: &[Setting] = &[
            Setting {
                key: "levels",
                meaning: "Corner heights run from 0 to one less than this.",
                kind: Kind::Whole { min: 2, max: 256, step: 1 },
                get: |settings| settings.levels.to_number(),
                set: |settings, value| settings.levels = Number::from_number(value),
            },
            $($(Setting {
                key: concat!(stringify!($group), ".", stringify!($name)),
                meaning: concat!($($doc),+).trim_ascii(),
                kind: $kind,
                get: |settings| settings.$group.$name.to_number(),
                set: |settings, value| settings.$group.$name = Number::from_number(value),
            },)+)+
        ];
    };
}

pub(super) use settings;
