use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;

use super::and_or::Search;
use super::game::{Game, Position};
use super::*;
use crate::core::Player::{First, Second};
use crate::core::{Answer, Budget, Goal, Meter, Player, Random, work};
use crate::testing::{certified, for_all, naive_winner, unlimited, verdict};

/// A game given by its graph. A move is the position that it leads to.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Table(Vec<(Player, Vec<u32>)>);

impl Rules for Table {
    type Position = u32;
    type Move = u32;

    fn turn(&self, &at: &u32, _: &mut Meter) -> Result<Turn<u32>, Undecided> {
        let (mover, moves) = self.0.get(at as usize).ok_or_else(|| Undecided::RulesFailed(format!("no {at}")))?;
        Ok(Turn::ToMove(*mover, moves.clone()))
    }

    fn play(&self, _: &u32, &next: &u32) -> u32 {
        next
    }

    fn name(&self, next: &u32) -> String {
        next.to_string()
    }
}

impl Table {
    fn random(random: &mut Random) -> Self {
        let count = random.within(1..=80);
        let position = |_| {
            let width = if random.one_in(8) { 0 } else { random.within(1..=3) + 6 * usize::from(random.one_in(9)) };
            (Player::first_if(random.one_in(2)), (0..width).map(|_| random.below(count) as u32).collect())
        };
        Self((0..count).map(position).collect())
    }
}

/// A [`Table`] as a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Token(Arc<Table>, u32);

impl Game for Token {
    const NAME: &'static str = "token";
    type Move = u32;

    fn mover(&self) -> Player {
        self.0.0[self.1 as usize].0
    }

    fn moves(&self) -> Vec<u32> {
        self.0.0[self.1 as usize].1.clone()
    }

    fn play(&self, &next: &u32) -> Self {
        Self(Arc::clone(&self.0), next)
    }

    fn size(&self) -> u64 {
        self.0.0.len() as u64
    }
}

#[test]
fn search_checker_and_retrograde_analysis_are_right_on_graphs_full_of_cycles() {
    let mut first_wins = 0;
    for_all(4000, Table::random, |table, random| {
        let (mut explorer, mut search, meter) = (Explorer::new(&table, 0), Search::new(), &mut unlimited());
        let pause = random.within(1..=50) as u64;
        let winner = (0..).find_map(|_| search.advance(&mut explorer, pause, meter).unwrap()).unwrap();
        assert_eq!(and_or::Cursor::key(&explorer), [0, 0]);
        assert_eq!(winner, naive_winner(&table.0));
        let (answer, strategy) = (Answer::from(winner == First), search.strategy());
        assert_eq!(explorer.check(&strategy, meter), Ok(answer));
        assert!(Explorer::new(&table, 0).check(&Strategy { winner: winner.other(), ..strategy }, meter).is_err());
        assert_eq!(plies_to_win(&table, table.0.len() as u32, meter).unwrap()[0].is_some(), winner == First);
        let game = Position(Token(Arc::new(table), 0));
        assert_eq!(verdict(&game), answer.into());
        first_wins += usize::from(winner == First);
    });
    assert!((1000..3000).contains(&first_wins), "{first_wins}");
}

fn line(length: u32) -> Table {
    Table((1..=length).map(|next| (First, vec![next])).collect())
}

#[test]
fn a_long_line_needs_no_stack_and_little_rewalking() {
    let mut table = line(200_000);
    table.0.push((Second, Vec::new()));
    let strategy = solve(&table, 0, &mut Budget::default().start(600_000)).unwrap();
    assert_eq!(certify(&table, 0, &strategy, &mut unlimited()), Ok(Answer::Yes));
}

#[test]
fn a_short_win_is_found_behind_a_very_long_line() {
    let mut table = line(100_000);
    table.0.extend([(First, Vec::new()), (Second, Vec::new())]);
    table.0[0].1.push(100_001);
    assert_eq!(solve(&table, 0, &mut Budget::default().start(20)).unwrap().winner(), First);
}

#[test]
fn the_winner_hurries_the_loser_delays_and_a_cycle_is_no_win() {
    let moves = [vec![1, 5], vec![0, 5], vec![1, 3], vec![0, 4], vec![3, 6], vec![], vec![]];
    let table = Table(Player::BOTH.into_iter().cycle().zip(moves).collect());
    let plies = plies_to_win(&table, 7, &mut unlimited()).unwrap();
    assert_eq!(plies, [Some(1), Some(2), Some(3), None, None, Some(0), None]);
}

#[test]
fn wrong_strategies_are_rejected_for_their_fault() {
    let game = Position(Token(Arc::new(Table(vec![(First, vec![1]), (Second, vec![0, 2]), (Second, vec![])])), 0));
    let certify = |winner: &str, steps: &str| {
        certified(&game, &serde_json::from_str(&format!(r#"{{"winner":"{winner}","steps":{steps}}}"#)).unwrap())
    };
    assert_eq!(certify("second", r#"[[["1",1]],[["0",0]]]"#), Ok(Answer::No));
    for (winner, steps, fault) in [
        ("first", r#"[[["1",1]],[["0",0],["2",2]],[]]"#, "after 1; 0: play goes round in a circle"),
        ("first", r#"[[["1",1]],[["2",2]],[]]"#, "after 1: the reply `0` is not answered"),
        ("first", r#"[[["2",1]],[]]"#, "step 0: \"2\" is not legal"),
        ("second", r#"[[["1",1]],[["2",2]],[]]"#, "after 1; 2: the strategy has no legal move"),
        ("second", r#"[[["1",1]],[["2",0]]]"#, "after 1; 2: step 0 stands for two positions"),
        ("second", r#"[[["1",1]],[["0",0],["2",2]],[]]"#, "after 1: too many moves are listed"),
        ("second", "[[]]", "at the start: the reply `1` is not answered"),
        ("second", "[]", "at the start: there is no step 0"),
    ] {
        assert_eq!(certify(winner, steps), Err(fault.to_owned()));
    }
}

/// A game that this player has won at the start.
struct Over(Player);

impl Rules for Over {
    type Position = ();
    type Move = u32;

    fn turn(&self, (): &(), _: &mut Meter) -> Result<Turn<u32>, Undecided> {
        Ok(Turn::WonBy(self.0))
    }

    fn play(&self, (): &(), _: &u32) {}

    fn name(&self, played: &u32) -> String {
        played.to_string()
    }
}

#[test]
fn a_finished_game_proves_only_its_winners_answer() {
    for winner in Player::BOTH {
        let strategy = Strategy { winner, steps: vec![Vec::new()] };
        assert_eq!(certify(&Over(winner), (), &strategy, &mut unlimited()), Ok((winner == First).into()));
        let fault = certify(&Over(winner.other()), (), &strategy, &mut unlimited()).unwrap_err();
        assert!(fault.to_string().contains("the game goes to the opponent"), "{fault}");
    }
}

#[test]
fn a_run_may_not_pass_a_choice_of_the_opponent() {
    let rules = Table(vec![(First, vec![1]), (Second, vec![0, 2]), (Second, vec![])]);
    let play = |ranks: &[usize], branches: &[usize]| {
        let (mut board, meter) = (explorer::Explorer::new(&rules, 0), &mut unlimited());
        board.successors(0, meter).unwrap();
        checker::play_line(&mut board, First, ranks, branches, meter).map_err(|fault| fault.to_string())
    };
    assert_eq!(play(&[0], &[0, 1]), Ok(()));
    for fault in [play(&[0], &[1]), play(&[0, 1], &[])] {
        assert!(fault.unwrap_err().contains("the reply `0` is not answered"));
    }
}

#[test]
fn a_failure_of_the_rules_is_no_verdict() {
    let failure = Undecided::RulesFailed("no 3".to_owned());
    assert_eq!(solve(&line(3), 0, &mut unlimited()), Err(failure.clone()));
    let closed_set = solve(&Table([line(3).0, vec![(First, Vec::new())]].concat()), 0, &mut unlimited()).unwrap();
    assert_eq!(certify(&line(3), 0, &closed_set, &mut unlimited()), Err(failure));
}

/// Records each call, and gives at most so many answers.
struct Batched(Table, RefCell<Vec<Vec<u32>>>, usize);

impl Rules for Batched {
    type Position = u32;
    type Move = u32;

    fn turn(&self, at: &u32, meter: &mut Meter) -> Result<Turn<u32>, Undecided> {
        self.0.turn(at, meter)
    }

    fn play(&self, _: &u32, &next: &u32) -> u32 {
        next
    }

    fn name(&self, next: &u32) -> String {
        next.to_string()
    }

    fn batch(&self) -> usize {
        16
    }

    fn turns(&self, positions: &[&u32], meter: &mut Meter) -> Result<Vec<Turn<u32>>, Undecided> {
        work::add(work::of_request(0, 0));
        self.1.borrow_mut().push(positions.iter().map(|&&at| at).collect());
        self.0.turns(&positions[..self.2.min(positions.len())], meter)
    }
}

#[test]
fn depth_first_makes_few_of_a_puzzles_costly_calls() {
    const POSITIONS: u32 = 20_000;
    let moves = |at: u32| [at + 1, 2 * at + 2].into_iter().filter(|&next| next < POSITIONS).collect();
    let rules = Batched(Table((0..POSITIONS).map(|at| (First, moves(at))).collect()), RefCell::default(), 16);
    let (closed_set, _) = solve_puzzle(&rules, 0, Goal::Answer, &mut unlimited()).unwrap();
    assert_eq!(closed_set.steps.len(), POSITIONS as usize);
    let calls = rules.1.take().len();
    assert!(calls < POSITIONS as usize / 5, "{calls}");
}

#[test]
fn batches_save_calls_and_ask_for_no_position_twice() {
    let tree = || Table((0..341).map(|at| (Second, (4 * at + 1..=4 * at + 4).filter(|_| at < 85).collect())).collect());
    let rules = Batched(tree(), RefCell::default(), 16);
    let strategy = solve(&rules, 0, &mut unlimited()).unwrap();
    assert_eq!(certify(&rules, 0, &strategy, &mut unlimited()), Ok(Answer::Yes));
    let calls = rules.1.take();
    assert!(calls.len() < 2 * 341 / 3 && calls.iter().all(|call| call.len() <= 16), "{}", calls.len());
    assert_eq!(calls.concat().into_iter().sorted().collect_vec(), (0..341).flat_map(|at| [at; 2]).collect_vec());
    let one_answer_a_call = Batched(tree(), RefCell::default(), 1);
    assert!(matches!(solve(&one_answer_a_call, 0, &mut unlimited()), Err(Undecided::RulesFailed(_))));
}
