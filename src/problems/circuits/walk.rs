//! The smallest circuits, by their inputs and operands.

use itertools::{Itertools, chain, iproduct};

use super::model::{Circuit, Gate, Operation};
use crate::core::Instance;
use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};

/// The inputs come before the gates.
pub(super) struct Smallest {
    pub inputs: usize,
}

impl Growth for Smallest {
    /// Only a variant has an output among its wires.
    type Item = Circuit;

    fn least(&self) -> Circuit {
        Circuit { inputs: 0, gates: Vec::new(), output: usize::MAX }
    }

    fn larger(&self, circuit: &Circuit, width: usize) -> Items<Circuit> {
        let circuit = circuit.clone();
        let may_widen = width == 1 && circuit.gates.is_empty() && circuit.inputs < self.inputs;
        let wider = may_widen.then(|| Circuit { inputs: circuit.inputs + 1, ..circuit.clone() });
        let operations = chain([Operation::And, Operation::Or], (width == 1).then_some(Operation::Not));
        let gates = iproduct!((0..circuit.wires()).combinations_with_replacement(width), operations);
        let longer = gates.map(move |(operands, operation)| Circuit {
            gates: [&circuit.gates[..], &[Gate(operation, operands)]].concat(),
            ..circuit
        });
        Box::new(chain(wider, longer))
    }

    fn variants(&self, circuit: &Circuit) -> Items<Circuit> {
        let circuit = circuit.clone();
        Box::new((0..circuit.wires()).rev().map(move |output| Circuit { output, ..circuit.clone() }))
    }

    fn form(&self, circuit: &Circuit) -> Coloured {
        let colours = circuit.kinds().enumerate().map(|(wire, kind)| 2 * kind + usize::from(wire == circuit.output));
        Coloured { colours: colours.collect(), edges: circuit.edges() }
    }

    fn instance(&self, circuit: Circuit) -> Instance {
        circuit.into()
    }

    fn scope(&self, weight: usize) -> String {
        format!(
            "all circuits of up to {} and no empty gate, with up to {weight} inputs and operands together",
            counted(self.inputs.min(weight), "input", "inputs")
        )
    }
}
