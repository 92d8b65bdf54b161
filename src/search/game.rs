//! A user's own two-player game: the rules go in, and a solver with certificates comes out.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::and_or::{Cursor, Search, Side, Turn};
use crate::core::picture::Picture;
use crate::core::{Answer, Draw, Exhausted, Goal, InputError, Meter, Problem, Solution, Solver, Source, Unproven};

/// One of the two players of a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player of whom a [`Position`] asks whether it can force a win.
    First,
    /// The other one. Endless play counts for this player.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// The rules of a two-player game of perfect information. A value is one position.
///
/// Positions may repeat, and the players need not alternate. Equal values must be equal games.
///
/// ```
/// use reductio::{Budget, Game, Goal, Player, Position, Verdict, decide};
///
/// /// Take one or two from a heap; whoever cannot move loses.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Heap(u64, Player);
///
/// impl Game for Heap {
///     const NAME: &'static str = "heap";
///     type Move = u64;
///     fn mover(&self) -> Player { self.1 }
///     fn moves(&self) -> Vec<u64> { (1..=self.0.min(2)).collect() }
///     fn play(&self, taken: &u64) -> Self { Heap(self.0 - taken, self.1.other()) }
///     fn size(&self) -> u64 { self.0 }
/// }
///
/// let verdict = |count| decide(&Position(Heap(count, Player::First)), Goal::Answer, &Budget::default()).verdict();
/// assert_eq!((verdict(10), verdict(9)), (Verdict::Yes, Verdict::No));
/// ```
pub trait Game: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// The game's name in reports.
    const NAME: &'static str;

    /// Certificates name a move by its text, so the moves of one position must print differently.
    type Move: Display;

    /// Whose turn it is.
    fn mover(&self) -> Player;

    /// The legal moves, best guesses first. A player who has none loses.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position after one of [`moves`](Self::moves).
    #[must_use]
    fn play(&self, chosen: &Self::Move) -> Self;

    /// The measure in which reductions declare their size bounds.
    fn size(&self) -> u64;

    /// The winner, if the game has ended in some other way than by a lack of moves. A draw is `Second`.
    fn winner(&self) -> Option<Player> {
        None
    }

    /// The position as text.
    fn write(&self) -> String {
        format!("{self:?}\n")
    }

    /// Reads what [`write`](Self::write) gives. A game that is only ever a reduction's target needs no reader.
    fn read(source: &Source) -> Result<Self, InputError> {
        Err(source.error_at_end(format!("{} has no file format", Self::NAME)))
    }
}

/// The [`Problem`] "can [`Player::First`] force a win from this position?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<G>(pub G);

/// Play begins at step 0. A step lists moves with the steps that they lead to: one for the winner, all for the loser.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    winner: Player,
    steps: Vec<Vec<(String, usize)>>,
}

impl<G: Game> Problem for Position<G> {
    const NAME: &'static str = G::NAME;
    const SUMMARY: &'static str = "Can the first player force a win?";

    type Certificate = Strategy;
    type Solver = GameSearch;

    fn read(source: &Source) -> Result<Self, InputError> {
        G::read(source).map(Self)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(&self.0, meter).map(|()| (strategy.winner == Player::First).into())
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        let line =
            std::iter::successors(strategy.steps.first()?.first(), |(_, next)| strategy.steps.get(*next)?.first());
        Some(format!(
            "{:?} holds; line: {}",
            strategy.winner,
            line.take(strategy.steps.len()).map(|(name, _)| name).join(" ")
        ))
    }
}

impl<G: Game> Draw for Position<G> {
    fn draw(&self) -> Picture {
        Picture::Text(self.0.write())
    }
}

impl Strategy {
    fn check<G: Game>(&self, start: &G, meter: &mut Meter) -> Result<(), Unproven> {
        // A state is `false` while it is on the current line, and `true` once it is done.
        let mut done: FxHashMap<(G, usize), bool> = FxHashMap::default();
        let mut pending = vec![((start.clone(), 0), false)];
        while let Some((state, is_leaving)) = pending.pop() {
            meter.tick()?;
            let fault = |cause: &str| Unproven::rejected(format!("step {}: {cause}", state.1));
            match done.get(&state) {
                Some(false) if !is_leaving && self.winner == Player::First => {
                    return Err(fault("play goes round in a circle"));
                }
                Some(_) if !is_leaving => continue,
                _ => done.insert(state.clone(), is_leaving),
            };
            if !is_leaving {
                let successors = self.follow(&state.0, state.1).map_err(|cause| fault(&cause))?;
                pending.push((state, true));
                pending.extend(successors.into_iter().map(|next| (next, false)));
            }
        }
        Ok(())
    }

    /// Where play can go from `game` at this step.
    fn follow<G: Game>(&self, game: &G, step: usize) -> Result<Vec<(G, usize)>, String> {
        if let Some(winner) = game.winner() {
            return if winner == self.winner { Ok(Vec::new()) } else { Err("the game is lost".to_owned()) };
        }
        let listed: FxHashMap<&str, usize> =
            self.steps.get(step).into_iter().flatten().map(|(name, next)| (&name[..], *next)).collect();
        let mut outcomes = game.moves().into_iter().map(|played| match listed.get(&played.to_string()[..]) {
            Some(&next) => Ok((game.play(&played), next)),
            None => Err(format!("the reply {played} has no answer")),
        });
        if game.mover() == self.winner {
            outcomes
                .find_map(Result::ok)
                .map(|next| vec![next])
                .ok_or_else(|| "the winner has no legal move".to_owned())
        } else {
            outcomes.collect()
        }
    }
}

/// The solver of every [`Game`].
#[derive(Debug)]
pub struct GameSearch;

impl<G: Game> Solver<Position<G>> for GameSearch {
    fn solve(Position(start): &Position<G>, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let mut search = Search::new();
        let winner = if search.solve(&mut Line(vec![start.clone()]), meter)? == Side::Attacker {
            Player::First
        } else {
            Player::Second
        };
        let numbered = search.proof().map(|proof| proof.steps).unwrap_or_default();
        let mut steps = vec![Vec::new(); numbered.len()];
        let mut pending = vec![(start.clone(), 0)];
        while let Some((game, step)) = pending.pop() {
            meter.tick()?;
            if let Some(edges) = numbered.get(step).filter(|edges| steps[step].len() < edges.len()) {
                let moves = game.moves();
                steps[step] = edges.iter().map(|&(number, next)| (moves[number].to_string(), next)).collect();
                pending.extend(edges.iter().map(|&(number, next)| (game.play(&moves[number]), next)));
            }
        }
        Ok(Solution::new((winner == Player::First).into()).with_certificate(Strategy { winner, steps }))
    }
}

/// The positions from the start to the current one. A move is its number in [`Game::moves`].
struct Line<G>(Vec<G>);

impl<G: Game> Line<G> {
    fn current(&self) -> &G {
        &self.0[self.0.len() - 1]
    }
}

impl<G: Game> Cursor for Line<G> {
    type Move = usize;
    type Key = G;

    fn key(&self) -> G {
        self.current().clone()
    }

    fn turn(&mut self, moves: &mut Vec<usize>, _: &mut Meter) -> Result<Turn, Exhausted> {
        let side = |player| if player == Player::First { Side::Attacker } else { Side::Defender };
        Ok(self.current().winner().map(|winner| Turn::WonBy(side(winner))).unwrap_or_else(|| {
            moves.extend(0..self.current().moves().len());
            Turn::ToMove(side(self.current().mover()))
        }))
    }

    fn play(&mut self, chosen: usize) {
        self.0.push(self.current().play(&self.current().moves()[chosen]));
    }

    fn undo(&mut self) {
        self.0.pop();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::{Budget, Random, decide};
    use crate::search::retrograde::{Successor, plies_to_win};
    use crate::testing::unlimited;

    /// A token on a digraph whose vertices each have an owner.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Token(Arc<Vec<(Player, Vec<usize>)>>, usize);

    impl Game for Token {
        const NAME: &'static str = "token";
        type Move = usize;

        fn mover(&self) -> Player {
            self.0[self.1].0
        }

        fn moves(&self) -> Vec<usize> {
            self.0[self.1].1.clone()
        }

        fn play(&self, &vertex: &usize) -> Self {
            Self(Arc::clone(&self.0), vertex)
        }

        fn size(&self) -> u64 {
            self.0.len() as u64
        }
    }

    #[test]
    fn agrees_with_retrograde_analysis_on_games_with_cycles() {
        let mut random = Random::new(13);
        for _ in 0..500 {
            let count = random.within(1..=12);
            let mut vertex = |_| {
                (
                    [Player::First, Player::Second][random.below(2)],
                    (0..random.below(4)).map(|_| random.below(count)).unique().collect(),
                )
            };
            let game = Token(Arc::new((0..count).map(&mut vertex).collect()), 0);
            let expand = |vertex: u32, successors: &mut Vec<_>| {
                let (owner, heads) = &game.0[vertex as usize];
                successors.extend(heads.iter().map(|&head| Successor::Position(head as u32)));
                if *owner == Player::First {
                    return Side::Attacker;
                }
                successors.push(Successor::WonBy(Side::Attacker));
                Side::Defender
            };
            let is_won = plies_to_win(count as u32, expand, &mut unlimited()).unwrap()[0].is_some();
            assert_eq!(
                decide(&Position(game), Goal::Answer, &Budget::default()).verdict(),
                Answer::from(is_won).into()
            );
        }
    }

    #[test]
    fn wrong_strategies_are_rejected_for_their_fault() {
        let game = Position(Token(
            Arc::new(vec![(Player::First, vec![1]), (Player::Second, vec![0, 2]), (Player::Second, vec![])]),
            0,
        ));
        let certify = |winner: &str, steps: &str| {
            let strategy = serde_json::from_str(&format!(r#"{{"winner":"{winner}","steps":{steps}}}"#)).unwrap();
            game.certify(&strategy, &mut unlimited()).map_err(|fault| fault.to_string())
        };
        assert_eq!(certify("second", r#"[[["1",1]],[["0",0]]]"#), Ok(Answer::No));
        for (winner, steps, fault) in [
            ("first", r#"[[["1",1]],[["0",0],["2",2]],[]]"#, "circle"),
            ("first", r#"[[["1",1]],[["2",2]],[]]"#, "the reply 0 has no answer"),
            ("first", r#"[[["2",1]],[]]"#, "no legal move"),
            ("second", r#"[[["1",1]],[["2",2]],[]]"#, "no legal move"),
            ("second", "[]", "the reply 1 has no answer"),
        ] {
            assert!(certify(winner, steps).unwrap_err().contains(fault), "{steps}");
        }
    }
}
