//! The smallest lists of numbers, by their sum.

use itertools::Itertools;
use num_bigint::BigUint;

use super::sums::{Asks, Numbers};
use crate::core::Instance;
use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};

/// The numbers descend.
pub(super) struct Smallest {
    pub asks: Asks,
    pub most: usize,
    pub is_strict: bool,
}

#[derive(Clone)]
pub(super) struct List {
    numbers: Vec<usize>,
    target: Option<usize>,
}

impl Growth for Smallest {
    type Item = List;

    fn least(&self) -> List {
        List { numbers: Vec::new(), target: None }
    }

    fn larger(&self, List { numbers, .. }: &List, number: usize) -> Items<List> {
        // Of two numbers between a quarter and a half, neither is twice the other.
        let is_near = !self.is_strict || numbers.first().is_none_or(|&largest| largest < 2 * number);
        let fits = is_near && numbers.len() < self.most && numbers.last().is_none_or(|&last| last >= number);
        Box::new(fits.then(|| List { numbers: [&numbers[..], &[number]].concat(), target: None }).into_iter())
    }

    fn variants(&self, List { numbers, .. }: &List) -> Items<List> {
        let targets = match self.asks {
            Asks::Target => (0..=numbers.iter().sum::<usize>() + 1).map(Some).collect_vec(),
            Asks::Triples if !numbers.len().is_multiple_of(3) => Vec::new(),
            _ => vec![None],
        };
        let numbers = numbers.clone();
        Box::new(targets.into_iter().map(move |target| List { numbers: numbers.clone(), target }))
    }

    fn form(&self, list: &List) -> Coloured {
        let colours = list.numbers.iter().map(|number| 2 * number).chain(list.target.map(|target| 2 * target + 1));
        Coloured { colours: colours.collect(), edges: Vec::new() }
    }

    fn instance(&self, List { numbers, target }: List) -> Instance {
        Numbers {
            asks: self.asks,
            numbers: numbers.into_iter().map_into().collect(),
            target: target.map(BigUint::from),
        }
        .into()
    }

    fn scope(&self, sum: usize) -> String {
        format!("all lists of up to {} that sum to at most {sum}", counted(self.most.min(sum), "number", "numbers"))
    }
}
