//! A board without hands that notes all that is read from it.
//!
//! The rules learn of a position only through [`Board::get`]. So whatever they found holds in every position that
//! agrees on the spots that were read.

use rustc_hash::FxHashMap;

use crate::core::{Exhausted, Meter, Player, Square};
use crate::papers::tsume::game::start::Start;
use crate::papers::tsume::game::{Kind, Move, Piece};

const READS_PER_NODE: u64 = 256;
/// Later spots are not noted, so that one look along a huge board cannot fill the memory.
const MOST_NOTED: usize = 1 << 23;

/// One thing that can be known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Spot {
    Square(Square),
    /// Whether the player has an unpromoted pawn on this file.
    Pawn(Player, i32),
    King(Player),
    /// Where a lance, bishop or rook stands. They are numbered in reading order.
    Slider(u32),
    DefenderToMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Value {
    Nothing,
    Yes,
    Piece(Piece),
    At(Square),
}

/// A spot that was read, with its first value and its last.
pub(super) type Note = (Spot, [Value; 2]);

pub(super) struct Board<'a> {
    pub start: Start<'a>,
    /// What the squares of `start` do not tell.
    index: FxHashMap<Spot, Value>,
    /// What has changed since.
    settled: FxHashMap<Spot, Value>,
    notes: FxHashMap<Spot, [Value; 2]>,
    /// The values that were overwritten, in order.
    log: Vec<(Spot, Value)>,
    unpaid_reads: u64,
}

impl<'a> Board<'a> {
    /// The attacker is to move.
    pub(super) fn new(start: Start<'a>) -> Self {
        let (mut index, mut sliders) = (FxHashMap::default(), Vec::new());
        for (square, piece) in start.pieces() {
            index.extend(index_entry(square, piece));
            if is_slider(piece) {
                sliders.push(square);
            }
        }
        sliders.sort_unstable();
        index.extend((0..).map(Spot::Slider).zip(sliders.into_iter().map(Value::At)));
        let (settled, notes) = Default::default();
        Self { start, index, settled, notes, log: Vec::new(), unpaid_reads: 0 }
    }

    #[inline]
    pub(super) fn get(&mut self, spot: Spot) -> Value {
        self.unpaid_reads += 1;
        self.notes.get(&spot).map(|&[_, now]| now).unwrap_or_else(|| self.note(spot))
    }

    fn note(&mut self, spot: Spot) -> Value {
        let value = match (self.settled.get(&spot), spot) {
            (Some(&value), _) => value,
            (None, Spot::Square(square)) => self.start.piece_at(square).map_or(Value::Nothing, Value::Piece),
            (None, _) => self.index.get(&spot).copied().unwrap_or(Value::Nothing),
        };
        if self.notes.len() < MOST_NOTED {
            self.notes.insert(spot, [value; 2]);
        }
        value
    }

    fn set(&mut self, spot: Spot, value: Value) {
        let old = self.get(spot);
        self.log.push((spot, old));
        self.notes.entry(spot).or_insert([old; 2])[1] = value;
    }

    pub(super) fn piece(&mut self, square: Square) -> Option<Piece> {
        if let Value::Piece(piece) = self.get(Spot::Square(square)) { Some(piece) } else { None }
    }

    pub(super) fn place_of(&mut self, spot: Spot) -> Option<Square> {
        if let Value::At(square) = self.get(spot) { Some(square) } else { None }
    }

    pub(super) fn sliders(&mut self) -> Vec<Square> {
        (0..).map_while(|number| self.place_of(Spot::Slider(number))).collect()
    }

    pub(super) fn is_attacking(&mut self) -> bool {
        self.get(Spot::DefenderToMove) == Value::Nothing
    }

    pub(super) fn mover(&mut self) -> Player {
        if self.is_attacking() { self.start.attacker() } else { self.start.attacker().other() }
    }

    /// Makes a move. Gives the kind that enters or leaves the mover's hand, with 1 or -1.
    pub(super) fn play(&mut self, played: Move) -> Option<(Kind, i32)> {
        let (kind, change) = match played {
            Move::Drop { kind, .. } => (kind, Some((kind, -1))),
            Move::Shift { from, to, promote } => {
                let kind = self.lift(from).expect("a move starts from a piece");
                (kind.promoted().filter(|_| promote).unwrap_or(kind), self.lift(to).map(|taken| (taken.base(), 1)))
            }
        };
        let piece = Piece::new(self.mover(), kind);
        self.mark(played.to(), piece, true);
        let turn = if self.is_attacking() { Value::Yes } else { Value::Nothing };
        self.set(Spot::DefenderToMove, turn);
        change
    }

    fn lift(&mut self, square: Square) -> Option<Kind> {
        self.piece(square).inspect(|&piece| self.mark(square, piece, false)).map(|piece| piece.kind)
    }

    /// Writes a piece's coming or going in every spot that tells of it.
    fn mark(&mut self, square: Square, piece: Piece, is_there: bool) {
        for (spot, value) in index_entry(square, piece).into_iter().chain([(Spot::Square(square), Value::Piece(piece))])
        {
            self.set(spot, if is_there { value } else { Value::Nothing });
        }
        if is_slider(piece) {
            let mut sliders = self.sliders();
            sliders.retain(|&other| other != square);
            if is_there {
                sliders.push(square);
            }
            sliders.sort_unstable();
            for (number, value) in (0..).zip(sliders.into_iter().map(Value::At).chain([Value::Nothing])) {
                self.set(Spot::Slider(number), value);
            }
        }
    }

    /// The moment to give to [`rewind`](Self::rewind).
    pub(super) fn now(&self) -> usize {
        self.log.len()
    }

    pub(super) fn rewind(&mut self, moment: usize) {
        for (spot, old) in self.log.drain(moment..).rev() {
            self.notes.entry(spot).and_modify(|[_, now]| *now = old);
        }
    }

    /// The spots that differ from the start, sorted.
    pub(super) fn changes(&mut self) -> Vec<(Spot, Value)> {
        self.unpaid_reads += self.notes.len() as u64;
        let changed = self.notes.iter().filter(|(_, [first, now])| first != now);
        itertools::sorted(changed.map(|(&spot, &[_, now])| (spot, now))).collect()
    }

    /// All that was read since the last call, with the changed spots first. The moves made meanwhile are forgotten.
    pub(super) fn take_notes(&mut self) -> Result<Vec<Note>, Exhausted> {
        self.log.clear();
        let mut notes: Vec<_> = self.notes.drain().collect();
        self.notes.shrink_to(4 * notes.len());
        itertools::partition(&mut notes, |(_, [first, last])| first != last);
        if notes.len() < MOST_NOTED { Ok(notes) } else { Err(Exhausted::Memory) }
    }

    /// Changes the position under the notes, which must have been taken.
    pub(super) fn settle(&mut self, values: impl Iterator<Item = (Spot, Value)>) {
        self.settled.extend(values.inspect(|_| self.unpaid_reads += 1));
    }

    /// Goes back to the first position. The notes must have been taken.
    pub(super) fn unsettle(&mut self) {
        self.settled = FxHashMap::default();
    }

    pub(super) fn pay(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let nodes = self.unpaid_reads / READS_PER_NODE;
        self.unpaid_reads %= READS_PER_NODE;
        meter.charge(nodes)
    }
}

fn index_entry(square: Square, Piece { owner, kind }: Piece) -> Option<(Spot, Value)> {
    match kind {
        Kind::Pawn => Some((Spot::Pawn(owner, square.x), Value::Yes)),
        Kind::King => Some((Spot::King(owner), Value::At(square))),
        _ => None,
    }
}

fn is_slider(piece: Piece) -> bool {
    matches!(piece.kind, Kind::Lance | Kind::Bishop | Kind::Rook | Kind::Horse | Kind::Dragon)
}
