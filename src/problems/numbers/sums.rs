//! The questions about numbers, and their clauses.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::bins::Bins;
use crate::core::picture::Picture;
use crate::core::{Exhausted, InputError, Source};
use crate::problems::lists::{chosen, listed};
use crate::problems::question::{Encoding, Method, Question};
use crate::problems::sets::exactly_once;
use crate::sat::Clauses;

const MAX_NUMBERS: usize = 100_000;
const MAX_DIGITS: usize = 10_000;
const LONGEST_BAR: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asks {
    Halves,
    Target,
    Triples,
}

impl Asks {
    pub(super) fn name(self) -> &'static str {
        ["partition", "subset-sum", "three-partition"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Numbers {
    pub asks: Asks,
    pub numbers: Vec<BigUint>,
    /// Only `subset-sum` has one.
    pub target: Option<BigUint>,
}

impl Numbers {
    pub(super) fn read(asks: Asks, source: &Source) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Data<'a> {
            #[serde(borrow)]
            numbers: Vec<&'a RawValue>,
            target: Option<&'a RawValue>,
        }
        let number = |raw: &RawValue, least: u8, what| {
            let token = source.token(raw.get());
            if raw.get().len() > MAX_DIGITS {
                return Err(token.error(format!("the number is past the limit of {MAX_DIGITS} digits")));
            }
            raw.get().parse().ok().filter(|it: &BigUint| *it >= least.into()).ok_or_else(|| token.expected(what))
        };
        let Data { numbers, target } = source.read_data()?;
        source.require_at_most("numbers", numbers.len(), MAX_NUMBERS)?;
        if target.is_some() != (asks == Asks::Target) {
            let fault = if target.is_some() { "only subset-sum has one" } else { "the key is missing" };
            return Err(source.error_in("target", fault));
        } else if asks == Asks::Triples && !numbers.len().is_multiple_of(3) {
            return Err(source.error_in("numbers", format!("there are {}, which is no multiple of 3", numbers.len())));
        }
        let numbers =
            numbers.into_iter().map(|raw| number(raw, 1, "a positive whole number in `numbers`")).try_collect()?;
        Ok(Self { asks, numbers, target: target.map(|raw| number(raw, 0, "a whole number as `target`")).transpose()? })
    }

    pub(super) fn total(&self) -> BigUint {
        self.numbers.iter().sum()
    }

    /// What the subset, each half or each triple must sum to, unless that is no whole number.
    pub(super) fn share(&self) -> Option<BigUint> {
        let total = self.total();
        let parts = if self.asks == Asks::Triples { (self.numbers.len() / 3).max(1) } else { 2 };
        self.target.clone().or_else(|| (&total % parts == BigUint::ZERO).then(|| total / parts))
    }

    pub(super) fn bins(&self) -> Option<Bins> {
        Bins::new(&self.numbers, &self.share()?, self.asks == Asks::Triples)
    }

    fn triples(&self, share: &BigUint) -> impl Iterator<Item = Option<Vec<usize>>> {
        let triples = (0..self.numbers.len()).combinations(3);
        triples.map(move |triple| (self.sum_of(&triple) == *share).then_some(triple))
    }

    fn sum_of(&self, indices: &[usize]) -> BigUint {
        indices.iter().map(|&index| &self.numbers[index]).sum()
    }

    /// A decision diagram, from the largest number down. Each node says that so much is still wanted. Where the numbers
    /// have structure, as the images of reductions do, few amounts fit between 0 and what is left.
    fn encode_sum(&self, clauses: &mut Clauses, wanted: BigUint) -> Result<usize, Exhausted> {
        let taken = clauses.variables(self.numbers.len())?;
        let (root, mut left) = (clauses.variable(), self.total());
        clauses.add((wanted <= left).then_some(root))?;
        let mut level = IndexMap::from([(wanted, root)]);
        for (number, &is_taken) in self.numbers.iter().zip(&taken).sorted_by_key(|&(number, _)| Reverse(number)) {
            left -= number;
            let mut next = IndexMap::new();
            for (wanted, node) in level {
                let rests = [(wanted >= *number).then(|| &wanted - number), Some(wanted)];
                let [with, without] = rests.map(|rest| {
                    rest.filter(|rest| *rest <= left)
                        .map(|rest| *next.entry(rest).or_insert_with(|| clauses.variable()))
                });
                clauses.add([!node, !is_taken].into_iter().chain(with))?;
                clauses.add([!node, is_taken].into_iter().chain(without))?;
                clauses.add([!node].into_iter().chain(with).chain(without))?;
                clauses.meter.charge(8)?;
            }
            level = next;
        }
        Ok(taken.len())
    }
}

impl Question for Numbers {
    fn problem(&self) -> &str {
        self.asks.name()
    }

    fn method(&self) -> Box<dyn Method + '_> {
        Box::new(self as &dyn Encoding)
    }

    fn quick_answer(&self) -> Option<bool> {
        self.bins()?.fill()
    }

    fn data(&self) -> String {
        let target = self.target.iter().map(|target| format!(",\"target\":{target}")).join("");
        format!("{{\"numbers\":[{}]{target}}}", self.numbers.iter().format(","))
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let count = self.numbers.len() as u64;
        let bits = ("bits", self.numbers.iter().map(BigUint::bits).max().unwrap_or(0));
        vec![if self.asks == Asks::Triples { ("triples", count / 3) } else { ("numbers", count) }, bits]
    }

    fn picture(&self) -> Picture {
        let largest = self.numbers.iter().max().cloned().unwrap_or_default();
        let (scale, digits) = (largest.clone().max(LONGEST_BAR.into()), largest.to_string().len());
        let bar = |number: &BigUint| "#".repeat(usize::try_from(number * LONGEST_BAR / &scale).unwrap_or(0).max(1));
        let bars = self.numbers.iter().map(|number| format!("{number:>digits$} {}\n", bar(number))).join("");
        let aim =
            self.share().map_or("which does not divide evenly".to_owned(), |share| format!("and {share} is wanted"));
        Picture::Text(format!("{}: the sum is {}, {aim}\n{bars}", self.problem(), self.total()))
    }
}

/// A witness lists the places of the numbers in the subset, or in each triple in turn.
impl Encoding for Numbers {
    fn encode(&self, clauses: &mut Clauses) -> Result<usize, Exhausted> {
        let Some(share) = self.share() else { return clauses.add([]).map(|()| 0) };
        if self.asks != Asks::Triples {
            return self.encode_sum(clauses, share);
        }
        let mut triples = Vec::new();
        for triple in self.triples(&share) {
            triples.extend(clauses.meter.tick().map(|()| triple)?);
        }
        exactly_once(clauses, self.numbers.len(), &triples)
    }

    fn decode(&self, values: &[bool]) -> Vec<usize> {
        match self.share().filter(|_| self.asks == Asks::Triples) {
            Some(share) => self.triples(&share).flatten().zip(values).filter(|it| *it.1).flat_map(|it| it.0).collect(),
            None => values.iter().positions(|&is_taken| is_taken).collect(),
        }
    }

    fn check(&self, places: &[usize]) -> Result<(), String> {
        chosen(places, self.numbers.len())?;
        let sum = self.sum_of(places);
        let is_right = match self.asks {
            Asks::Halves => sum * 2_u8 == self.total(),
            Asks::Target => Some(sum) == self.target,
            Asks::Triples => {
                places.len() == self.numbers.len() && places.chunks(3).map(|it| self.sum_of(it)).all_equal()
            }
        };
        if is_right { Ok(()) } else { Err("the sums are wrong".to_owned()) }
    }

    fn describe(&self, places: &[usize]) -> String {
        let groups = places.chunks(if self.asks == Asks::Triples { 3 } else { usize::MAX });
        format!("the numbers {}", listed(groups.map(|group| group.iter().map(|&place| &self.numbers[place]).join("+"))))
    }
}
