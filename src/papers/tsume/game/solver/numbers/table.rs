//! The transposition table. It holds only facts about positions, never about the way to them.
//!
//! The entries of one board lie together, so one probe also meets the other hands seen on that board.
//! More in hand never hurts the attacker: he has every check that he had, and the defender,
//! who holds the rest, has no new reply.

use super::value::Value;
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::solver::game::Key;
use crate::papers::tsume::game::solver::stock::Stock;

const FIRST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Entry {
    board: u64,
    hand: Stock,
    /// 0 for a mate.
    proof: u32,
    /// 0 for an escape.
    disproof: u32,
    /// The length for a decided position, and otherwise the least depth at which it was met.
    plies: u32,
    /// The nodes spent on it; 0 in a free slot.
    work: u32,
}

impl Entry {
    fn is_open(&self) -> bool {
        self.proof != 0 && self.disproof != 0
    }

    /// Whether an older entry for the same board has nothing to add to this one.
    fn supersedes(&self, old: &Self) -> bool {
        if self.proof == 0 {
            old.hand.covers(self.hand) && (old.is_open() || (old.proof == 0 && old.plies >= self.plies))
        } else if self.disproof == 0 {
            self.hand.covers(old.hand) && (old.is_open() || (old.disproof == 0 && old.plies <= self.plies))
        } else {
            old.hand == self.hand && old.is_open()
        }
    }
}

pub(super) struct Found {
    pub value: Value,
    /// The least depth at which this very position was searched and left open.
    pub depth: Option<u32>,
}

pub(super) struct Table {
    slots: Vec<Entry>,
    used: usize,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { slots: vec![Entry::default(); FIRST_SLOTS], used: 0 }
    }

    /// Starts to fetch a board's entries, so that the waits for several boards overlap.
    pub(super) fn warm(&self, key: Key) {
        std::hint::black_box(self.slots[self.home(key.board)].work);
    }

    /// What is known of a position from which mate must come within `plies_left`.
    pub(super) fn find(&self, key: Key, plies_left: u32, guess: (u32, u32)) -> Found {
        let mut own = None;
        let (mut least_proof, mut least_disproof) = guess;
        for entry in self.entries(key.board) {
            let (richer, poorer) = (key.hand.covers(entry.hand), entry.hand.covers(key.hand));
            let Entry { plies, hand, .. } = *entry;
            if entry.proof == 0 {
                if richer && plies <= plies_left {
                    return Found { value: Value::Mate { plies, hand }, depth: None };
                }
            } else if entry.disproof == 0 {
                if poorer && plies > plies_left {
                    return Found { value: Value::Escape { plies, hand, cycle: None }, depth: None };
                }
            } else if richer && poorer {
                own = Some(entry);
            } else if richer {
                least_disproof = least_disproof.max(entry.disproof);
            } else if poorer {
                least_proof = least_proof.max(entry.proof);
            }
        }
        let (proof, disproof) = own.map_or((least_proof, least_disproof), |own| (own.proof, own.disproof));
        Found { value: Value::Open { proof, disproof }, depth: own.map(|own| own.plies) }
    }

    /// The length of the shortest mate that is known, and the hand that it needs.
    pub(super) fn shortest_mate(&self, key: Key) -> Option<(u32, Stock)> {
        let mates = self.entries(key.board).filter(|entry| entry.proof == 0 && key.hand.covers(entry.hand));
        mates.min_by_key(|entry| entry.plies).map(|entry| (entry.plies, entry.hand))
    }

    /// Records a value that has no proviso.
    pub(super) fn store(
        &mut self,
        key: Key,
        value: Value,
        depth: u32,
        work: u64,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        let (proof, disproof, plies, hand) = match value {
            Value::Open { proof, disproof } => (proof, disproof, depth, key.hand),
            Value::Mate { plies, hand } => (0, 1, plies, hand),
            Value::Escape { plies, hand, .. } => (1, 0, plies, hand),
        };
        let mut new =
            Entry { board: key.board, hand, proof, disproof, plies, work: work.clamp(1, u32::MAX.into()) as u32 };
        let mut index = self.home(key.board);
        while let old @ Entry { work: 1.., .. } = self.slots[index] {
            if old.board != key.board || !new.supersedes(&old) {
                index = self.next(index);
                continue;
            }
            new.work = new.work.saturating_add(old.work);
            if new.is_open() {
                self.slots[index] = Entry { plies: depth.min(old.plies), ..new };
                return Ok(());
            }
            self.remove(index);
        }
        self.slots[index] = new;
        self.used += 1;
        if self.used > self.slots.len() / 2 { self.make_room(meter) } else { Ok(()) }
    }

    /// Frees a slot, and moves later entries back so that none lies beyond a gap from its home.
    fn remove(&mut self, mut gap: usize) {
        let mask = self.slots.len() - 1;
        let mut index = self.next(gap);
        while let entry @ Entry { work: 1.., .. } = self.slots[index] {
            if index.wrapping_sub(self.home(entry.board)) & mask >= index.wrapping_sub(gap) & mask {
                self.slots[gap] = entry;
                gap = index;
            }
            index = self.next(index);
        }
        self.slots[gap] = Entry::default();
        self.used -= 1;
    }

    fn make_room(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        if meter.reserve(2 * size_of_val(&self.slots[..]) as u64).is_err() {
            return self.forget_cheap_entries();
        }
        let larger = vec![Entry::default(); 2 * self.slots.len()];
        for entry in std::mem::replace(&mut self.slots, larger) {
            self.place(entry);
        }
        Ok(())
    }

    /// Frees a third of the entries. Mates stay, because the certificate is read from them.
    fn forget_cheap_entries(&mut self) -> Result<(), Exhausted> {
        let rank = |entry: &Entry| entry.work.checked_ilog2().filter(|_| entry.proof != 0);
        let mut counts = [0; u32::BITS as usize];
        self.slots.iter().filter_map(rank).for_each(|rank| counts[rank as usize] += 1);
        let mut freed = 0;
        let enough = counts.iter().position(|count| {
            freed += count;
            freed >= self.used / 3
        });
        let highest_rank = enough.ok_or(Exhausted::Memory)? as u32;
        self.used -= freed;
        // Starting at a free slot, each entry that stays moves back to the first gap from its home.
        let start = self.slots.iter().position(|entry| entry.work == 0).unwrap_or(0);
        for index in (start..self.slots.len()).chain(0..start) {
            let entry = std::mem::take(&mut self.slots[index]);
            if rank(&entry).is_none_or(|rank| rank > highest_rank) {
                self.place(entry);
            }
        }
        Ok(())
    }

    fn place(&mut self, entry: Entry) {
        if entry.work != 0 {
            let mut index = self.home(entry.board);
            while self.slots[index].work != 0 {
                index = self.next(index);
            }
            self.slots[index] = entry;
        }
    }

    fn entries(&self, board: u64) -> impl Iterator<Item = &Entry> {
        let indices = std::iter::successors(Some(self.home(board)), |&index| Some(self.next(index)));
        let cluster = indices.map(|index| &self.slots[index]).take_while(|entry| entry.work != 0);
        cluster.filter(move |entry| entry.board == board)
    }

    fn home(&self, board: u64) -> usize {
        board as usize & (self.slots.len() - 1)
    }

    fn next(&self, index: usize) -> usize {
        (index + 1) & (self.slots.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Budget, Random};

    #[test]
    fn a_full_table_forgets_cheap_entries_but_no_mate() {
        let meter = Budget::default().megabytes(1).start(u64::MAX);
        let (mut table, mut random) = (Table::new(), Random::new(1));
        let mut mates = Vec::new();
        for index in 0..50_000 {
            let key = Key { board: random.bits(), hand: Stock::EMPTY };
            table.store(key, Value::Open { proof: 2, disproof: 3 }, 0, random.below(1000) as u64, &meter).unwrap();
            if index % 20 == 0 {
                table.store(key, Value::Mate { plies: 5, hand: key.hand }, 0, 1, &meter).unwrap();
                mates.push(key);
            }
        }
        assert!(size_of_val(&table.slots[..]) <= 1 << 20);
        assert_eq!(table.used, table.slots.iter().filter(|entry| entry.work != 0).count());
        assert!(mates.iter().all(|&key| table.shortest_mate(key) == Some((5, Stock::EMPTY))));

        let mate = Value::Mate { plies: 1, hand: Stock::EMPTY };
        let flood = (0..50_000)
            .try_for_each(|_| table.store(Key { board: random.bits(), hand: Stock::EMPTY }, mate, 0, 1, &meter));
        assert_eq!(flood, Err(Exhausted::Memory));
    }
}
