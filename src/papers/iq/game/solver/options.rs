//! A board without advantage cubes, as a graph of places and a price list for each cube.
//!
//! In the cubes' frame a capture costs the distance to the nearest cell within reach on the cube's left. There
//! is one mark, so the costs add up, and all that matters of the order is what is within reach when.

use crate::core::{Exhausted, Meter};
use crate::papers::iq::game::{Floor, Iq, Site};

/// A free region, or the cell of a cube to be captured. Cubes come first, in the order of [`Options::cubes`].
pub(super) type Place = usize;

/// One way to capture a cube: from `source`, in `turns`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    pub turns: u64,
    pub source: Place,
}

pub(super) struct Options {
    pub cubes: Vec<Site>,
    /// Each cube's prices, cheapest first.
    pub prices: Vec<Vec<Price>>,
    pub neighbours: Vec<Vec<Place>>,
    pub start: Place,
}

impl Options {
    pub(super) fn new(board: &Iq, floor: &Floor, meter: &mut Meter) -> Result<Self, Exhausted> {
        let cubes: Vec<Site> = board.targets().collect();
        meter.reserve(floor.area() as u64 * 8)?;
        let (places, count) = label_places(floor, &cubes);
        let place_of = |cell| Some(places[floor.index(cell)?]? as Place);
        let mut neighbours = vec![Vec::new(); count];
        for (cube, &cell) in cubes.iter().enumerate() {
            meter.tick()?;
            for other in cell.neighbours().into_iter().filter_map(place_of) {
                neighbours[cube].push(other);
                if other >= cubes.len() {
                    neighbours[other].push(cube);
                }
            }
        }
        let start = place_of(board.character()).expect("the character stands on a free cell");
        let gates = Gates::new(&neighbours, start);
        let mut prices = Vec::with_capacity(cubes.len());
        for (cube, &cell) in cubes.iter().enumerate() {
            let mut list: Vec<Price> = Vec::new();
            for turns in (1..).take_while(|&turns| floor.index(cell.shifted(-turns, 0)).is_some()) {
                let Some(source) = place_of(cell.shifted(-turns, 0)) else { continue };
                meter.charge(1 + list.len() as u64 / 16)?;
                // A source that lies behind the cube itself comes too late. One behind a nearer source is never the nearest.
                let mut passed = list.iter().map(|price| price.source).chain([cube]);
                if gates.is_connected(source) && !passed.any(|gate| gates.guards(gate, source)) {
                    list.push(Price { turns: turns as u64, source });
                }
                if source == start {
                    break;
                }
            }
            prices.push(list);
        }
        Ok(Self { cubes, prices, neighbours, start })
    }
}

/// Each cell's place, by [`Floor::index`], and the number of places.
fn label_places(floor: &Floor, cubes: &[Site]) -> (Vec<Option<u32>>, usize) {
    let mut places = vec![None; floor.area()];
    for (index, place) in cubes.iter().filter_map(|&cube| floor.index(cube)).zip(0..) {
        places[index] = Some(place);
    }
    let mut count = cubes.len();
    let mut frontier = Vec::new();
    for first in floor.cells() {
        frontier.push(first);
        let mut is_new = false;
        while let Some(cell) = frontier.pop() {
            if let Some(index) = floor.index(cell).filter(|&index| places[index].is_none() && floor.is_free(cell)) {
                places[index] = Some(count as u32);
                is_new = true;
                frontier.extend(cell.neighbours());
            }
        }
        count += usize::from(is_new);
    }
    (places, count)
}

/// Which places every path from the start to another place must pass: the dominator tree, as nested ranges.
/// In an undirected graph those are cut vertices, which one depth-first search finds.
struct Gates(Vec<Option<std::ops::Range<usize>>>);

impl Gates {
    fn new(neighbours: &[Vec<Place>], start: Place) -> Self {
        let count = neighbours.len();
        let (mut number, mut low, mut parent) = (vec![usize::MAX; count], vec![0; count], vec![start; count]);
        let mut order = vec![start];
        number[start] = 0;
        let mut stack = vec![(start, neighbours[start].iter())];
        while let Some((place, rest)) = stack.last_mut() {
            let place = *place;
            match rest.next() {
                Some(&next) if number[next] == usize::MAX => {
                    (number[next], low[next], parent[next]) = (order.len(), order.len(), place);
                    order.push(next);
                    stack.push((next, neighbours[next].iter()));
                }
                Some(&next) => low[place] = low[place].min(number[next]),
                None => {
                    low[parent[place]] = low[parent[place]].min(low[place]);
                    stack.pop();
                }
            }
        }
        let mut gate = vec![start; count];
        for &place in &order[1..] {
            gate[place] = if low[place] >= number[parent[place]] { parent[place] } else { gate[parent[place]] };
        }
        let mut size = vec![1; count];
        for &place in order[1..].iter().rev() {
            size[gate[place]] += size[place];
        }
        let (mut ranges, mut next_free) = (vec![None; count], vec![1; count]);
        ranges[start] = Some(0..size[start]);
        for &place in &order[1..] {
            let first = next_free[gate[place]];
            next_free[gate[place]] += size[place];
            next_free[place] = first + 1;
            ranges[place] = Some(first..first + size[place]);
        }
        Self(ranges)
    }

    fn is_connected(&self, place: Place) -> bool {
        self.0[place].is_some()
    }

    /// Every place guards itself.
    fn guards(&self, gate: Place, place: Place) -> bool {
        matches!((&self.0[gate], &self.0[place]), (Some(outer), Some(inner)) if outer.contains(&inner.start))
    }
}
