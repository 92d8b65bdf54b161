//! The smallest instances, in order.

use super::make::Maker;
use crate::core::{Walk, Walked};

impl Maker<'_> {
    /// The instances inside the shapes, smallest first, up to `size`. Renamed copies are left out.
    pub(super) fn walk(&self, size: usize) -> Walk {
        self.generator.walk(size, self.shapes).unwrap_or_else(|| Box::new(std::iter::empty()))
    }

    /// What `--exhaustive` compares.
    pub(super) fn every(&self, size: usize) -> Walk {
        self.generator.enumerate(size).map_or_else(|| self.walk(size), |all| Box::new(all.map(Walked::Instance)))
    }
}
