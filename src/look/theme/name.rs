//! The name of a material, a prop or a terrain in a theme file, with or without quotes.

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name(pub String);

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

fn needs_no_quotes(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(ron)?;
        match raw.trim().get_ron() {
            word if needs_no_quotes(word) => Ok(word.into()),
            _ => raw
                .into_rust()
                .map(Self)
                .map_err(|_| de::Error::custom("expected a name, such as lava or \"wet sand\"")),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match RawValue::from_ron(&self.0) {
            Ok(word) if needs_no_quotes(&self.0) => word.serialize(out),
            _ => out.serialize_str(&self.0),
        }
    }
}
