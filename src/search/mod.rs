//! Search that knows no particular game.

pub(crate) mod and_or;
pub(crate) mod game;
pub(crate) mod retrograde;
