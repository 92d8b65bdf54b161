//! The gadget set `hamilton`: the XOR line and the OR unit, which constrain the Hamiltonian cycles of a digraph.

mod circuit;
mod contract;
mod gadget;
#[cfg(test)]
mod tests;

pub(crate) use self::circuit::{Circuit, Line, Strand};
pub(crate) use self::gadget::Gadget;
use crate::gadgets::{Gadgets, Medium};
use crate::papers::files::files;

impl Default for Gadgets<Gadget> {
    fn default() -> Self {
        let files = files!("hamilton": "xor" "or");
        Self::new("hamilton", Medium::Graph, files, Gadget::read).expect("the built-in gadgets are well formed")
    }
}
