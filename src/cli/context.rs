//! What every command gets.

use super::output::Output;
use crate::core::{Budget, Settings};
use crate::registry::Registry;

pub(super) struct Context {
    pub registry: Registry,
    pub output: Output,
    pub budget: Budget,
    /// The flags that belong to problems and reductions.
    pub settings: Settings,
}
