//! The gadget set `ostle`.
