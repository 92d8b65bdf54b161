//! A gadget as something to change: its edits, and how far it is from its claim.

use itertools::{Itertools, iproduct};

use super::automaton::Label;
use super::behaviour::{Behaviour, Kind, visit};
use super::file::are_side_by_side;
use super::gadget::Gadget;
use super::game::Game;
use crate::core::picture::Point;
use crate::core::{Budget, Meter, Random};

/// A candidate that needs more is too loose to be a gadget that anyone wants.
const CANDIDATE_NODES: u64 = 3000;
pub(super) const HOPELESS: f64 = 1000.0;
/// What is missing weighs more than what is extra, or a drawing of nothing but walls would be hard to leave.
const MISSING: f64 = 2.0;
const ANY_FAULT: f64 = 0.3;

/// The cells that one edit sets.
pub(crate) type Patch = Vec<(Point, char)>;

impl Gadget {
    pub(super) fn at(&self, (x, y): Point) -> Option<char> {
        self.rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    /// The cells that may change: all but the border of a traversal.
    pub(super) fn inner_cells(&self) -> Vec<Point> {
        let rim = i64::from(self.kind == Kind::Traversal);
        iproduct!(rim..self.rows.len() as i64 - rim, rim..self.rows[0].len() as i64 - rim)
            .map(|(y, x)| (x, y))
            .collect()
    }

    /// What a single cell may be set to. A game that lists its `pieces` has no other loose symbols.
    pub(super) fn loose_symbols(&self) -> Vec<char> {
        let look = self.game.look();
        [look.wall, look.floor]
            .into_iter()
            .chain(look.others.iter().copied().filter(|_| look.pieces.is_empty()))
            .collect()
    }

    /// The whole piece that has a cell here, as an edit that takes it away.
    fn removal(&self, cell: Point) -> Option<Patch> {
        let look = self.game.look();
        let placements = look
            .pieces
            .iter()
            .flat_map(|piece| piece.iter().map(move |&(own, _)| moved(piece, (cell.0 - own.0, cell.1 - own.1))));
        let found =
            placements.into_iter().find(|patch| patch.iter().all(|&(cell, symbol)| self.at(cell) == Some(symbol)))?;
        Some(found.into_iter().map(|(cell, _)| (cell, look.floor)).collect())
    }

    /// Every edit: a cell set, or one of the game's pieces placed or removed.
    pub(crate) fn edits(&self) -> Vec<Patch> {
        let (cells, look, symbols) = (self.inner_cells(), self.game.look(), self.loose_symbols());
        let is_bare =
            |cell: &Point| cells.contains(cell) && [Some(look.wall), Some(look.floor)].contains(&self.at(*cell));
        let at_cell = |&cell: &Point| match self.removal(cell) {
            Some(removal) => Vec::from_iter((removal[0].0 == cell).then_some(removal)),
            None => {
                let placed = look
                    .pieces
                    .iter()
                    .map(|piece| moved(piece, cell))
                    .filter(|patch| patch.iter().all(|(cell, _)| is_bare(cell)));
                symbols
                    .iter()
                    .filter(|&&symbol| Some(symbol) != self.at(cell))
                    .map(|&symbol| vec![(cell, symbol)])
                    .chain(placed)
                    .collect()
            }
        };
        cells.iter().flat_map(at_cell).collect()
    }

    pub(crate) fn patched(&self, patch: &[(Point, char)]) -> Self {
        let mut next = self.clone();
        let on_board = patch.iter().filter(|&&(cell, _)| self.at(cell).is_some());
        on_board.for_each(|&((x, y), symbol)| next.rows[y as usize][x as usize] = symbol);
        next
    }

    /// After a random edit, which first clears away any piece that it lands on.
    pub(super) fn scribbled(&self, cells: &[Point], random: &mut Random) -> Self {
        let (look, symbols, cell) = (self.game.look(), self.loose_symbols(), cells[random.below(cells.len())]);
        let patch = match random.below(look.pieces.len() + symbols.len().min(3)) {
            choice if choice < look.pieces.len() => moved(&look.pieces[choice], cell),
            choice => vec![(
                cell,
                symbols[if choice - look.pieces.len() < 2 {
                    choice - look.pieces.len()
                } else {
                    random.within(2..=symbols.len() - 1)
                }],
            )],
        };
        if !patch.iter().all(|(cell, _)| cells.contains(cell)) {
            return self.clone();
        }
        self.patched(
            &patch.iter().filter_map(|&(cell, _)| self.removal(cell)).flatten().chain(patch.clone()).collect_vec(),
        )
    }

    /// Where a port may stand.
    pub(super) fn port_places(&self) -> Vec<Point> {
        let last = (self.rows[0].len() as i64 - 1, self.rows.len() as i64 - 1);
        let edges =
            |&(x, y): &Point| [x == 0, y == 0, x == last.0, y == last.1].into_iter().filter(|&is_on| is_on).count();
        iproduct!(0..=last.0, 0..=last.1)
            .filter(|cell| match self.kind {
                Kind::Traversal => edges(cell) == 1,
                Kind::Slide => edges(cell) > 0,
                Kind::Table => true,
            })
            .collect()
    }

    /// With a port in another place, if it may stand there.
    pub(super) fn with_port(&self, port: usize, to: Point) -> Option<Self> {
        let clashes = |&other: &Point| other == to || self.kind == Kind::Traversal && are_side_by_side(other, to);
        if self.ports.iter().enumerate().any(|(other, place)| other != port && clashes(place)) {
            return None;
        }
        let look = self.game.look();
        let mut next = match self.kind {
            Kind::Traversal => self.patched(&[(self.ports[port], look.wall), (to, look.floor)]),
            _ => self.clone(),
        };
        next.ports[port] = to;
        Some(next)
    }

    pub(crate) fn open_cells(&self) -> usize {
        self.rows.iter().flatten().filter(|&&symbol| symbol != self.game.look().wall).count()
    }

    pub(super) fn piece_cells(&self) -> usize {
        self.open_cells() - self.rows.iter().flatten().filter(|&&symbol| symbol == self.game.look().floor).count()
    }

    pub(super) fn glance(&self, budget: &Budget) -> Option<Behaviour> {
        self.observe(&mut brief(budget)).ok()
    }

    /// With a wall on each cell that no port is joined to, where that is known to change nothing.
    pub(super) fn core(&self) -> Vec<char> {
        let (wall, width) = (self.game.look().wall, self.rows[0].len());
        if self.kind != Kind::Traversal || !matches!(&self.game, Game::Rules(book) if book.stops_at_walls) {
            return self.rows.concat();
        }
        let (mut core, mut pending) = (vec![wall; width * self.rows.len()], self.ports.clone());
        while let Some(cell @ (x, y)) = pending.pop() {
            if let Some(symbol) =
                self.at(cell).filter(|&it| it != wall && core[y as usize * width + x as usize] == wall)
            {
                core[y as usize * width + x as usize] = symbol;
                pending.extend(iproduct!(x - 1..=x + 1, y - 1..=y + 1));
            }
        }
        core
    }

    /// The behaviour, unless the first visits alone put it further than `most` from the claim. Most candidates end so.
    fn glance_within(&self, most: f64, budget: &Budget) -> Option<Behaviour> {
        let Some(Behaviour::Visits(claimed)) = self.claim.as_ref()?.exact() else { return self.glance(budget) };
        let mut least = 0.0;
        let rejects = |entry: usize, made: &[(Label, usize)]| {
            for label in (0..self.ports.len()).map(|exit| visit(entry, exit)) {
                let [is_made, is_claimed] = [made, &claimed.steps[0]].map(|steps| steps.iter().any(|it| it.0 == label));
                least += if is_made == is_claimed {
                    0.0
                } else if is_made {
                    1.0
                } else {
                    MISSING
                };
            }
            least > 0.0 && least + ANY_FAULT > most
        };
        self.bench().visits(rejects, &mut brief(budget)).ok().map(Behaviour::Visits)
    }

    /// 0 if the claim holds. Otherwise each sequence that differs counts, and a short one most. Past `most` it may be given
    /// as hopeless.
    pub(super) fn distance(&self, most: f64, budget: &Budget) -> f64 {
        let Some((claim, actual)) = self.claim.as_ref().zip(self.glance_within(most, budget)) else { return HOPELESS };
        let weight = |length: usize| 0.4_f64.powi(length.min(20) as i32 - 1 - i32::from(self.kind == Kind::Slide));
        let differences = actual.differences(&claim.asked_of(&actual));
        let sum: f64 =
            differences.iter().map(|it| weight(it.labels.len()) * if it.is_in_first { 1.0 } else { MISSING }).sum();
        sum + if differences.is_empty() { 0.0 } else { ANY_FAULT } + if claim.suits(&self.order()) { 0.0 } else { 1.0 }
    }
}

fn brief(budget: &Budget) -> Meter {
    budget.nodes(budget.nodes.unwrap_or(CANDIDATE_NODES)).start(0)
}

fn moved(piece: &[(Point, char)], by: Point) -> Patch {
    piece.iter().map(|&((x, y), symbol)| ((x + by.0, y + by.1), symbol)).collect()
}
