//! Checking a kit, stage by stage, and telling what fails.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;

use super::model::{Kit, KitKind};
use super::stages::{Series, Stage};
use super::tile::Role;
use super::trial::{Compared, Solved, Trial};
use crate::core::picture::{Form, Glyph, Ink, Picture};
use crate::core::{Budget, Exhausted, work};
use crate::gadgets::contract::{Coverage, FailedTiling};
use crate::gadgets::{Failure, Finding};
use crate::rules_files::text_of;

/// The boards that are solved at once, between two looks at the work that is left.
const BATCH: usize = 8;
/// So many failures are enough to tell which tile they share.
const FAILURES_FOR_BLAME: usize = 24;
/// A `--nodes` that is larger than the default gives each series this many such boards.
const BOARDS_OF_A_SERIES: u64 = 20;
const MOST_SHRINK_TRIALS: usize = 300;

/// How much of a check is wanted.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// Only the tilings that hold one of these drawn tiles. With `None`, all.
    pub tiles: Option<&'a [usize]>,
    /// Whether to stop at the first failure, and to say no more of it than its cause.
    pub is_brief: bool,
    pub has_whole: bool,
    /// Of each series.
    pub most_boards: usize,
}

impl Scope<'_> {
    pub(super) const ALL: Self = Self { tiles: None, is_brief: false, has_whole: true, most_boards: usize::MAX };
}

/// What a stage has seen so far.
#[derive(Default)]
struct Tally {
    passed: Vec<Trial>,
    failed: Vec<(Trial, Failure)>,
    undecided: Option<Exhausted>,
    coverage: Vec<Coverage>,
}

impl Kit {
    /// A finding for each stage, up to the first that fails.
    pub(super) fn check(&self, scope: Scope, budget: &Budget) -> Vec<Finding> {
        let (mut findings, mut solved) = (Vec::new(), Vec::new());
        let is_wanted = |tile: usize| scope.tiles.is_none_or(|tiles| tiles.contains(&self.tiles[tile].drawn));
        for stage in Stage::ALL.into_iter().filter(|&stage| scope.has_whole || stage != Stage::Whole) {
            let mut tally = Tally::default();
            let all = match budget.confine(|| self.series(stage, &is_wanted)) {
                Ok(all) => all,
                Err(why) => return [findings, vec![Finding::new(stage.name(), Err(why.into()))]].concat(),
            };
            for mut series in all {
                series.trials.retain(|trial| trial.tiles.is_empty() || trial.tiles.iter().any(|it| is_wanted(it.tile)));
                if tally.failed.is_empty() && !series.trials.is_empty() {
                    self.run(stage, series, scope, budget, &mut tally);
                }
            }
            if !tally.failed.is_empty() {
                // Some pairs can only be closed into a ring, whose fault is then none of neighbours.
                let is_ring = |it: &Trial| self.joints(&it.tiles).is_ok_and(|net| net.wires.len() >= it.tiles.len());
                let is_of_rings = self.kind == KitKind::Table && tally.failed.iter().all(|it| is_ring(&it.0));
                let stage = if is_of_rings { Stage::Whole } else { stage };
                return [findings, vec![self.failure(stage, tally, scope, budget)]].concat();
            }
            let uncapped = self.uncapped(stage, &tally, &is_wanted);
            solved.extend(tally.passed);
            let untested = if stage == Stage::Whole { self.untested(&solved, &is_wanted) } else { uncapped };
            // Of a game, some boards are always out of reach. What counts is that each tile has decided one.
            let gap = tally
                .undecided
                .filter(|&why| why != Exhausted::Nodes || stage == Stage::Alone && self.kind == KitKind::Table);
            let gap = gap.or(untested.is_some().then_some(Exhausted::Nodes));
            if untested.is_some() || !tally.coverage.is_empty() {
                let finding = Finding::new(stage.name(), gap.map_or(Ok(()), |why| Err(why.into()))).remarking(untested);
                findings.push(Finding { coverage: tally.coverage, ..finding });
            }
        }
        findings
    }

    /// The work that one series may take. A pencil puzzle's boards are cheap, and its faults show early.
    fn allowance(&self, stage: Stage, budget: &Budget) -> u64 {
        let seconds = match (self.kind, stage) {
            (_, Stage::Alone) => 20,
            (KitKind::Table | KitKind::Loop, Stage::Beside) => 5,
            (KitKind::Table | KitKind::Loop, Stage::Whole) => 2,
            _ => 8,
        };
        let asked = budget.nodes.or(budget.timeout.map(|time| time.as_secs().saturating_mul(work::SECOND)));
        (seconds * work::SECOND).max(asked.unwrap_or(0).saturating_mul(BOARDS_OF_A_SERIES))
    }

    fn run(
        &self,
        stage: Stage,
        Series { what, trials, is_complete }: Series,
        scope: Scope,
        budget: &Budget,
        tally: &mut Tally,
    ) {
        let (mut spent, mut decided, mut undecided) = (0, 0, 0);
        let enough = if scope.is_brief { 1 } else { FAILURES_FOR_BLAME };
        // A search or a mutation test runs many brief checks side by side, and most fail on their first boards.
        for batch in trials[..trials.len().min(scope.most_boards)].chunks(if scope.is_brief { 2 } else { BATCH }) {
            // After a failure, more boards only sharpen the blame.
            let share = if tally.failed.is_empty() { 1 } else { 4 };
            if spent > self.allowance(stage, budget) / share || tally.failed.len() >= enough {
                break;
            }
            let compare = |trial| work::apart(|| self.compare(trial, budget));
            let outcomes: Vec<_> = batch.par_iter().map(compare).collect();
            for (trial, (outcome, work)) in batch.iter().cloned().zip(outcomes) {
                spent += work;
                match outcome {
                    Ok(()) => {
                        decided += 1;
                        tally.passed.push(trial);
                    }
                    Err(Failure::Exhausted(why)) => {
                        undecided += 1;
                        tally.undecided = tally.undecided.filter(|&earlier| earlier != Exhausted::Nodes).or(Some(why));
                    }
                    Err(failure) => tally.failed.push((trial, failure)),
                }
            }
            if budget.is_called_off() {
                tally.undecided = Some(Exhausted::Interrupted);
                break;
            }
        }
        tally.coverage.push(Coverage {
            sort: what,
            agreed: decided,
            undecided,
            total: is_complete.then_some(trials.len()),
        });
    }

    /// Names the tables that have not been tried in each row.
    fn uncapped(&self, stage: Stage, tally: &Tally, is_wanted: &dyn Fn(usize) -> bool) -> Option<String> {
        let rows = |tile: usize| {
            tally.passed.iter().filter(|it| it.tiles.first().is_some_and(|it| (it.tile, it.pose) == (tile, 0))).count()
        };
        let is_short =
            |&tile: &usize| matches!(&self.tiles[tile].role, Role::Table(entries) if rows(tile) < entries.len());
        let short = self.usable().filter(|&tile| stage == Stage::Alone && is_wanted(tile)).filter(is_short);
        Some(short.map(|tile| self.name_of(tile)).join(", "))
            .filter(|it| !it.is_empty())
            .map(|it| format!("not every row is decided of: {it}"))
    }

    /// Names the tiles whose role could decide an answer, but has not on any of these boards.
    fn untested(&self, solved: &[Trial], is_wanted: &dyn Fn(usize) -> bool) -> Option<String> {
        let mut open: BTreeSet<_> =
            self.drawn().map(|it| it.0).filter(|&it| is_wanted(it) && !self.rivals(it).is_empty()).collect();
        for trial in solved.iter().rev().filter(|trial| trial.compared == Compared::Answers) {
            let drawn = |node: usize| self.tiles[trial.tiles[node].tile].drawn;
            let nodes = (0..trial.tiles.len()).filter(|&node| open.contains(&drawn(node))).collect_vec();
            let Some(network) = (!nodes.is_empty()).then(|| self.network_of(&trial.tiles).ok()).flatten() else {
                continue;
            };
            let Some(answer) = self.guess(&network, self.roles(&network)) else { continue };
            for node in nodes.into_iter().filter(|&node| self.decides(&network, node, answer)) {
                open.remove(&drawn(node));
            }
        }
        let names = open.iter().map(|&tile| self.name_of(tile)).join(", ");
        (!open.is_empty()).then(|| format!("no board that was solved blind has its answer decided by: {names}"))
    }

    /// The tile whose boards fail most surely, by Ochiai's measure.
    fn blame(&self, trial: &Trial, tally: &Tally) -> Option<usize> {
        let suspicion = |tile: usize| {
            let holds = |trial: &&Trial| trial.tiles.iter().any(|it| self.tiles[it.tile].drawn == tile);
            let failed = tally.failed.iter().map(|it| &it.0).filter(holds).count() as f64;
            failed / (failed + tally.passed.iter().filter(holds).count() as f64).sqrt()
        };
        let suspects = trial.tiles.iter().rev().map(|it| self.tiles[it.tile].drawn);
        suspects.max_by(|&one, &other| suspicion(one).total_cmp(&suspicion(other)))
    }

    fn shrunk(&self, mut least: (Trial, Failure), budget: &Budget) -> (Trial, Failure) {
        let mut trials = 0..MOST_SHRINK_TRIALS;
        loop {
            let smaller = self.smaller(&least.0.tiles).into_iter().take_while(|_| trials.next().is_some());
            let mut outcomes = smaller
                .map(|tiles| Trial { tiles, compared: Compared::Answers })
                .map(|it| (self.compare(&it, &budget.small()), it));
            match outcomes.find(|(outcome, _)| matches!(outcome, Err(Failure::Refuted(_)))) {
                Some((Err(failure), trial)) => least = (trial, failure),
                _ => return least,
            }
        }
    }

    fn failure(&self, stage: Stage, tally: Tally, scope: Scope, budget: &Budget) -> Finding {
        let mut least =
            tally.failed.iter().min_by_key(|(trial, _)| trial.tiles.len()).expect("a trial has failed").clone();
        if stage == Stage::Whole && least.0.compared == Compared::Answers && !scope.is_brief {
            least = self.shrunk(least, budget);
        }
        let ((trial, failure), blamed) = (least.clone(), self.blame(&least.0, &tally));
        let blamed = if stage == Stage::Alone && self.kind == KitKind::Table {
            trial.tiles.first().map(|it| it.tile)
        } else {
            blamed
        };
        let case = match (stage, self.kind, trial.tiles.first()) {
            (_, _, None) => "the blank".to_owned(),
            (Stage::Alone, KitKind::Table, Some(first)) => {
                format!(
                    "row {:01$b} of {2}",
                    self.row_of(&trial.tiles),
                    self.pose(first).ports.len(),
                    self.name_of(first.tile)
                )
            }
            _ => format!("{} tiles", trial.tiles.len()),
        };
        let suspects = if scope.is_brief {
            trial.tiles.iter().map(|it| self.tiles[it.tile].drawn).collect()
        } else {
            Vec::from_iter(blamed)
        };
        let failure =
            suspects.into_iter().flat_map(|tile| self.sheet_cells(tile)).fold(failure.within(case), Failure::at);
        let Some(substituted) = self.substitute(&trial.tiles).ok().filter(|_| !scope.is_brief) else {
            return Finding::new(stage.name(), Err(failure));
        };
        let (board, text) = (self.game.instance(substituted.rows.clone()), text_of(&substituted.rows));
        let Solved { mut picture, line, solution } = match trial.compared {
            Compared::Slides => Solved { picture: board.picture(), line: Vec::new(), solution: None },
            _ => self.solved(&board, budget),
        };
        let blame = blamed.map(|tile| self.name_of(tile));
        if let Picture::Board(drawn) = &mut picture {
            let mark = Glyph::plain("!", Form::Square, Ink::Red);
            drawn.legend.extend(blame.as_ref().map(|name| (mark, format!("blame: {name}"))));
            self.outline(drawn, &trial.tiles, &substituted, &[], blamed);
        }
        let tiles = trial.tiles.iter().map(|placed| self.describe(placed)).join("; ");
        let remark = [
            blame.as_ref().map(|name| format!("blame: {name}")),
            Some(format!("tiles, by row and column: {tiles}")),
            Some(text.trim_end().to_owned()),
            solution.clone(),
        ];
        let tiling = serde_json::json!(self.data(&trial.tiles));
        let failed = FailedTiling { stage: stage.name(), blame, tiling, board: text, solution, picture, line };
        let failure = failure.amend(|found| found.tiling = Some(Box::new(failed)));
        Finding::new(stage.name(), Err(failure)).remarking(remark.into_iter().flatten().join("\n"))
    }
}
