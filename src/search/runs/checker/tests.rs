use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::*;
use crate::core::Exhausted;
use crate::core::Player::{First, Second};
use crate::search::checker::Referee;
use crate::search::runs::Noting;
use crate::search::{Key, Turn};
use crate::testing::unlimited;

/// A game without a board. `First` starts with this stock of one kind, and a move is what it adds to that.
struct Stock(i64);

impl RunReferee for Stock {
    type Move = i64;
    type Spot = ();
    type Value = ();

    fn play_run(&mut self, moves: &[i64], _: Option<&[i64]>, _: &mut Meter) -> Result<PlayedRun<Self>, Unproven> {
        let mut run = PlayedRun::new(moves);
        for gain in moves {
            run.gain[0] += gain;
            run.least[0] = run.least[0].max(-run.gain[0]);
        }
        Ok(run)
    }

    fn put_on(&mut self, _: &PlayedRun<Self>) -> Result<(), Unproven> {
        Ok(())
    }

    fn take_off(&mut self, _: &PlayedRun<Self>) {}

    fn value(&mut self, (): ()) {}

    fn stocks(&self) -> referee::Counts {
        std::array::from_fn(|kind| if kind == 0 { self.0 } else { 0 })
    }
}

/// `Second` takes one token at a time, and loses when there is none.
struct Heap(u8);

impl Referee<()> for Heap {
    fn turn(&mut self, _: &[()], _: &mut Meter) -> Result<Turn<()>, Exhausted> {
        Ok(Turn::ToMove(Second, vec![(); usize::from(self.0 > 0)]))
    }

    fn play(&mut self, (): ()) {
        self.0 -= 1;
    }

    fn undo(&mut self) {
        self.0 += 1;
    }

    fn key(&self) -> Option<Key> {
        None
    }

    fn name(&self, (): ()) -> String {
        "take".to_owned()
    }
}

impl Noting for Heap {
    fn take_read(&mut self) -> FxHashSet<u32> {
        [0].into_iter().collect()
    }

    fn content(&self, _: u32) -> u8 {
        self.0
    }

    fn summary(&self) -> Key {
        Key::default()
    }
}

fn for_ever<M>(played: M) -> Playbook<M> {
    Playbook { runs: vec![vec![played]], steps: vec![vec![(0, Then::Step(0))]] }
}

#[test]
fn endless_play_wins_only_for_the_second_player() {
    let answer = |winner| check(&mut Stock(0), winner, &for_ever(0), &mut unlimited());
    assert_eq!(answer(Second), Ok(Answer::No));
    assert_eq!(answer(First), Err(Unproven::rejected("play goes round in a circle")));
}

#[test]
fn a_run_is_not_repeated_once_it_has_changed_what_it_reads() {
    let endless = check(&mut Noted::new(Heap(2), Second), Second, &for_ever(()), &mut unlimited());
    assert_eq!(endless, Err(Unproven::rejected("a line of step 0 leaves a board that the next step does not fit")));
    let to_the_end = Playbook { runs: vec![vec![(); 2]], steps: vec![vec![(0, Then::Step(1))], Vec::new()] };
    assert_eq!(check(&mut Noted::new(Heap(2), First), First, &to_the_end, &mut unlimited()), Ok(Answer::Yes));
}

#[test]
fn a_stock_is_lacking_exactly_if_the_gains_on_the_way_fall_short() {
    for (held, gain, cost) in iproduct!(0..4, 0..4, 1..9) {
        let steps = vec![vec![(0, Then::Step(1))], vec![(1, Then::Lacks(0))]];
        let book = Playbook { runs: vec![vec![gain], vec![-cost]], steps };
        let answer = check(&mut Stock(held), Second, &book, &mut unlimited()).ok();
        assert_eq!(answer, (held + gain < cost).then_some(Answer::No), "{held} + {gain} against {cost}");
    }
}

#[test]
fn a_circle_that_gains_makes_up_any_lack() {
    for (gain, answer) in [(0, Some(Answer::No)), (1, None)] {
        let steps = vec![vec![(0, Then::Step(0)), (1, Then::Lacks(0))]];
        let book = Playbook { runs: vec![vec![gain], vec![-50]], steps };
        assert_eq!(check(&mut Stock(0), Second, &book, &mut unlimited()).ok(), answer);
    }
}
