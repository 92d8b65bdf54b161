//! The plain rules, on a graph that is played in place.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::Geography;
use crate::core::{Exhausted, Meter, Player, hash};
use crate::search::runs::Noting;
use crate::search::{Key, Turn};

/// A move is the vertex that it enters.
pub(super) struct Token<'a> {
    game: &'a Geography,
    components: OnceCell<Vec<usize>>,
    pub path: Vec<usize>,
    visited: Vec<bool>,
    /// A hash of the visited vertices, as a sum.
    pub trail: u128,
    read: Option<FxHashSet<u32>>,
}

impl<'a> Token<'a> {
    pub(super) fn new(game: &'a Geography) -> Self {
        let mut token = Self {
            game,
            components: OnceCell::new(),
            path: Vec::new(),
            visited: vec![false; game.vertex_count()],
            trail: 0,
            read: None,
        };
        token.enter(game.start());
        token
    }

    pub(super) fn component_of(&self, vertex: usize) -> usize {
        self.components.get_or_init(|| self.game.components())[vertex]
    }

    pub(super) fn options(&mut self, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        let (game, at) = (self.game, self.path[self.path.len() - 1]);
        meter.charge(game.successors(at).count() as u64 / 8)?;
        if let Some(read) = &mut self.read {
            read.extend(game.successors(at).map(|head| head as u32));
        }
        let heads = game.successors(at).filter(|&head| !self.visited[head]);
        Ok(Turn::ToMove(Player::first_if(self.path.len() % 2 == 1), heads.collect()))
    }

    pub(super) fn enter(&mut self, head: usize) {
        if let Some(read) = &mut self.read {
            read.insert(head as u32);
        }
        self.visited[head] = true;
        self.trail = self.trail.wrapping_add(hash::wide(head as u64));
        self.path.push(head);
    }

    pub(super) fn go_back(&mut self) {
        if let Some(left) = self.path.pop() {
            (self.visited[left], self.trail) = (false, self.trail.wrapping_sub(hash::wide(left as u64)));
        }
    }
}

impl Noting for Token<'_> {
    fn take_read(&mut self) -> FxHashSet<u32> {
        self.read.replace(FxHashSet::default()).unwrap_or_default()
    }

    fn content(&self, vertex: u32) -> u8 {
        self.visited[vertex as usize].into()
    }

    fn summary(&self) -> Key {
        [self.path[self.path.len() - 1] as u64, self.path.len() as u64 % 2]
    }
}
