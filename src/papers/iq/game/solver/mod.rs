//! The exact least number of turns, by whichever method the board allows.

mod area_search;
mod floor;
mod landmarks;
mod maxsat;
mod options;
mod planner;

use self::landmarks::Optimum;
use self::options::Options;
use super::reach::Reach;
use super::refutation::Refutation;
use super::{Certificate, Cube, Iq, replay};
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver, Unproven};
pub(crate) use floor::Floor;
pub(crate) use planner::plan_captures;

/// The built-in solver of [`Iq`]. It always finds the least number of turns.
#[derive(Debug)]
pub struct LeastTurns;

impl Solver<Iq> for LeastTurns {
    fn solve(board: &Iq, _: Goal, meter: &mut Meter) -> Result<Solution<Certificate>, Exhausted> {
        solution(board, meter).map_err(|fault| match fault {
            Unproven::Exhausted(why) => why,
            Unproven::Rejected(fault) => panic!("the I.Q solver's own plan fails: {fault}"),
        })
    }
}

/// The number of turns comes from the simulator, so even the value of a NO is one that can be played.
fn solution(board: &Iq, meter: &mut Meter) -> Result<Solution<Certificate>, Unproven> {
    let no = |value, certificate| Ok(Solution { answer: Answer::No, value, certificate });
    let reach =
        |turns, meter: &Meter| meter.refutation(|meter| Reach::within(board, turns, meter)).map(Certificate::Reach);
    let floor = Floor::new(board);
    if board.targets().next().is_some() && !floor.cells().any(|cell| floor.is_shelter(cell)) {
        return no(None, Some(Certificate::Refutation(Refutation::default())));
    }
    let (plan, promised, reasons) = if board.cubes().any(|(_, cube)| cube == Cube::Advantage) {
        let Some(plan) = area_search::shortest_plan(board, &floor, meter)? else { return no(None, reach(None, meter)) };
        let turns = plan.turns.len() as u64 - 1;
        (plan, turns, None)
    } else {
        let options = Options::new(board, &floor, meter)?;
        let Some(Optimum { order, turns, cover }) = landmarks::cheapest_order(&options, meter)? else {
            let impossible = Refutation { landmarks: vec![Vec::new()], ..Refutation::default() };
            return no(None, Some(Certificate::Refutation(impossible)));
        };
        (plan_captures(board, &order, meter)?, turns, Some((options, cover)))
    };
    let taken = replay(board, &plan, meter)?.last().map_or(0, |capture| capture.turn);
    if taken != promised {
        return Err(Unproven::rejected(format!("it takes {taken} turns, not {promised}")));
    }
    let Some(limit) = board.turns.filter(|&limit| taken > limit) else {
        return Ok(Solution::new(Answer::Yes).with_value(taken).with_certificate(Certificate::Plan(plan)));
    };
    let Some((options, cover)) = reasons else { return no(Some(taken), reach(Some(limit), meter)) };
    let refutation = meter.refutation(|meter| landmarks::refutation(&options, &cover, limit, meter));
    no(Some(taken), refutation.map(Certificate::Refutation))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::plan::{Action, Direction};
    use super::super::simulator::Game;
    use super::*;
    use crate::core::{Generate, Random};
    use crate::testing::{fixture, fixture_table, for_drawn, for_instances, plain, shortest, unlimited};

    /// Tries every action of the literal rules, for at most `limit` turns.
    fn by_simulation(board: &Iq, limit: u64) -> Option<u64> {
        let mut games = vec![Game::new(board)];
        for turn in 0..=limit {
            let mut seen: HashSet<Game> = games.iter().cloned().collect();
            while let Some(game) = games.pop() {
                if game.captured.len() == board.targets().count() {
                    return Some(turn);
                }
                let walks = Direction::ALL.map(|direction| Action::Walk(direction, 1));
                let fires = game.areas.iter().map(|&centre| Action::Fire(centre));
                for action in walks.into_iter().chain([Action::Mark, Action::Cancel, Action::Capture]).chain(fires) {
                    let mut next = game.clone();
                    if next.act(board, action).is_ok()
                        && (-2..board.width() as i64 + 2).contains(&next.origin(next.character).x)
                        && seen.insert(next.clone())
                    {
                        games.push(next);
                    }
                }
            }
            games = seen.into_iter().filter_map(|mut game| game.roll(board).ok().map(|()| game)).collect();
        }
        None
    }

    #[test]
    fn every_recorded_board_takes_its_recorded_turns() {
        for row in fixture_table("iq/expected.tsv") {
            assert_eq!(shortest(&fixture::<Iq>(&format!("iq/{}", row[0]))), row[1].parse().ok(), "{}", row[0]);
        }
    }

    #[test]
    fn agrees_with_the_literal_rules() {
        for_instances(250, plain(3..=3), |board| {
            assert_eq!(shortest(board).filter(|&turns| turns <= 4), by_simulation(board, 4));
        });
    }

    #[test]
    fn landmarks_agree_with_the_search_by_turns() {
        let suits_both = |board: &Iq| {
            let floor = Floor::new(board);
            let is_plain = board.cubes().all(|(_, cube)| cube != Cube::Advantage);
            is_plain && board.targets().count() <= 8 && floor.cells().any(|cell| floor.is_shelter(cell))
        };
        let suitable =
            |random: &mut Random| std::iter::repeat_with(|| Iq::generate(random, 7)).find(suits_both).unwrap();
        for_drawn(400, suitable, |board, _| {
            let plan = area_search::shortest_plan(board, &Floor::new(board), &mut unlimited()).unwrap();
            assert_eq!(shortest(board), plan.map(|plan| plan.turns.len() as u64 - 1));
        });
    }
}
