//! Mutation testing: how many single edits of a gadget do the contracts catch?

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::drawing::Edit;
use super::{Claims, Failure, GadgetSet};
use crate::core::{Budget, Error, Evidence, Instance, Pipeline, Point, Random, interrupt};
use crate::harness::{Judge, Observer, Outcome, first_comparisons};

/// The cases searched for boards that use each gadget.
const POOL_CASES: usize = 200;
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
pub(crate) struct Mutant {
    pub gadget: String,
    pub edit: String,
    pub cell: Option<Point>,
    pub fate: Fate,
    /// The claim or the board that caught it. An author's file has only one claim, so there it is how that fails.
    pub caught_by: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// Indices in the set.
    pub gadgets: Vec<usize>,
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

pub(crate) fn run(set: &GadgetSet, plan: &Plan, observer: &dyn Observer) -> Result<Vec<Mutant>, Error> {
    // A small budget for the mutants must not keep a registered set from being proved.
    let proof = if set.build.is_some() { set.prove() } else { set.require_sound(&plan.gadgets, &plan.budget) };
    proof.map_err(|fault| Error::Usage(format!("mutation testing needs gadgets whose contracts hold: {fault}")))?;
    let pool = set.build.as_ref().map(|build| pool(build(set.clone()), plan)).unwrap_or_default();
    let edits = chosen_edits(set, plan).into_par_iter().filter(|_| !interrupt::requested());
    let mutants = edits.filter_map(|(index, edit)| {
        let gadget = &set.gadgets[index];
        // What the set refuses to read is no gadget, and counting it as caught would flatter the contracts.
        let (fate, caught_by) = try_mutant(set.edited(index, &edit).ok()?, index, &pool, plan);
        observer.case_done();
        let cell = if let Edit::Cells(cells) = &edit { Some(cells[0].0) } else { None };
        let edit = gadget.format.describe(&gadget.drawing, &edit);
        Some(Mutant { gadget: gadget.name.clone(), edit, cell, fate, caught_by })
    });
    Ok(mutants.collect())
}

/// Every removal and a sample of the other edits, each with its gadget's index.
fn chosen_edits(set: &GadgetSet, plan: &Plan) -> Vec<(usize, Edit)> {
    let indices = set.indices().into_iter().filter(|index| plan.gadgets.contains(index));
    let all = indices.flat_map(|index| set.gadgets[index].edits().into_iter().map(move |edit| (index, edit)));
    let (mut chosen, mut others): (Vec<_>, Vec<_>) =
        all.enumerate().partition(|(_, (index, edit))| set.gadgets[*index].is_removal(edit));
    Random::new(plan.seed).shuffle(&mut others);
    chosen.extend(others.into_iter().take(plan.sample.unwrap_or(usize::MAX)));
    chosen.into_iter().sorted_by_key(|&(place, _)| place).map(|(_, edit)| edit).collect()
}

fn solving_judge(pipeline: Pipeline, budget: Budget) -> Judge {
    Judge { evidence: Some(Evidence::Solved), ..Judge::new(pipeline, budget) }
}

/// The default campaign's agreeing cases, cheapest first.
fn pool(pipeline: Pipeline, plan: &Plan) -> Vec<Board> {
    let comparisons = first_comparisons(solving_judge(pipeline, plan.budget), plan.seed, POOL_CASES);
    let boards = comparisons.into_iter().filter_map(|comparison| {
        let Outcome::Agree(answer, _) = comparison.outcome else { return None };
        let source = comparison.source().clone();
        let uses = comparison.parts.into_iter().filter(|&(_, count)| count > 0).map(|(name, _)| name).collect();
        Some(Board { source, nodes: comparison.nodes, is_yes: answer == true.into(), uses })
    });
    boards.unique_by(|board| board.source.text()).sorted_by_key(|board| board.nodes).collect()
}

fn try_mutant(edited: GadgetSet, index: usize, pool: &[Board], plan: &Plan) -> (Fate, Option<String>) {
    let gadget = &edited.gadgets[index];
    let failure = edited.first_failure(&[index], Claims::Stated, &plan.budget).map(|it| it.finding);
    let mut fate = match failure.map(|finding| (finding.claim, finding.outcome)) {
        Some((claim, Err(Failure::Refuted(found)))) => {
            return (Fate::Contract, Some(if gadget.path.is_some() { found.cause } else { claim }));
        }
        Some(_) => Fate::Undecided,
        None => Fate::Survived,
    };
    let Some(build) = &edited.build else { return (fate, None) };
    let pipeline = build(edited.clone());
    let boards = boards_using(&gadget.name, pool, plan.boards);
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
