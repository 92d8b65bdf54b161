//! Finds the tile at fault when a board and its graph disagree.
//!
//! The board's winner, the *upstart*, should lose. His strategy is followed from tile to tile for as long as some line
//! takes an exit after which he should still lose. The first tile without such a line has broken its contract.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::frame::Frame;
use super::plan::{Placement, Plan};
use crate::core::{Answer, Goal, Meter, Player, Point, Solver};
use crate::papers::ostle::game::{Move, Ostle, Position, Strategy};
use crate::problems::geography::{Geography, GeographySolver};

const MOVES_SHOWN: usize = 16;

struct Inquiry<'a> {
    plan: &'a Plan,
    frame: Frame,
    tiles: FxHashMap<Point, &'a Placement>,
    movers: Vec<Player>,
    upstart: Player,
    steps: &'a [Vec<(Move, usize)>],
    position: Position,
    /// The merges that the hole has left.
    used: FxHashSet<usize>,
}

/// What the upstart's strategy does in one tile.
enum Passage<'a> {
    /// It goes on to this tile, at this step.
    Onwards(&'a Placement, usize),
    /// It never does; this is one of its longest lines.
    Breach(Vec<Move>),
}

/// The tile's place, and what happens there.
pub(super) fn blame(
    plan: &Plan,
    frame: Frame,
    board: &Ostle,
    strategy: &Strategy,
    meter: &mut Meter,
) -> Option<(Point, String)> {
    let steps = strategy.move_by_move()?;
    let mut inquiry = Inquiry {
        plan,
        frame,
        tiles: plan.tiles.iter().map(|tile| (tile.place, tile)).collect(),
        movers: plan.game.restricted_form().ok()?,
        upstart: strategy.owner(),
        steps: &steps,
        position: Position::new(board, meter).ok()?,
        used: FxHashSet::default(),
    };
    let (mut tile, mut step) = (plan.tiles.first()?, 0);
    if !inquiry.upstart_should_lose(tile.vertex, meter)? {
        return None;
    }
    let line = loop {
        match inquiry.cross(tile, step, meter)? {
            Passage::Onwards(next, at) => (tile, step) = (next, at),
            Passage::Breach(line) => break line,
        }
    };
    let vertex = plan.game.list([tile.vertex]);
    let words = format!(
        "{} should lose, but escapes the contract of the tile {} at {} ({} vertex {vertex}): {}{}",
        strategy.owner().colour(),
        tile.role.name(),
        frame.corner(tile.place),
        if tile.role.is_wire() { "on the way to" } else { "for" },
        line.iter().take(MOVES_SHOWN).join("; "),
        if line.len() > MOVES_SHOWN { "; ..." } else { "" },
    );
    Some((tile.place, words))
}

impl<'a> Inquiry<'a> {
    /// In the graph, once the token moves to `vertex`.
    fn upstart_should_lose(&self, vertex: usize, meter: &mut Meter) -> Option<bool> {
        let game = &self.plan.game;
        let mover_wins = self.used.contains(&vertex) || {
            let open = game.edges().filter(|(_, head)| !self.used.contains(head));
            let rest = Geography::new(game.vertex_count(), vertex, open).ok()?;
            GeographySolver::solve(&rest, Goal::Answer, meter).ok()?.answer == Answer::Yes
        };
        let upstart_moves = (self.movers[vertex] == Player::First) == (self.upstart == Player::BLACK);
        Some(mover_wins != upstart_moves)
    }

    /// Explores the strategy while the hole is in `tile`. After `Onwards` the position is that of the exit.
    fn cross(&mut self, tile: &Placement, first_step: usize, meter: &mut Meter) -> Option<Passage<'a>> {
        let is_second_arrival = tile.role.is_merge() && !self.used.insert(tile.vertex);
        let mut exits = Vec::new();
        for side in tile.exits.iter().filter(|_| !is_second_arrival) {
            let next = *self.tiles.get(&side.of(tile.place))?;
            if tile.exits.len() == 1 || self.upstart_should_lose(next.vertex, meter)? {
                exits.push(next);
            }
        }
        let mut seen = FxHashSet::default();
        let mut untried = vec![self.steps.get(first_step)?.iter()];
        let (mut line, mut longest) = (Vec::new(), Vec::new());
        while let Some(moves) = untried.last_mut() {
            meter.tick().ok()?;
            let Some(&(played, step)) = moves.next() else {
                untried.pop();
                if line.pop().is_some() {
                    self.position.undo();
                }
                continue;
            };
            self.position.play(played);
            line.push(played);
            let token = self.position.holes().iter().find_map(|&hole| self.frame.locate(hole)).map(|(place, _)| place);
            if let Some(&next) = exits.iter().find(|next| Some(next.place) == token) {
                return Some(Passage::Onwards(next, step));
            }
            let stays = token.is_none_or(|place| place == tile.place);
            untried.push(if stays && seen.insert(step) { self.steps.get(step)?.iter() } else { [].iter() });
            if line.len() > longest.len() {
                longest.clone_from(&line);
            }
        }
        Some(Passage::Breach(longest))
    }
}
