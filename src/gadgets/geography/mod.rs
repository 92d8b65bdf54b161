//! The gadget set `geography`.
