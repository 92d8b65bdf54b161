//! The gadget set `tsume`.
