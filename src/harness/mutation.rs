//! Mutation testing: how many single edits of a gadget do the contracts catch?

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::cases::Cases;
use super::{Judge, Observer, Outcome};
use crate::core::picture::Point;
use crate::core::{Budget, Error, Evidence, Instance, Pipeline, Random, Unproven, interrupt};
use crate::gadgets::{Finding, GadgetSet, Gadgets, Mutant, Tiled};

/// The cases searched for boards that use each gadget.
const POOL_CASES: u64 = 200;
/// A mutant's board may take this many times the nodes of the sound one before it counts as undecided.
const SLOWDOWN_ALLOWED: u64 = 20;

/// What became of a mutant. The first is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    /// A contract fails, alone or beside a neighbour.
    Contract,
    /// Every contract holds and every board agrees.
    Survived,
    /// A contract or a board could not be decided, and nothing else went wrong.
    Undecided,
    /// No contract fails, yet a whole board disagrees: a hole in the contracts.
    Board,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Trial {
    pub gadget: &'static str,
    pub edit: String,
    pub cell: Option<Point>,
    pub fate: Fate,
    /// The claim or the board that caught it.
    pub caught_by: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub gadgets: Vec<&'static str>,
    /// How many edits other than removals to try; all with `None`.
    pub sample: Option<usize>,
    /// The whole boards on which each uncaught mutant is tried.
    pub boards: usize,
    pub seed: u64,
    pub budget: Budget,
}

/// A source instance that agrees with the sound gadgets.
struct Board {
    source: Instance,
    nodes: u64,
    is_yes: bool,
    uses: Vec<String>,
}

pub(crate) fn run<R: Tiled>(
    reduction: &R,
    gadgets: &Gadgets<R::Set>,
    plan: &Plan,
    observer: &dyn Observer,
) -> Result<Vec<Trial>, Error> {
    gadgets
        .prove()
        .map_err(|fault| Error::Usage(format!("mutation testing needs a set whose contracts hold: {fault}")))?;
    let pool = pool(reduction.with_gadgets(gadgets.clone()), plan);
    let trials =
        chosen_mutants(gadgets, plan).into_par_iter().filter(|_| !interrupt::requested()).map(|(name, mutant)| {
            let (fate, caught_by) = try_mutant(reduction, &gadgets.with(name, mutant.gadget), name, &pool, plan);
            observer.case_done();
            Trial { gadget: name, edit: mutant.edit, cell: mutant.cell, fate, caught_by }
        });
    Ok(trials.collect())
}

fn chosen_mutants<S: GadgetSet>(gadgets: &Gadgets<S>, plan: &Plan) -> Vec<(&'static str, Mutant<S::Gadget>)> {
    let entries = gadgets.entries().iter().filter(|entry| plan.gadgets.contains(&entry.name));
    let all = entries.flat_map(|entry| S::mutants(&entry.gadget).into_iter().map(|mutant| (entry.name, mutant)));
    let (mut chosen, mut others): (Vec<_>, Vec<_>) = all.enumerate().partition(|(_, (_, mutant))| mutant.is_removal);
    Random::new(plan.seed).shuffle(&mut others);
    chosen.extend(others.into_iter().take(plan.sample.unwrap_or(usize::MAX)));
    chosen.into_iter().sorted_by_key(|&(place, _)| place).map(|(_, mutant)| mutant).collect()
}

fn solving_judge(pipeline: Pipeline, budget: Budget) -> Judge {
    Judge { evidence: Some(Evidence::Solved), ..Judge::new(pipeline, budget) }
}

/// The default campaign's agreeing cases, cheapest first.
fn pool(reduction: impl Tiled, plan: &Plan) -> Vec<Board> {
    let cases = Cases::new(solving_judge(Pipeline::from(reduction), plan.budget), plan.seed);
    let boards = (0..POOL_CASES).into_par_iter().filter_map(|index| {
        let comparison = cases.run(index, None).comparison;
        let Outcome::Agree(answer, _) = comparison.outcome else { return None };
        let source = comparison.source().clone();
        let uses = comparison.parts.into_iter().filter(|&(_, count)| count > 0).map(|(name, _)| name).collect();
        Some(Board { source, nodes: comparison.nodes, is_yes: answer == true.into(), uses })
    });
    boards
        .collect::<Vec<_>>()
        .into_iter()
        .unique_by(|board| board.source.text())
        .sorted_by_key(|board| board.nodes)
        .collect()
}

fn try_mutant<R: Tiled>(
    reduction: &R,
    gadgets: &Gadgets<R::Set>,
    name: &str,
    pool: &[Board],
    plan: &Plan,
) -> (Fate, Option<String>) {
    let subjects = gadgets.subjects().filter(|subject| subject.involves(name));
    let mut fate = Fate::Survived;
    for Finding { claim, outcome } in subjects.flat_map(|subject| subject.check(|entry| &entry.gadget, &plan.budget)) {
        match outcome {
            Ok(()) => {}
            Err(Unproven::Rejected(_)) => return (Fate::Contract, Some(claim)),
            Err(Unproven::Exhausted(_)) => fate = Fate::Undecided,
        }
    }
    let pipeline = Pipeline::from(reduction.with_gadgets(gadgets.clone()));
    let boards = boards_using(name, pool, plan.boards);
    if boards.is_empty() {
        return (Fate::Undecided, None);
    }
    for board in boards {
        let budget = plan.budget.nodes(plan.budget.nodes.unwrap_or(board.nodes * SLOWDOWN_ALLOWED + 100_000));
        match solving_judge(pipeline.clone(), budget).compare(&board.source).outcome {
            Outcome::Agree(..) => {}
            Outcome::Mismatch(reason) => return (Fate::Board, Some(format!("{reason}\n{}", board.source.text()))),
            _ => fate = Fate::Undecided,
        }
    }
    (fate, None)
}

/// As many YES as NO boards, spread over the cheaper half of those that use the gadget.
fn boards_using<'p>(name: &str, pool: &'p [Board], count: usize) -> Vec<&'p Board> {
    let of_answer = |is_yes: bool| {
        let using = pool
            .iter()
            .filter(|board| board.is_yes == is_yes && board.uses.iter().any(|used| used == name))
            .collect_vec();
        let stride = (using.len() / count.max(1)).max(1);
        using.into_iter().step_by(stride).take(count.div_ceil(2))
    };
    of_answer(false).interleave(of_answer(true)).collect()
}
