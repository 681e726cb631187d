//! The macro that makes the types and the table of settings from one list.

macro_rules! settings {
    ($(
        #[doc = $group_doc:literal]
        $group:ident: $Group:ident {
            $($(#[doc = $doc:literal])+ $name:ident as $label:literal: $type:ty = $default:expr, $kind:expr;)+
        }
    )+) => {
        $(
            #[doc = $group_doc]
            #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
            #[non_exhaustive]
            pub struct $Group { $($(#[doc = $doc])+ pub $name: $type),+ }

            impl Default for $Group {
                fn default() -> Self {
                    Self { $($name: $default),+ }
                }
            }

            impl<'de> Deserialize<'de> for $Group {
                fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
                    // A type for each setting, so that a wrong value is named where it stands.
                    $(
                        #[expect(non_camel_case_types, reason = "it is named after its setting")]
                        struct $name($type);
                        impl<'de> Deserialize<'de> for $name {
                            fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
                                let key = concat!(stringify!($group), ".", stringify!($name));
                                $kind.read(key, ron).map(Self)
                            }
                        }
                    )+
                    #[derive(Deserialize)]
                    #[serde(deny_unknown_fields)]
                    struct $Group { $($name: Option<$name>),+ }

                    let given = $Group::deserialize(ron)?;
                    Ok(Self { $($name: given.$name.map_or($default, |given| given.0)),+ })
                }
            }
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
                Self { levels: 16, $($group: $Group::default()),+ }
            }
        }

        /// Every setting, group by group.
        pub static SETTINGS: &[Setting] = &[
            Setting {
                key: "levels",
                label: "Levels",
                meaning: "Corner heights run from 0 to one less than this.",
                kind: LEVELS,
                get: |settings| settings.levels.to_number(),
                set: |settings, value| settings.levels = Number::from_number(value),
            },
            $($(Setting {
                key: concat!(stringify!($group), ".", stringify!($name)),
                label: $label,
                meaning: concat!($($doc),+).trim_ascii(),
                kind: $kind,
                get: |settings| settings.$group.$name.to_number(),
                set: |settings, value| settings.$group.$name = Number::from_number(value),
            },)+)+
        ];
    };
}

pub(super) use settings;
