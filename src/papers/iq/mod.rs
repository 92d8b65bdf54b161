//! Mizuno and Tanaka: I.Q Intelligent Qube is NP-complete.

pub(crate) mod audit;
pub(crate) mod game;
pub(crate) mod parts;
pub(crate) mod sat_iq;
