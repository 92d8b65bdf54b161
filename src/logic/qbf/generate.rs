//! Random and smaller quantified formulas. `size` is the number of variables.

use itertools::Itertools;

use super::{Qbf, Quantifier};
use crate::core::{Generate, Random, Shape, Shrink};
use crate::logic::Variable;
use crate::logic::sat::generate::{all_matrices, proper_clause};
use crate::logic::sat::shapes::{self, HasMatrix};
use crate::logic::sat::{Cnf, shrink};

const QUANTIFIERS: [Quantifier; 2] = [Quantifier::Exists, Quantifier::ForAll];

impl Generate for Qbf {
    const DEFAULT_SIZE: usize = 4;
    const SHAPES: &'static [Shape<Self>] = &{
        let [three_distinct, monotone, occurrences, planar] = shapes::of_matrix();
        [three_distinct, monotone, occurrences, planar, ALTERNATING]
    };

    fn generate(random: &mut Random, size: usize) -> Self {
        let prefix = random_prefix(random, size);
        let mut universal = vec![false; size];
        prefix
            .iter()
            .for_each(|&(quantifier, variable)| universal[variable.index()] = quantifier == Quantifier::ForAll);
        let count = random.within(size.div_ceil(2)..=size + size / 2);
        let clauses = (0..count).map(|_| {
            let width = [1, 2, 2, 2, 3, 3, 3, 3][random.below(8)].max(size / 4).min(3).min(size);
            // A clause of universal variables alone settles the answer at once, so draw again a few times.
            let draws = std::iter::repeat_with(|| proper_clause(random, size, width)).take(3);
            draws.find_or_last(|clause| clause.iter().any(|literal| !universal[literal.variable().index()]))
        });
        Self::new(prefix, Cnf::new(size, clauses.flatten().collect()))
    }

    fn degenerate(random: &mut Random, size: usize) -> Self {
        // Boards grow with the square of the literal count, so the odd shapes stay as small as the plain ones.
        let odd = Cnf::degenerate(random, size);
        let clauses = odd.clauses().iter().take(size + 1).map(|clause| clause.iter().copied().take(size + 1).collect());
        Self::new(random_prefix(random, odd.variable_count()), Cnf::new(odd.variable_count(), clauses.collect()))
    }

    fn enumerate(size: usize) -> Option<Box<dyn Iterator<Item = Self> + Send>> {
        Some(Box::new((0..=size).flat_map(move |count| {
            all_matrices(count, size).flat_map(move |matrix| {
                let prefixes = (0..count).map(|index| QUANTIFIERS.map(|it| (it, Variable::from_index(index))));
                prefixes.multi_cartesian_product().map(move |prefix| Self::new(prefix, matrix.clone()))
            })
        })))
    }
}

fn random_prefix(random: &mut Random, count: usize) -> Vec<(Quantifier, Variable)> {
    let mut variables: Vec<_> = (0..count).map(Variable::from_index).collect();
    if random.one_in(4) {
        random.shuffle(&mut variables);
    }
    variables.into_iter().map(|variable| (QUANTIFIERS[usize::from(random.below(5) < 2)], variable)).collect()
}

const ALTERNATING: Shape<Qbf> = Shape {
    name: "alternating",
    summary: "the prefix is exists x1, forall x2, exists x3 and so on",
    default_bound: None,
    holds: |qbf, _| qbf.prefix.iter().copied().eq(alternating_prefix(qbf)),
    impose: |qbf, _, _| Qbf::new(alternating_prefix(&qbf), qbf.matrix),
};

fn alternating_prefix(qbf: &Qbf) -> impl Iterator<Item = (Quantifier, Variable)> + use<> {
    (0..qbf.prefix.len()).map(|index| (QUANTIFIERS[index % 2], Variable::from_index(index)))
}

impl HasMatrix for Qbf {
    fn matrix(&self) -> &Cnf {
        &self.matrix
    }

    fn with_matrix(self, matrix: Cnf) -> Self {
        Self::new(self.prefix, matrix)
    }
}

impl Shrink for Qbf {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let smaller = shrink::smaller(&self.matrix).map(|(matrix, gone)| {
            let kept = self.prefix.iter().filter(|&&(_, variable)| Some(variable) != gone);
            let rename = |variable| gone.map_or(variable, |gone| shrink::renumbered(variable, gone));
            Self::new(kept.map(|&(quantifier, variable)| (quantifier, rename(variable))), matrix)
        });
        let fewer_universals =
            self.prefix.iter().positions(|&(quantifier, _)| quantifier == Quantifier::ForAll).map(|at| {
                let mut simpler = self.clone();
                simpler.prefix[at].0 = Quantifier::Exists;
                simpler
            });
        Box::new(smaller.chain(fewer_universals))
    }

    fn likeness(&self) -> u64 {
        let starts_universal = self.prefix.first().is_some_and(|&(quantifier, _)| quantifier == Quantifier::ForAll);
        shrink::likeness(
            &self.matrix,
            &self.depths().iter().map(|depth| depth + usize::from(starts_universal)).collect_vec(),
        )
    }
}
