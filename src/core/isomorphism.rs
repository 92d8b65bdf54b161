//! Whether two digraphs with coloured vertices are the same, by colour refinement and backtracking.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hash::digest;
use super::likeness::{of_graph, refined};
use super::{Budget, Exhausted, Meter};

/// Parallel edges count.
#[derive(Debug)]
pub(crate) struct Coloured {
    pub colours: Vec<usize>,
    pub edges: Vec<(usize, usize)>,
}

/// One graph of each isomorphism class that has been met.
#[derive(Default)]
pub(crate) struct Classes(FxHashMap<u64, Vec<Coloured>>);

impl Classes {
    /// Whether its class is new.
    pub(crate) fn insert(&mut self, graph: Coloured) -> bool {
        let alike = self.0.entry(of_graph(graph.colours.iter(), &graph.edges)).or_default();
        let is_same = |old| matches!(find(old, &graph, &mut Budget::default().start(u64::MAX)), Ok(Some(_)));
        let is_new = !alike.iter().any(is_same);
        alike.extend(is_new.then_some(graph));
        is_new
    }
}

/// A colour for each vertex of both graphs.
type Colouring = [Vec<u64>; 2];

/// The image in `to` of each vertex of `from`. Hashes only guide the search: the result is checked edge by edge.
pub(crate) fn find(from: &Coloured, to: &Coloured, meter: &mut Meter) -> Result<Option<Vec<usize>>, Exhausted> {
    let initial = [from, to].map(|graph| graph.colours.iter().map(|&colour| colour as u64).collect());
    let mut pending: Vec<(Colouring, usize, Vec<usize>)> = Vec::new();
    let mut next = Some(initial);
    while let Some(colouring) = next {
        if let Some(colouring) = refine([from, to], colouring, meter)? {
            let order =
                colouring.each_ref().map(|colours| (0..colours.len()).sorted_by_key(|&at| colours[at]).collect_vec());
            let mut image = vec![0; order[0].len()];
            order[0].iter().zip(&order[1]).for_each(|(&vertex, &other)| image[vertex] = other);
            if is_isomorphism(from, to, &image) {
                return Ok(Some(image));
            }
            if let Some(pair) = order[0].windows(2).find(|pair| colouring[0][pair[0]] == colouring[0][pair[1]]) {
                let candidates = colouring[1].iter().positions(|&colour| colour == colouring[0][pair[0]]).collect();
                pending.push((colouring, pair[0], candidates));
            }
        }
        while pending.pop_if(|(_, _, candidates)| candidates.is_empty()).is_some() {}
        next = pending.last_mut().and_then(|(colouring, vertex, candidates)| {
            let mut singled_out = colouring.clone();
            let colour = digest(colouring[0][*vertex]);
            (singled_out[0][*vertex], singled_out[1][candidates.pop()?]) = (colour, colour);
            Some(singled_out)
        });
    }
    Ok(None)
}

/// Splits the colours by those of the neighbours until none splits. `None` if the two graphs then differ.
fn refine(graphs: [&Coloured; 2], mut colouring: Colouring, meter: &mut Meter) -> Result<Option<Colouring>, Exhausted> {
    let mut classes = 0;
    loop {
        meter.charge(graphs[0].edges.len() as u64 / 8 + 1)?;
        for (graph, colours) in graphs.iter().zip(&mut colouring) {
            *colours = refined(std::mem::take(colours), &graph.edges);
        }
        let [first, second] = colouring.each_ref().map(|colours| colours.iter().sorted_unstable().collect_vec());
        if first != second {
            return Ok(None);
        }
        let count = first.iter().dedup().count();
        if count <= std::mem::replace(&mut classes, count) {
            return Ok(Some(colouring));
        }
    }
}

fn is_isomorphism(from: &Coloured, to: &Coloured, image: &[usize]) -> bool {
    let edges = from.edges.iter().map(|&(tail, head)| (image[tail], image[head]));
    from.colours.iter().zip(image).all(|(&colour, &other)| to.colours[other] == colour)
        && edges.sorted_unstable().eq(to.edges.iter().copied().sorted_unstable())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::{for_all, unlimited};

    /// Unions of permutations are regular, so colours alone seldom tell two of them apart.
    fn regular(random: &mut Random, count: usize, degree: usize) -> Coloured {
        let mut heads = (0..count).collect_vec();
        let edges = (0..degree).flat_map(|_| {
            random.shuffle(&mut heads);
            heads.clone().into_iter().enumerate()
        });
        let edges = edges.collect();
        Coloured { colours: (0..count).map(|_| usize::from(random.one_in(8))).collect(), edges }
    }

    #[test]
    fn it_agrees_with_trying_every_bijection() {
        let pair = |random: &mut Random| {
            let (count, degree) = (random.within(1..=6), random.within(1..=2));
            [(); 2].map(|()| regular(random, count, degree))
        };
        let mut same = 0;
        for_all(600, pair, |[from, to], _| {
            let count = from.colours.len();
            let expected = (0..count).permutations(count).any(|image| is_isomorphism(&from, &to, &image));
            assert_eq!(find(&from, &to, &mut unlimited()).unwrap().is_some(), expected);
            same += usize::from(expected);
        });
        assert!((100..500).contains(&same), "{same}");
    }
}
