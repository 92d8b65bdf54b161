//! What critical, stretch and joined cases of `sat` and `qbf` are made from. A CNF is a formula with no universal variable.

use itertools::Itertools;

use crate::core::{Random, Swarm};
use crate::sat::{Cnf, Literal, Qbf, Quantifier, Variable};

/// The variables of a stretch case, unless `--size` is given. Its clauses and occurrences are in proportion.
pub(super) const STRETCH_SIZE: usize = 24;
/// The variables from which a crowd of clauses is made. More would only burden the target's solver.
const CROWD_VARIABLES: usize = 6;

/// The most stand-ins in one clause.
const WIDEST: usize = 14;

/// Far more clauses than the prefix can bear. Its innermost variable must be existential.
pub(super) fn overconstrained(prefix: Vec<(Quantifier, Variable)>, random: &mut Random) -> Qbf {
    let size = prefix.len();
    let formula = Qbf::new(prefix, Cnf::new(size, Vec::new()));
    let depths = formula.depths();
    let universals = formula.prefix.iter().filter(|(quantifier, _)| *quantifier == Quantifier::ForAll);
    let universals = universals.map(|&(_, variable)| variable).collect_vec();
    // Such a clause would lose its innermost literal at once, and so give the answer away.
    let ends_in_universal = |clause: &Vec<Literal>| {
        let innermost = clause.iter().map(|it| it.variable()).max_by_key(|it| depths[it.index()]);
        innermost.is_some_and(|it| universals.contains(&it))
    };
    // Where some variable is chosen before a universal one, often every clause holds if all the existential variables
    // copy that one, up to a sign. Such a formula is false only because of the order of its quantifiers.
    let copied = universals.last().filter(|it| depths[it.index()] > 0 && !random.one_in(8));
    let signs = (0..size).map(|_| random.one_in(2)).collect_vec();
    let holds_by_copying = |clause: &Vec<Literal>| {
        let copies = clause.iter().filter(|it| Some(&it.variable()) == copied || !universals.contains(&it.variable()));
        copied.is_none() || !copies.map(|it| it.is_positive() == signs[it.variable().index()]).all_equal()
    };
    let (widths, may_repeat): (&[usize], _) = match random.below(6) {
        0 => (&[1, 2, 2, 3, 3, 4, 4, 5, 5], true),
        1 if size >= 5 => (&[3], false),
        _ => (&[2, 2, 3, 3, 3], false),
    };
    let swarm = random.one_in(3).then(|| Swarm::new(random, size));
    let clause = |_| {
        if let Some(swarm) = &swarm {
            return Literal::clause(swarm, random, size);
        }
        let width = widths[random.below(widths.len())];
        let literals = std::iter::repeat_with(|| Literal::random(random, size));
        if may_repeat {
            literals.take(width).collect()
        } else {
            literals.unique_by(|it| it.variable()).take(width.min(size)).collect()
        }
    };
    let count = 8 * size + 16;
    let clauses = (0..8 * count).map(clause).filter(|it| !ends_in_universal(it) && holds_by_copying(it)).take(count);
    Qbf::new(formula.prefix.clone(), Cnf::new(size, clauses.collect()))
}

pub(super) fn keeping(formula: &Qbf, kept: &[usize]) -> Qbf {
    let clauses = kept.iter().map(|&index| formula.matrix.clauses()[index].clone()).collect();
    Qbf::new(formula.prefix.clone(), Cnf::new(0, clauses)).without_unused_variables()
}

/// A false formula whose clauses are all needed, made large in one way. Its last clause is still needed, and what is
/// large lies in that clause or just before it.
pub(super) fn stretched(core: &Qbf, turn: usize, size: usize, random: &mut Random) -> Option<Qbf> {
    let room = size.checked_sub(core.prefix.len()).filter(|&room| room >= 2)?;
    let mut clauses = core.matrix.clauses().to_vec();
    let mut last = clauses.pop()?;
    let pivot = last.pop()?;
    let mut fresh = |count: usize| {
        (core.prefix.len()..)
            .take(count)
            .map(|index| Variable::from_index(index).literal(random.one_in(2)))
            .collect_vec()
    };
    let added = match turn % 9 {
        0 => chain(last, pivot, &fresh(room)),
        1 => widened(fresh((8 - last.len().min(6)).min(room)), last, pivot),
        2 | 8 => return Some(behind_filler(core, room.min(CROWD_VARIABLES), size, random)),
        3 => chain(last, pivot, &fresh(room.div_ceil(3))),
        4 => widened(fresh((6 - last.len().min(4)).min(room)), last, pivot),
        5 => return Some(behind_filler(core, room, 0, random)),
        6 => {
            let mut added = widened(fresh(room.min(WIDEST)), last, pivot);
            random.shuffle(&mut added[0]);
            added
        }
        _ => return Some(behind_choices(core, random.within(1..=room / 2), random)),
    };
    let matrix = Cnf::new(0, [clauses, added].concat());
    let inner =
        (core.prefix.len()..matrix.variable_count()).map(|index| (Quantifier::Exists, Variable::from_index(index)));
    Some(Qbf::new(core.prefix.iter().copied().chain(inner), matrix))
}

/// Says `rest or pivot` through a chain of implications.
fn chain(rest: Vec<Literal>, pivot: Literal, links: &[Literal]) -> Vec<Vec<Literal>> {
    let implications = links.iter().chain([&pivot]).tuple_windows().map(|(&from, &to)| vec![!from, to]);
    [[rest, vec![links[0]]].concat()].into_iter().chain(implications).collect()
}

/// Says `rest or pivot` through a clause with many stand-ins for the pivot.
fn widened(stand_ins: Vec<Literal>, rest: Vec<Literal>, pivot: Literal) -> Vec<Vec<Literal>> {
    let implications = stand_ins.iter().map(|&stand_in| vec![!stand_in, pivot]);
    [[&rest[..], &stand_ins].concat()].into_iter().chain(implications).collect()
}

/// `core` on the highest variables and in the last clauses. Before it come clauses on `room` variables of alternating
/// quantifiers, which hold if the existential ones are true. For a `crowd` of 24 there are 60 clauses in all, and the
/// first 30 have a variable of the core's last clause.
fn behind_filler(core: &Qbf, room: usize, crowd: usize, random: &mut Random) -> Qbf {
    let (count, pairs) = (room / 2 * 2, room / 2);
    let core_clauses = core.matrix.shifted(count);
    let busy = core_clauses[core_clauses.len() - 1][0].variable();
    let filler = (0..(crowd * 5 / 2).saturating_sub(core_clauses.len()).max(pairs)).map(|index| {
        let [existential, universal, next] = [0, 1, 2].map(|step| Variable::from_index((2 * index + step) % count));
        let partner = if index < pairs { universal } else { Variable::from_index(2 * random.below(pairs) + 1) };
        let third = if index < crowd * 5 / 4 || pairs == 1 { busy } else { next };
        vec![existential.literal(true), partner.literal(random.one_in(2)), third.literal(random.one_in(2))]
    });
    behind_alternation(core, count, filler.chain(core_clauses.clone()).collect())
}

/// `core`, whose last clause binds only if the universal player makes the one right choice in each of so many rounds.
fn behind_choices(core: &Qbf, rounds: usize, random: &mut Random) -> Qbf {
    let literals = (0..2 * rounds).map(|index| Variable::from_index(index).literal(random.one_in(2))).collect_vec();
    let mut clauses = core.matrix.shifted(2 * rounds);
    let last = clauses.pop().unwrap_or_default();
    clauses.push(vec![literals[0]]);
    for round in (0..2 * rounds).step_by(2) {
        let onward = literals.get(round + 2).map_or(&last[..], std::slice::from_ref);
        clauses.push([&[!literals[round], literals[round + 1]], onward].concat());
    }
    behind_alternation(core, 2 * rounds, clauses)
}

/// These clauses, under `count` alternating quantifiers and then those of `core`.
fn behind_alternation(core: &Qbf, count: usize, clauses: Vec<Vec<Literal>>) -> Qbf {
    let outer = Quantifier::Exists.alternating().zip((0..count).map(Variable::from_index));
    Qbf::new(outer.chain(core.shifted_prefix(count)), Cnf::new(0, clauses))
}

/// The parts on variables of their own, and quantified one after another. Half the time a new variable links the last
/// clause so far to the next part's first, so that the whole is false only if each part is.
pub(super) fn joined(parts: &[&Qbf], random: &mut Random) -> Qbf {
    let (is_linked, may_negate) = (random.one_in(2), random.one_in(2));
    let (mut prefix, mut clauses) = (Vec::new(), Vec::<Vec<Literal>>::new());
    for part in parts {
        let mut added = part.matrix.shifted(prefix.len());
        prefix.extend(part.shifted_prefix(prefix.len()));
        random.shuffle(&mut added);
        if let (true, Some(last), Some(first)) = (is_linked, clauses.last_mut(), added.first_mut()) {
            let link = Variable::from_index(prefix.len());
            last.push(link.literal(true));
            first.push(link.literal(false));
            prefix.push((Quantifier::Exists, link));
        }
        clauses.extend(added);
    }
    let is_negated = prefix.iter().map(|_| may_negate && random.one_in(2)).collect_vec();
    for clause in &mut clauses {
        clause.iter_mut().filter(|it| is_negated[it.variable().index()]).for_each(|literal| *literal = !*literal);
        random.shuffle(clause);
    }
    Qbf::new(prefix, Cnf::new(0, clauses))
}
