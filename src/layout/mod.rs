//! Planar embedding and orthogonal grid drawing.
