//! Ground that is measured in degrees.

/// How wide a degree of longitude is at this latitude, against one of latitude.
pub(super) fn degree_width(latitude: f64) -> f64 {
    libm::cos(latitude.clamp(-89.5, 89.5).to_radians())
}

/// Whether a grid that does not name its unit is in degrees: it lies on the globe, and its cells
/// would be absurdly small in metres.
pub(super) fn seems_in_degrees([longitude, latitude]: [f64; 2], cell: f64) -> bool {
    const LARGEST_CELL: f64 = 0.1;
    longitude.abs() <= 360.0 && latitude.abs() <= 90.0 && cell < LARGEST_CELL
}
