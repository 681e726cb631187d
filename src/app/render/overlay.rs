//! What the viewer can show over the ground.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Grid,
    Height,
    Slope,
    Buildable,
    Walkable,
}
