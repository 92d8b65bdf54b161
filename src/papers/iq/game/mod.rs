//! I.Q Intelligent Qube: can all cubes be captured within a number of turns?
//!
//! Two frames are in use. On the *stage* the cubes roll left and marks stay put; plans and the simulator use it.
//! In the *cubes' frame* the cubes stand still and marks drift right; the solvers use that. They meet at turn 0.

mod certificate;
mod generate;
mod lower_bound;
mod picture;
mod plan;
mod problem;
mod puzzle;
mod reach;
mod refutation;
mod simulator;
mod solver;

pub(crate) use certificate::Certificate;
pub(crate) use picture::glyph;
pub(crate) use plan::Plan;
pub use puzzle::Iq;
pub(crate) use puzzle::{Cell, Cube, Site};
pub(crate) use simulator::replay;
pub(crate) use solver::{Floor, plan_captures};
