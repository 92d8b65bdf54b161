//! The answer for a small and easy formula, in less time than varisat takes to start. Choosing one case asks for dozens.

use super::{Cnf, Literal, Quantifier, Variable};

const STEPS: u32 = 600;

/// A clause is the masks of its false and its true variables, and so is an assignment.
type Masks = [u64; 2];

pub(super) fn satisfiability(cnf: &Cnf) -> Option<bool> {
    truth(&[], cnf)
}

/// The variables that `prefix` leaves out are existential and innermost.
pub(crate) fn truth(prefix: &[(Quantifier, Variable)], cnf: &Cnf) -> Option<bool> {
    let masks = |clause: &Vec<Literal>| {
        [false, true].map(|sign| {
            clause.iter().filter(|it| it.is_positive() == sign).fold(0, |mask, it| mask | 1 << it.variable().index())
        })
    };
    // The innermost existential variables may be set in any order.
    let ordered = prefix.iter().rposition(|(quantifier, _)| *quantifier == Quantifier::ForAll).map_or(0, |at| at + 1);
    let is_small = cnf.variable_count() <= 64 && cnf.clauses().len() <= 256;
    let clauses: Vec<_> = is_small.then(|| cnf.clauses().iter().map(masks).collect())?;
    search(&clauses, &prefix[..ordered], [0, 0], &mut { STEPS })
}

fn search(clauses: &[Masks], prefix: &[(Quantifier, Variable)], [off, on]: Masks, steps: &mut u32) -> Option<bool> {
    *steps = steps.checked_sub(1)?;
    let open = clauses.iter().filter(|[negative, positive]| negative & off | positive & on == 0);
    let left = open.map(|[negative, positive]| (negative | positive) & !(off | on));
    let shortest = match left.clone().min_by_key(|left| left.count_ones()) {
        None => return Some(true),
        Some(0) => return Some(false),
        Some(shortest) => shortest,
    };
    let occurring = if prefix.is_empty() { 0 } else { left.fold(0, |all, left| all | left) };
    let (quantifier, bit, inner) = match prefix.iter().position(|(_, it)| occurring >> it.index() & 1 == 1) {
        Some(at) => (prefix[at].0, 1 << prefix[at].1.index(), &prefix[at + 1..]),
        None => (Quantifier::Exists, shortest & shortest.wrapping_neg(), &[][..]),
    };
    let first = search(clauses, inner, [off, on | bit], steps)?;
    if first == (quantifier == Quantifier::Exists) {
        Some(first)
    } else {
        search(clauses, inner, [off | bit, on], steps)
    }
}
