//! The board for the search by runs: it plays a run, and notes all that it depends on. The attacker is `First`, and his
//! hand is the stock. The rules must have a bounded [`sight`](Position::sight).

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use crate::core::{Exhausted, Meter, Player, Square};
use crate::papers::tsume::game::grid::{CHUNK_SIDE, Chunk, ChunkKey, locate, square_at};
use crate::papers::tsume::game::options::Sight;
use crate::papers::tsume::game::setup::MAX_IN_HAND;
use crate::papers::tsume::game::{Kind, Move, Piece, Played, Position};
use crate::search::Landmark;
use crate::search::runs::{Patch, Recording, RunBoard, RunSearch, State, Stock, Terms, UNBOUNDED};

/// Whether the attacker has a pawn on a file is treated as the content of a square in this rank, off the board.
const PAWN_FILE_RANK: i32 = -2 * CHUNK_SIDE;

pub(super) struct RecordingBoard {
    position: Position,
    history: Vec<Played>,
}

pub(super) fn run_search(start: &Position) -> RunSearch<RecordingBoard> {
    RunSearch::new(RecordingBoard { position: start.clone(), history: Vec::new() })
}

impl RecordingBoard {
    /// Its runs hold for any number of pawns in the attacker's hand.
    pub(super) fn with_pawns_to_spare(start: &Position) -> Self {
        let mut position = start.clone();
        position.hands[start.attacker()][Kind::Pawn] = MAX_IN_HAND;
        Self { position, history: Vec::new() }
    }

    pub(super) fn options(&mut self, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        self.position.options(meter)
    }

    /// Records a run on the board as it would be with the changes of these runs, whether or not play can lead there.
    /// It ends in [`Exhausted::Unsuited`] if the first move is not legal then.
    pub(super) fn record_after<'a>(
        &mut self,
        runs: impl Iterator<Item = &'a [Patch<Option<Piece>>]>,
        (king, mover, first): (Square, Player, Move),
        meter: &mut Meter,
    ) -> Result<Recording<Move, Option<Piece>>, Exhausted> {
        let (attacker, home) = (self.position.attacker(), self.position.king());
        let crown = self.position.piece_at(home);
        let mut squares = FxHashMap::from_iter([(home, None)]);
        for patch in runs.flatten().filter(|patch| patch.key.1 * CHUNK_SIDE != PAWN_FILE_RANK) {
            meter.charge(u64::from(patch.changed != 0))?;
            let changed = (0..patch.after.len()).filter(|index| patch.changed >> index & 1 == 1);
            squares
                .extend(changed.map(|at| (square_at(patch.key, at), patch.after[at].filter(|&it| Some(it) != crown))));
        }
        squares.insert(king, crown);
        let turn = if mover == Player::First { attacker } else { attacker.other() };
        let earlier = self.position.rearrange(squares.into_iter().collect(), turn);
        if !self.options(meter)?.contains(&first) {
            return Err(Exhausted::Unsuited);
        }
        let recording = self.record(Some(first), meter)?;
        self.position.rearrange(earlier, attacker);
        Ok(recording)
    }
}

/// The defender's hand follows from the rest.
pub(super) fn state_of(position: &Position) -> State {
    (position.board_fingerprint(), Kind::IN_HAND.map(|kind| position.hand(position.attacker())[kind].into()))
}

impl RunBoard for RecordingBoard {
    type Move = Move;
    type Cell = Option<Piece>;

    const HAS_STOCK: bool = true;

    fn state(&self) -> State {
        state_of(&self.position)
    }

    fn record(&mut self, first: Option<Move>, meter: &mut Meter) -> Result<Recording<Move, Self::Cell>, Exhausted> {
        let (hands, (fingerprint, hand), position) = (self.position.hands, self.state(), &mut self.position);
        let mut recorder =
            Recorder { hand, position, moves: Vec::new(), read: FxHashMap::default(), terms: Terms::FREE };
        let options = recorder.play_out(first, meter)?;
        let Recorder { position, moves, read, mut terms, .. } = recorder;
        terms.fingerprint_change = position.board_fingerprint().wrapping_sub(fingerprint);
        let (king, mover) = (position.king(), Player::first_if(position.turn() == position.attacker()));
        let patch = |(key, (read, before))| Patch::new(key, read, before, snapshot(position, key));
        let patches = read.into_iter().map(patch).collect();
        moves.iter().rev().for_each(|&played| position.unmake(played));
        position.hands = hands;
        let moves = moves.iter().map(|made| made.played).collect();
        Ok(Recording { moves, patches, terms, place: [king.x as u64, king.y as u64], mover, options })
    }

    fn play(&mut self, legal: Move) {
        self.history.push(self.position.make(legal));
    }

    fn undo(&mut self) {
        if let Some(played) = self.history.pop() {
            self.position.unmake(played);
        }
    }
}

struct Recorder<'a> {
    position: &'a mut Position,
    moves: Vec<Played>,
    /// For each chunk, the squares read and what it first held.
    read: FxHashMap<ChunkKey, (u64, Chunk)>,
    terms: Terms,
    /// The hand at the start, with the pieces lent since.
    hand: Stock,
}

impl Recorder<'_> {
    fn play_out(&mut self, first: Option<Move>, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        self.look_around();
        if let Some(first) = first {
            if let Move::Drop { kind, .. } = first
                && self.hand[kind as usize] == 0
            {
                self.lend(kind, 1);
            }
            self.play(first);
        }
        let mut landmark = Landmark::new(self.position.board_fingerprint());
        let mut repeats = false;
        loop {
            let attacking = self.position.turn() == self.position.attacker();
            let options = if attacking { self.checks(meter)? } else { self.position.options(meter)? };
            let ([only], false) = (&options[..], repeats) else { return Ok(options) };
            self.play(*only);
            repeats = landmark.is_repeat(self.position.board_fingerprint());
        }
    }

    fn checks(&mut self, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        let attacker = self.position.attacker();
        let front = self.position.king() + (0, -attacker.forward());
        let mut takes_pawn = self.position.piece_at(front).is_none();
        if takes_pawn {
            self.read_file(front.x);
            takes_pawn = !self.position.has_pawn_on_file(attacker, front.x);
        }
        let mut checks = self.position.options(meter)?;
        for kind in Kind::IN_HAND {
            if self.position.hand(attacker)[kind] > 0 || (kind == Kind::Pawn && !takes_pawn) {
                continue;
            }
            // Playing on with a lent piece finds how many the run needs, so one run serves every smaller hand.
            let has_spent = self.terms.least[kind as usize] > 0 || kind == Kind::Pawn;
            if checks.is_empty() && has_spent && self.terms.most[kind as usize] == UNBOUNDED {
                self.lend(kind, 1);
                checks = self.position.options(meter)?;
                if checks.len() <= 1 {
                    continue;
                }
                checks.clear();
                self.lend(kind, -1);
            }
            self.terms.most[kind as usize] = self.hand[kind as usize];
        }
        Ok(checks)
    }

    fn lend(&mut self, kind: Kind, count: i32) {
        let attacker = self.position.attacker();
        let held = &mut self.position.hands[attacker][kind];
        *held = held.wrapping_add_signed(count);
        self.hand[kind as usize] += i64::from(count);
    }

    fn play(&mut self, chosen: Move) {
        let attacker = self.position.attacker();
        let attacking = self.position.turn() == attacker;
        let is_attacking_pawn = |square| self.position.piece_at(square) == Some(Piece::new(attacker, Kind::Pawn));
        let changes_file = match chosen {
            Move::Drop { kind, .. } => kind == Kind::Pawn,
            Move::Shift { from, to, promote } => is_attacking_pawn(to) || (promote && is_attacking_pawn(from)),
        };
        if changes_file {
            self.read_file(chosen.to().x);
        }
        let king = self.position.king();
        let played = self.position.make(chosen);
        self.moves.push(played);
        let Terms { least, gain, .. } = &mut self.terms;
        match (chosen, played.captured) {
            (Move::Drop { kind, .. }, _) => {
                gain[kind as usize] -= 1;
                least[kind as usize] = least[kind as usize].max(-gain[kind as usize]);
            }
            (_, Some(captured)) if attacking => gain[captured.base() as usize] += 1,
            _ => {}
        }
        if self.position.king() != king {
            self.look_around();
        }
    }

    /// Marks the squares in sight. Every move is within sight, so a chunk is met before it changes.
    fn look_around(&mut self) {
        let Sight { x, y } = self.position.sight().expect("sight stays bounded throughout play");
        let (first, last) = (locate(Square::new(*x.start(), *y.start())).0, locate(Square::new(*x.end(), *y.end())).0);
        for key in itertools::iproduct!(first.0..=last.0, first.1..=last.1) {
            let within = |range: &std::ops::RangeInclusive<i32>, chunk: i32| {
                (range.start() - chunk * CHUNK_SIDE).max(0)..=(range.end() - chunk * CHUNK_SIDE).min(CHUNK_SIDE - 1)
            };
            let row: u64 = within(&x, key.0).map(|column| 1 << column).sum();
            self.read(key, within(&y, key.1).map(|rank| row << (rank * CHUNK_SIDE)).sum());
        }
    }

    fn read_file(&mut self, x: i32) {
        let (key, index) = locate(Square::new(x, PAWN_FILE_RANK));
        self.read(key, 1 << index);
    }

    fn read(&mut self, key: ChunkKey, squares: u64) {
        self.read.entry(key).or_insert_with(|| (0, snapshot(self.position, key))).0 |= squares;
    }
}

pub(super) fn snapshot(position: &Position, key: ChunkKey) -> Chunk {
    let mut chunk = *position.grid.chunk(key);
    if key.1 * CHUNK_SIDE == PAWN_FILE_RANK {
        let pawn = Piece::new(position.attacker(), Kind::Pawn);
        for (x, cell) in (key.0 * CHUNK_SIDE..).zip(&mut chunk[..CHUNK_SIDE as usize]) {
            *cell = position.has_pawn_on_file(pawn.owner, x).then_some(pawn);
        }
    }
    chunk
}
