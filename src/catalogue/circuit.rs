//! `circuit-sat`.

use itertools::{Itertools, chain};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::lists::{chosen, edited, listed, renumbered};
use crate::core::picture::{Graph, Ink, Picture, Vertex};
use crate::core::{
    Exhausted, Family, Generator, InputError, Instance, Neighbours, ProblemKind, Random, Shapes, Source, to_json,
};
use crate::logic::Clauses;
use crate::method::{Encoding, Method, Question, asked, count, data_kind};

const NAME: &str = "circuit-sat";
const MAX_WIRES: usize = 2_000_000;

/// The wires are the inputs and then the gates. A gate reads only earlier wires.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Circuit {
    inputs: usize,
    gates: Vec<Gate>,
    output: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Operation {
    And,
    Or,
    Not,
}

#[derive(Clone, Debug)]
struct Gate(Operation, Vec<usize>);

impl Serialize for Gate {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(chain([serde_json::json!(self.0)], self.1.iter().map(|&wire| wire.into())))
    }
}

impl<'de> Deserialize<'de> for Gate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut words = Vec::<serde_json::Value>::deserialize(deserializer)?.into_iter();
        let operation = words.next().ok_or_else(|| D::Error::custom("a gate begins with `and`, `or` or `not`"))?;
        let gate =
            Operation::deserialize(operation).and_then(|it| Ok(Self(it, words.map(usize::deserialize).try_collect()?)));
        gate.map_err(D::Error::custom)
    }
}

pub(super) fn kind() -> ProblemKind {
    let mut kind = data_kind(NAME, "Does some input make the circuit's output true?", read);
    kind.counter = Some(|instance, meter| count(asked::<Circuit>(instance), meter));
    kind.generated_by(Circuits)
}

fn read(source: &Source) -> Result<Circuit, InputError> {
    let circuit: Circuit = source.read_data()?;
    source.require_at_most("inputs", circuit.inputs.saturating_add(circuit.gates.len()), MAX_WIRES)?;
    for (wire, Gate(operation, operands)) in (circuit.inputs..).zip(&circuit.gates) {
        source.require_below("gates", operands.iter().copied(), (wire, "wires before its gate"))?;
        if *operation == Operation::Not && operands.len() != 1 {
            return Err(source.error_in("gates", format!("the `not` on wire {wire} reads {} wires", operands.len())));
        }
    }
    source.require_below("output", [circuit.output], (circuit.wires(), "wires")).map(|()| circuit)
}

impl Circuit {
    fn wires(&self) -> usize {
        self.inputs + self.gates.len()
    }

    /// Without the wire `gone`, whose readers get the earlier wire `kept`.
    fn merged(&self, gone: usize, kept: usize) -> Self {
        let moved = |wire: usize| renumbered(if wire == gone { kept } else { wire }, gone);
        let others = (self.inputs..).zip(&self.gates).filter(|&(wire, _)| wire != gone);
        let gates = others
            .map(|(_, Gate(operation, operands))| Gate(*operation, operands.iter().copied().map(moved).collect()));
        Self {
            inputs: self.inputs - usize::from(gone < self.inputs),
            gates: gates.collect(),
            output: moved(self.output),
        }
    }
}

impl Question for Circuit {
    fn problem(&self) -> &str {
        NAME
    }

    fn method(&self) -> Box<dyn Method + '_> {
        Box::new(self as &dyn Encoding)
    }

    fn data(&self) -> String {
        to_json(self)
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let width = self.gates.iter().map(|gate| gate.1.len()).max().unwrap_or(0);
        vec![("inputs", self.inputs as u64), ("gates", self.gates.len() as u64), ("width", width as u64)]
    }

    fn picture(&self) -> Picture {
        let legend = [(Ink::White, "input"), (Ink::Blue, "and"), (Ink::Orange, "or"), (Ink::Black, "not")];
        let kinds = chain(std::iter::repeat_n(0, self.inputs), self.gates.iter().map(|gate| 1 + gate.0 as usize));
        let edges =
            (self.inputs..).zip(&self.gates).flat_map(|(wire, gate)| gate.1.iter().map(move |&read| (read, wire)));
        Picture::Graph(Graph {
            caption: format!("{NAME}: the output is wire {}", self.output),
            vertices: kinds
                .enumerate()
                .map(|(wire, kind)| Vertex { label: wire.to_string(), ink: legend[kind].0 })
                .collect(),
            edges: edges.collect(),
            legend: legend.map(|(ink, meaning)| (ink, meaning.to_owned())).into(),
            ..Graph::default()
        })
    }
}

impl Encoding for Circuit {
    fn encode(&self, clauses: &mut Clauses) -> Result<usize, Exhausted> {
        let wires = clauses.variables(self.wires())?;
        for (&wire, Gate(operation, operands)) in wires[self.inputs..].iter().zip(&self.gates) {
            // Each gate is an `or`, with its result or its operands negated.
            let any = if *operation == Operation::Or { wire } else { !wire };
            let operands =
                operands.iter().map(|&read| if *operation == Operation::And { !wires[read] } else { wires[read] });
            clauses.add(operands.clone().chain([!any]))?;
            operands.into_iter().try_for_each(|operand| clauses.add([!operand, any]))?;
        }
        clauses.add([wires[self.output]]).map(|()| self.inputs)
    }

    fn check(&self, true_inputs: &[usize]) -> Result<(), String> {
        let mut values = chosen(true_inputs, self.inputs)?;
        for Gate(operation, operands) in &self.gates {
            let mut read = operands.iter().map(|&wire| values[wire]);
            values.push(match operation {
                Operation::And => read.all(|value| value),
                Operation::Or => read.any(|value| value),
                Operation::Not => !read.any(|value| value),
            });
        }
        values[self.output].then_some(()).ok_or_else(|| "the output is false".to_owned())
    }

    fn describe(&self, true_inputs: &[usize]) -> String {
        format!("true inputs: {}", listed(true_inputs))
    }
}

struct Circuits;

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
