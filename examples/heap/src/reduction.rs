//! A vertex for each number of stones, and a copy of the gadget for each move.

use std::collections::BTreeMap;

use reductio::gadgets::{Gadgets, TILES};
use reductio::{Error, Geography, Position, Reduced, Reduction, Refusal, Setting, Settings};

use crate::gadget::Path;
use crate::game::Heap;

#[derive(Clone)]
pub struct HeapGeography(pub Gadgets<Path>);

impl Reduction for HeapGeography {
    type Source = Position<Heap>;
    type Target = Geography;

    const SETTINGS: &'static [Setting] = &[TILES];

    fn name(&self) -> String {
        "heap-geography".to_owned()
    }

    fn reduce(&self, Position(heap): &Position<Heap>) -> Result<Reduced<Geography>, Refusal> {
        let amounts = heap.amounts.iter().filter(|&&amount| amount > 0);
        let moves: Vec<_> =
            amounts.flat_map(|&amount| (amount..=heap.stones).map(move |from| (from, from - amount))).collect();
        let (mut vertices, mut edges) = (heap.stones as usize + 1, Vec::new());
        for &(from, to) in &moves {
            let mut numbers = BTreeMap::from([("in", from as usize), ("out", to as usize)]);
            for edge in &self.0.get("move").0 {
                let [tail, head] = [&edge.tail, &edge.head].map(|name| {
                    *numbers.entry(name).or_insert_with(|| {
                        vertices += 1;
                        vertices - 1
                    })
                });
                edges.push((tail, head));
            }
        }
        Ok(Reduced::new(
            Geography::new(vertices, heap.stones as usize, edges)?,
            [("move".into(), moves.len() as u64)].into(),
        ))
    }

    fn size_bound(&self, Position(heap): &Position<Heap>) -> u64 {
        (heap.stones + 1) * (1 + 2 * (heap.amounts.len() * self.0.get("move").0.len()) as u64)
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        self.0.configure(settings).map(Self)
    }

    fn parts(&self) -> Vec<String> {
        self.0.names()
    }
}
