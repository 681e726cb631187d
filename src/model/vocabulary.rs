//! The materials and props that a theme knows: their names, where they appear, and what they mean
//! to a game. This is all that the generator knows of a theme.

use serde::{Deserialize, Serialize};

use crate::basics::error::unknown;
use crate::basics::property::{Properties, Property, properties};
use crate::geometry::slope::Slope;
use crate::model::brush::Brush;
use crate::model::features::PropKind;
use crate::model::material::{Material, Terrain};

/// Where a material or a prop appears by itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Habitat {
    pub on: Vec<Material>,
    /// Of that ground.
    pub share: f32,
    /// What is added to the share in the heart of a copse.
    pub copses: f32,
    /// On the scale of `biomes.temperature`.
    pub warmer_than: Option<f32>,
    pub colder_than: Option<f32>,
    /// Keeps it to ground of this shape, as far as `biomes.shape` says.
    pub lie: Option<Lie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lie {
    Spurs,
    Gullies,
}

/// A material or a prop.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Word {
    pub name: String,
    pub habitats: Vec<Habitat>,
    /// Whether players gather it. Only a prop can be a resource.
    pub resource: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vocabulary {
    pub materials: Vec<Word>,
    pub props: Vec<Word>,
    /// By [`Terrain::index`].
    terrains: Vec<Gameplay>,
}

#[derive(Clone, Debug, PartialEq)]
struct Gameplay {
    properties: Properties,
    /// Copies of the properties that are asked for on every tile.
    walkable: bool,
    buildable: bool,
    cost: f64,
}

impl Default for Gameplay {
    fn default() -> Self {
        let open = [("walkable", true.into()), ("buildable", true.into()), ("cost", 1.0.into())];
        Self { properties: properties(open), walkable: true, buildable: true, cost: 1.0 }
    }
}

impl Default for Vocabulary {
    /// The materials of the biomes, and no props.
    fn default() -> Self {
        let materials = Material::BIOMES.map(|name| Word { name: name.into(), ..Word::default() });
        let terrains = vec![Gameplay::default(); materials.len() + Terrain::OTHERS.len()];
        Self { materials: materials.into(), props: Vec::new(), terrains }
    }
}

impl Vocabulary {
    pub fn add_material(&mut self, name: &str) -> Material {
        self.materials.push(Word { name: name.into(), ..Word::default() });
        self.terrains.push(Gameplay::default());
        Material(self.materials.len() as u8 - 1)
    }

    pub fn add_prop(&mut self, name: &str) -> PropKind {
        self.props.push(Word { name: name.into(), ..Word::default() });
        PropKind(self.props.len() as u8 - 1)
    }

    pub fn all_materials(&self) -> impl Iterator<Item = Material> + Clone + use<> {
        (0..self.materials.len() as u8).map(Material)
    }

    pub fn all_props(&self) -> impl Iterator<Item = PropKind> + Clone + use<> {
        (0..self.props.len() as u8).map(PropKind)
    }

    /// In the order of [`Terrain::index`].
    pub fn all_terrains(&self) -> Vec<Terrain> {
        let land = self.all_materials().map(Terrain::Land);
        let mut terrains: Vec<_> = land.chain(Terrain::OTHERS).collect();
        terrains.sort_by_key(|terrain| terrain.index());
        terrains
    }

    pub fn resources(&self) -> impl Iterator<Item = PropKind> + Clone {
        self.all_props().filter(|kind| self.props[kind.index()].resource)
    }

    /// What it costs to enter a tile.
    pub fn cost(&self, terrain: Terrain) -> f64 {
        self.terrains[terrain.index()].cost.max(0.0)
    }

    /// Whether a plot may have this material.
    pub fn suits_plots(&self, material: Material) -> bool {
        let land = Terrain::Land(material);
        self.walkable(land, Slope::FLAT) && self.buildable(land, Slope::FLAT)
    }

    pub fn material(&self, name: &str) -> Option<Material> {
        self.all_materials().find(|material| self.materials[material.index()].name == name)
    }

    pub fn prop(&self, name: &str) -> Option<PropKind> {
        self.all_props().find(|kind| self.props[kind.index()].name == name)
    }

    /// Like [`material`](Self::material), with an error that lists the names.
    pub fn known_material(&self, name: &str) -> Result<Material, String> {
        self.material(name).ok_or_else(|| unknown("material", name, &names(&self.materials)))
    }

    pub fn known_prop(&self, name: &str) -> Result<PropKind, String> {
        self.prop(name).ok_or_else(|| unknown("prop", name, &names(&self.props)))
    }

    /// Checks that it has whatever `brush` names.
    pub fn check(&self, brush: &Brush) -> Result<(), String> {
        match brush {
            Brush::Paint(name) => self.known_material(name).map(drop),
            Brush::Scatter(name) | Brush::Place(name) => self.known_prop(name).map(drop),
            _ => Ok(()),
        }
    }

    pub fn terrain_name(&self, terrain: Terrain) -> &str {
        match terrain {
            Terrain::Land(material) => &self.materials[material.index()].name,
            Terrain::River => "river",
            Terrain::Water => "water",
            Terrain::Road => "road",
            Terrain::Bridge => "bridge",
        }
    }

    pub fn properties(&self, terrain: Terrain) -> &Properties {
        &self.terrains[terrain.index()].properties
    }

    pub fn set_property(&mut self, terrain: Terrain, name: &str, value: Property) {
        let gameplay = &mut self.terrains[terrain.index()];
        match (name, &value) {
            ("walkable", &Property::Bool(walkable)) => gameplay.walkable = walkable,
            ("buildable", &Property::Bool(buildable)) => gameplay.buildable = buildable,
            ("cost", &Property::Int(cost)) => gameplay.cost = cost.into(),
            ("cost", &Property::Float(cost)) => gameplay.cost = cost,
            _ => (),
        }
        gameplay.properties.insert(name.into(), value);
    }

    #[inline]
    pub fn walkable(&self, terrain: Terrain, slope: Slope) -> bool {
        // The slope under a bridge is the seabed's.
        (!slope.is_steep() || terrain == Terrain::Bridge) && self.terrains[terrain.index()].walkable
    }

    #[inline]
    pub fn buildable(&self, terrain: Terrain, slope: Slope) -> bool {
        slope == Slope::FLAT && self.terrains[terrain.index()].buildable
    }
}

fn names(words: &[Word]) -> Vec<&str> {
    words.iter().map(|word| word.name.as_str()).collect()
}
