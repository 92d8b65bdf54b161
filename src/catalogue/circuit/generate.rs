//! Random and smaller circuits.

use itertools::Itertools;

use super::model::{Circuit, Gate, Operation};
use super::walk::Smallest;
use crate::catalogue::lists::edited;
use crate::core::walk::Growth;
use crate::core::{Family, Generator, Instance, Neighbours, Random, Shapes, Walk};
use crate::method::asked;

pub(super) struct Circuits;

impl Generator for Circuits {
    fn default_size(&self) -> usize {
        4
    }

    fn max_size(&self) -> usize {
        10_000
    }

    fn stretch_size(&self) -> usize {
        16
    }

    /// Wires that nothing reads yet come first, and a last `and` takes those that are left, so that all of them matter.
    fn generate(&self, random: &mut Random, size: usize, family: Family, _: &Shapes) -> Instance {
        let (mut gates, mut unread) = (Vec::new(), (0..size).collect_vec());
        let widest = if family == Family::Large { 8 } else { 3 };
        for wire in size..size + random.within(1..=2 * size + 1) {
            let operation = [Operation::And, Operation::Or, Operation::Not][random.below(3)];
            let width = if random.one_in(5) { random.within(1..=widest) } else { 2 };
            let mut operand = |_| match random.below(2 * unread.len()) {
                index if index < unread.len() => unread.swap_remove(index),
                _ => random.below(wire),
            };
            let operands = (0..if operation == Operation::Not { 1 } else { width }).map(&mut operand);
            gates.push(Gate(
                operation,
                if family == Family::Degenerate { operands.collect() } else { operands.unique().collect() },
            ));
            unread.push(wire);
        }
        while unread.len() > 1 {
            gates.push(Gate(Operation::And, unread.drain(..widest.min(unread.len())).collect()));
            unread.push(size + gates.len() - 1);
        }
        let output = if family == Family::Degenerate { random.below(size + gates.len()) } else { unread[0] };
        Circuit { inputs: size, gates, output }.into()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        let mut circuit = asked::<Circuit>(instance).clone();
        let index = random.below(circuit.gates.len());
        match circuit.gates.get_mut(index) {
            Some(Gate(operation @ Operation::And, _)) if random.one_in(2) => *operation = Operation::Or,
            Some(Gate(operation @ Operation::Or, _)) if random.one_in(2) => *operation = Operation::And,
            Some(Gate(_, operands)) => {
                random.shuffle(operands);
                operands[0] = random.below(circuit.inputs + index);
            }
            None => {}
        }
        circuit.into()
    }

    fn walk(&self, size: usize, shapes: &Shapes) -> Option<Walk> {
        Some(Smallest { inputs: size }.walk(3 * size + 1, shapes))
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let circuit: &Circuit = asked(instance);
        let merged = (1..circuit.wires()).rev().flat_map(move |gone| {
            let operands = gone.checked_sub(circuit.inputs).map(|gate| circuit.gates[gate].1.clone());
            operands.unwrap_or_else(|| (0..gone).collect()).into_iter().map(move |kept| circuit.merged(gone, kept))
        });
        let wide = circuit.gates.iter().enumerate().filter(|(_, gate)| gate.1.len() > 1);
        let operands = wide.flat_map(|(index, gate)| (0..gate.1.len()).map(move |at| (index, at)));
        let narrower = operands.map(|(index, at)| edited(circuit, |it| _ = it.gates[index].1.remove(at)));
        Box::new(merged.chain(narrower).map_into())
    }
}
