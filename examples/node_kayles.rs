//! A new game and a textbook reduction to it: QBF to Node Kayles (Schaefer 1978).
//!
//! `cargo run --example node_kayles` tests the reduction, and then finds the bug planted in a copy of it.

use reductio::property::assert_sound;
use reductio::{Game, Literal, Player, Position, Qbf, Quantifier, Reduced, Reduction, Refusal};

/// The players take turns picking a vertex, which goes with all its neighbours. Whoever cannot pick loses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct NodeKayles {
    /// For each vertex, itself and its neighbours, one bit each.
    reach: Vec<u128>,
    left: u128,
    mover: Player,
}

impl Game for NodeKayles {
    const NAME: &'static str = "node-kayles";
    type Move = usize;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self) -> Vec<usize> {
        (0..self.reach.len()).filter(|vertex| self.left >> vertex & 1 == 1).collect()
    }

    fn play(&self, &vertex: &usize) -> Self {
        Self { reach: self.reach.clone(), left: self.left & !self.reach[vertex], mover: self.mover.other() }
    }

    fn size(&self) -> u64 {
        self.reach.len() as u64
    }
}

/// The vertices form levels, each a clique. Level 0 holds the clauses, and level i the i-th variable from the inside.
#[derive(Clone, Copy, PartialEq)]
enum Vertex {
    Clause(usize),
    Literal {
        level: usize,
        value: bool,
    },
    /// Punishes a move on level `spares` that comes before the move on `level`: it clears all else below.
    Enforcer {
        level: usize,
        spares: usize,
    },
}

impl Vertex {
    fn level(self) -> usize {
        match self {
            Self::Clause(_) => 0,
            Self::Literal { level, .. } | Self::Enforcer { level, .. } => level,
        }
    }
}

#[derive(Clone)]
struct QbfKayles {
    /// Leaving them out is the planted bug: nothing then makes the players keep the order of the prefix.
    has_enforcers: bool,
}

impl Reduction for QbfKayles {
    type Source = Qbf;
    type Target = Position<NodeKayles>;

    fn name(&self) -> String {
        "qbf-kayles".to_owned()
    }

    fn reduce(&self, qbf: &Qbf) -> Result<Reduced<Self::Target>, Refusal> {
        // Odd levels are the first player's. Unused levels make the prefix alternate, with "exists" at both ends.
        let mut level_of = vec![0; qbf.prefix().len()];
        let mut levels = 1;
        for &(quantifier, variable) in qbf.prefix().iter().rev() {
            levels += if (levels % 2 == 0) == (quantifier == Quantifier::Exists) { 1 } else { 2 };
            level_of[variable.index()] = levels;
        }
        levels |= 1;
        let literal =
            |it: &Literal| Vertex::Literal { level: level_of[it.variable().index()], value: it.is_positive() };
        let mut clauses: Vec<Vec<Vertex>> =
            qbf.matrix().clauses().iter().map(|it| it.iter().map(literal).collect()).collect();
        // This clause outlasts every move but the last, so that level 0 can always punish an early enforcer.
        clauses.push([true, false].map(|value| Vertex::Literal { level: 1, value }).into());

        let mut vertices = Vec::new();
        for level in (1..=levels).rev() {
            vertices.extend([true, false].map(|value| Vertex::Literal { level, value }));
            vertices.extend((0..level).filter(|_| self.has_enforcers).map(|spares| Vertex::Enforcer { level, spares }));
        }
        vertices.extend((0..clauses.len()).map(Vertex::Clause));
        if vertices.len() > 127 {
            return Err(Refusal("this example keeps a graph in 128 bits".to_owned()));
        }
        let clears = |one: Vertex, other: Vertex| match one {
            _ if one.level() == other.level() => true,
            Vertex::Clause(index) => clauses[index].contains(&other),
            Vertex::Enforcer { level, spares } => other.level() < level && other.level() != spares,
            Vertex::Literal { .. } => false,
        };
        let reach = |&one: &Vertex| {
            let neighbours =
                vertices.iter().enumerate().filter(|&(_, &other)| clears(one, other) || clears(other, one));
            neighbours.map(|(index, _)| 1 << index).sum()
        };
        let game = NodeKayles {
            reach: vertices.iter().map(reach).collect(),
            left: (1 << vertices.len()) - 1,
            mover: Player::First,
        };
        Ok(Position(game).into())
    }

    fn size_bound(&self, qbf: &Qbf) -> u64 {
        let levels = 2 * qbf.prefix().len() + 1;
        (levels * (levels + 2) + qbf.matrix().clauses().len() + 1) as u64
    }

    fn default_size(&self) -> usize {
        3
    }
}

fn main() {
    assert_sound(QbfKayles { has_enforcers: true });
    println!("Schaefer's reduction agrees on every case. Now without its enforcers:");
    let outcome = std::panic::catch_unwind(|| assert_sound(QbfKayles { has_enforcers: false }));
    assert!(outcome.is_err(), "the planted bug went unnoticed");
}

#[cfg(test)]
mod tests {
    use reductio::property::{assert_with_proptest, assert_with_quickcheck};

    use super::*;

    #[test]
    fn the_reduction_is_sound() {
        assert_with_proptest(QbfKayles { has_enforcers: true });
    }

    #[test]
    #[should_panic(expected = "smallest source instance")]
    fn the_planted_bug_is_found() {
        assert_with_quickcheck(QbfKayles { has_enforcers: false });
    }
}
