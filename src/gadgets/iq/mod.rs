//! The gadget set `iq`.
