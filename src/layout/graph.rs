//! What there is to draw: edges with their two ends, and tiles with ports.

use crate::core::Side;

/// A directed edge, as the indices of its tail and head. Parallel edges and loops are allowed.
pub(crate) type Edge = (usize, usize);

/// One end of an edge, pointing away from its vertex: `2e` at the tail of edge `e`, and `2e + 1` at its head.
pub(super) type Dart = usize;

pub(super) fn twin(dart: Dart) -> Dart {
    dart ^ 1
}

pub(super) fn is_forward(dart: Dart) -> bool {
    dart.is_multiple_of(2)
}

/// The sides by which edges enter and leave a tile. Which of two entries, or of two exits, an edge gets is left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ports {
    pub entries: &'static [Side],
    pub exits: &'static [Side],
}

/// A tile that cannot be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Upright {
    pub ports: Ports,
    /// No two tiles of one class share a column. They must have the same ports, and not both north and south.
    pub column_class: Option<usize>,
}
