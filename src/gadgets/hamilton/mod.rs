//! The gadget set `hamilton`.
