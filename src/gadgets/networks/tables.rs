//! Tables of few ports, in a form that is quick to join.

use smallvec::{SmallVec, smallvec};

use super::closure::Algebra;
use super::netlist::Netlist;
use crate::gadgets::boards::Behaviour;

/// The solutions of each row. The first port has the highest bit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SmallTable(pub SmallVec<[u8; 16]>);

impl SmallTable {
    pub(crate) fn ports(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    /// Larger numbers are cut to 255.
    pub(crate) fn of(behaviour: &Behaviour, ports: usize) -> Self {
        let mut entries = smallvec![0; 1 << ports];
        if let Behaviour::Rows(rows) = behaviour {
            for (&row, count) in rows {
                entries[usize::from(row)] = count.as_ref().map_or(1, |count| count.try_into().unwrap_or(u8::MAX));
            }
        }
        Self(entries)
    }

    pub(super) fn behaviour(&self) -> Behaviour {
        Behaviour::Rows(
            (0..).zip(&self.0).filter(|it| *it.1 > 0).map(|(row, &count)| (row, Some(count.into()))).collect(),
        )
    }
}

/// The entries of the table in which port `i` is what port `order[i]` was.
pub(crate) fn reordered<T: Copy>(entries: &[T], order: &[usize]) -> impl Iterator<Item = T> {
    let last = order.len().saturating_sub(1);
    let old_row = move |row: usize| {
        order.iter().enumerate().map(|(new, old)| (row >> (last - new) & 1) << (last - old)).sum::<usize>()
    };
    (0..entries.len()).map(move |row| entries[old_row(row)])
}

pub(crate) struct Tables {
    /// Whether a wire has different bits at its two ends.
    pub is_directed: bool,
    /// A network with more in some row is dropped. With `None`, it matters only whether there are any.
    pub most_solutions: Option<u8>,
    pub may_leave_open: bool,
}

impl Algebra for Tables {
    type Behaviour = SmallTable;

    fn has_branches(&self) -> bool {
        false
    }

    fn may_leave_open(&self) -> bool {
        self.may_leave_open
    }

    fn states(&self, _: &SmallTable) -> usize {
        1
    }

    fn reordered(&self, table: &SmallTable, order: &[usize]) -> SmallTable {
        SmallTable(reordered(&table.0, order).collect())
    }

    fn wired(&self, parts: &[&SmallTable], Netlist { wires, ports, .. }: &Netlist) -> Option<SmallTable> {
        // The bits that each wire sets in the row of each part, and last in that of the network.
        let (mut flips, mut rows): (SmallVec<[[usize; 3]; 16]>, _) = (smallvec![[0; 3]; wires.len()], [0; 3]);
        for (wire, ends) in wires.iter().enumerate() {
            for (rank, &(part, port)) in ends.iter().enumerate() {
                let bit = 1 << (parts[part].ports() - 1 - port);
                flips[wire][part] |= bit;
                rows[part] |= if self.is_directed && rank == 1 { bit } else { 0 };
            }
        }
        ports.iter().rev().enumerate().for_each(|(rank, &wire)| flips[wire][2] = 1 << rank);
        let mut sums: SmallVec<[u32; 16]> = smallvec![0; 1 << ports.len()];
        // In Gray's order, one wire changes at a time.
        for step in 1..=1_usize << wires.len() {
            sums[rows[2]] += parts.iter().zip(rows).map(|(part, row)| u32::from(part.0[row])).product::<u32>();
            let flip = flips.get(step.trailing_zeros() as usize).unwrap_or(&[0; 3]);
            rows = [0, 1, 2].map(|at| rows[at] ^ flip[at]);
        }
        let entry = |&sum: &u32| match self.most_solutions {
            Some(most) => u8::try_from(sum).ok().filter(|&count| count <= most),
            None => Some(u8::from(sum > 0)),
        };
        sums.iter().map(entry).collect::<Option<_>>().map(SmallTable)
    }
}
