//! QBF to planar bipartite Geography of degree 3, after Lichtenstein and Sipser.
//!
//! The token runs down a chain of diamonds, one a variable, and the side that it visits is the true literal. The second
//! player then picks a clause and the first a literal, whose line runs back to that literal's side. The start has no
//! edge in, so lines can pass round it and never cross the diamonds. They cross each other in crossovers, which is
//! sound because a play enters only one line.

mod builder;
pub(crate) mod faults;
mod gadgets;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use builder::{Builder, End};
use itertools::Itertools;

use self::gadgets::Gadget;
use crate::core::{Error, Player, Reduced, Reduction, Refusal, Setting, Settings, Unproven};
use crate::gadgets::{Gadgets, TILES};
use crate::problems::geography::Geography;
use crate::sat::{Literal, Qbf, Quantifier};

/// Takes two neighbouring lines across each other, and returns their new ends in the same order.
type Crossing = fn(&mut Builder, [End; 2]) -> Result<[End; 2], Refusal>;

/// A literal's place round the chain of diamonds: the positive ones from the bottom up, then the negative ones down.
type Rank = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct QbfGeography {
    pub gadgets: Gadgets<Gadget>,
}

impl QbfGeography {
    fn build(&self, formula: &Qbf, cross: Crossing) -> Result<Reduced<Geography>, Refusal> {
        let clauses = formula.matrix().clauses();
        let mut occurs = vec![false; formula.matrix().variable_count()];
        clauses.iter().flatten().for_each(|literal| occurs[literal.variable().index()] = true);
        let prefix = formula.prefix().iter().filter(|(_, variable)| occurs[variable.index()]).collect_vec();

        let mut builder = Builder::new(&self.gadgets);
        // The first player must have the first choice, if only of a variable that no clause has.
        let mut bottom = match prefix.first() {
            Some((Quantifier::Exists, _)) => None,
            _ => Some(builder.place("exists", Player::First)?[2]),
        };
        let mut levels = vec![0; occurs.len()];
        let mut sides = Vec::new();
        for &&(quantifier, variable) in &prefix {
            let [top, positive, lower, negative] = match quantifier {
                Quantifier::Exists => builder.place("exists", Player::First)?,
                Quantifier::ForAll => builder.place("forall", Player::Second)?,
            };
            bottom.replace(lower).into_iter().for_each(|above| builder.link(above, top));
            levels[variable.index()] = sides.len();
            sides.push((positive, negative));
        }
        let targets = sides.iter().rev().map(|side| side.0).chain(sides.iter().map(|side| side.1)).collect_vec();
        let rank = |literal: &Literal| match levels[literal.variable().index()] {
            level if literal.is_positive() => sides.len() - 1 - level,
            level => sides.len() + level,
        };

        let clauses = in_crossing_order(clauses.iter().map(|clause| clause.iter().map(rank).collect()).collect());
        let bottom = bottom.expect("there is at least one diamond");
        let mut lines = Vec::new();
        for (clause, entrance) in clauses.iter().zip(builder.choice(bottom, Player::Second, clauses.len())) {
            // The entrance may be the second player's choice, whose other way must not count as a way on.
            let entrance = if clause.is_empty() { builder.continue_to(entrance, Player::First) } else { entrance };
            for (&rank, end) in clause.iter().zip(builder.choice(entrance, Player::First, clause.len())) {
                sort_in(&mut builder, &mut lines, (rank, end), cross)?;
            }
        }
        lines.into_iter().for_each(|(rank, end)| builder.link(end, targets[rank]));
        builder.finish()
    }
}

/// Orders literals and clauses so that few lines cross.
fn in_crossing_order(mut clauses: Vec<Vec<Rank>>) -> Vec<Vec<Rank>> {
    for clause in &mut clauses {
        clause.sort_unstable();
        clause.dedup();
    }
    clauses.sort_by_cached_key(|clause| 16 * clause.iter().sum::<Rank>() / clause.len().max(1));
    clauses
}

/// Takes a new line across the `lines` of higher rank, which are sorted, and merges it with one of its own.
fn sort_in(
    builder: &mut Builder,
    lines: &mut Vec<(Rank, End)>,
    (rank, mut end): (Rank, End),
    cross: Crossing,
) -> Result<(), Refusal> {
    for (other_rank, other) in lines.iter_mut().rev() {
        match rank.cmp(other_rank) {
            Ordering::Less => [*other, end] = cross(builder, [*other, end])?,
            Ordering::Equal => {
                *other = builder.continue_to(*other, other.mover.other());
                builder.link(end, *other);
                return Ok(());
            }
            Ordering::Greater => break,
        }
    }
    lines.insert(lines.partition_point(|&(other, _)| other < rank), (rank, end));
    Ok(())
}

fn cross(builder: &mut Builder, [left, right]: [End; 2]) -> Result<[End; 2], Refusal> {
    let [left_in, right_in, left_out, right_out] = builder.place("crossover", left.mover.other())?;
    builder.link(left, left_in);
    builder.link(right, right_in);
    Ok([left_out, right_out])
}

impl Reduction for QbfGeography {
    type Source = Qbf;
    type Target = Geography;

    const SETTINGS: &'static [Setting] = &[TILES];

    fn name(&self) -> String {
        "qbf-geography".into()
    }

    fn summary(&self) -> String {
        "QBF to planar bipartite geography of degree 3, by diamonds and crossovers".into()
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { gadgets: self.gadgets.configure(settings)? })
    }

    fn reduce(&self, formula: &Qbf) -> Result<Reduced<Geography>, Refusal> {
        self.build(formula, cross)
    }

    /// Each literal crosses fewer than 2n lines. Every gadget, choice and merge has at most four vertices in its links.
    fn size_bound(&self, formula: &Qbf) -> u64 {
        let matrix = formula.matrix();
        let part = 4 + self.gadgets.iter().map(|gadget| gadget.graph.names.len() as u64).max().unwrap_or(0);
        let [variables, clauses, literals] =
            [matrix.variable_count(), matrix.clauses().len(), matrix.literal_count()].map(|count| count as u64);
        part * (2 + variables + clauses + literals * (2 * variables + 1))
    }

    fn parts(&self) -> Vec<String> {
        self.gadgets.names()
    }

    fn inspect(&self, _formula: &Qbf, game: &Geography) -> Result<(), Unproven> {
        game.restricted_form().map(drop).map_err(Unproven::rejected)
    }
}
