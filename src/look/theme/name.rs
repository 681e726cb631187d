//! The name of a material, a prop or a terrain in a theme file, with or without quotes.

use std::collections::BTreeMap;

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

/// Reads entries by name. A name that comes twice would silently lose its first entry.
pub(super) fn once_each<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    ron: D,
) -> Result<BTreeMap<Name, T>, D::Error> {
    struct Entries<T>(BTreeMap<Name, T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Entries<T> {
        type Value = BTreeMap<Name, T>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("entries in braces, such as {lava: (...)}")
        }

        fn visit_map<A: de::MapAccess<'de>>(
            mut self,
            mut entries: A,
        ) -> Result<Self::Value, A::Error> {
            while let Some((name, entry)) = entries.next_entry::<Name, T>()? {
                if self.0.insert(name.clone(), entry).is_some() {
                    return Err(de::Error::custom(format!("`{}` is given twice", name.0)));
                }
            }
            Ok(self.0)
        }
    }

    ron.deserialize_map(Entries(BTreeMap::new()))
}
