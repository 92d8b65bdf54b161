//! The rules, literally: the cubes roll along the stage, and the character walks cell by cell.

use std::collections::BTreeSet;

use super::plan::{Action, Plan};
use super::{Cell, Cube, Iq, Site};
use crate::core::{Meter, Unproven};

/// A cube, named by the cell that it started on, and the turn in which it went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capture {
    pub cube: Site,
    pub turn: u64,
}

/// A game in progress. All cells are cells of the stage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Game {
    pub turn: u64,
    pub character: Site,
    pub mark: Option<Site>,
    pub areas: Vec<Site>,
    /// By starting cell.
    pub captured: BTreeSet<Site>,
}

impl Game {
    pub(super) fn new(board: &Iq) -> Self {
        Self { turn: 0, character: board.character(), mark: None, areas: Vec::new(), captured: BTreeSet::new() }
    }

    /// The starting cell of the cube that would now be on `cell`.
    pub(super) fn origin(&self, cell: Site) -> Site {
        cell.shifted(self.turn as i64, 0)
    }

    pub(super) fn cube_on(&self, board: &Iq, cell: Site) -> Cell {
        board.at(self.origin(cell)).filter(|_| !self.captured.contains(&self.origin(cell)))
    }

    pub(super) fn roll(&mut self, board: &Iq) -> Result<(), &'static str> {
        self.turn += 1;
        self.cube_on(board, self.character).map_or(Ok(()), |_| Err("a cube rolls over the character"))
    }

    /// Returns the starting cells of the cubes that the action captures.
    pub(super) fn act(&mut self, board: &Iq, action: Action) -> Result<Vec<Site>, &'static str> {
        let cells: Vec<Site> = match action {
            Action::Walk(direction, steps) => {
                for _ in 0..steps {
                    self.character = direction.step(self.character);
                    if !(0..board.height() as i64).contains(&self.character.y) {
                        return Err("the character leaves the stage");
                    }
                    if self.cube_on(board, self.character).is_some() {
                        return Err("the character walks into a cube");
                    }
                }
                Vec::new()
            }
            Action::Mark => {
                self.mark.replace(self.character).map_or(Ok(Vec::new()), |_| Err("a mark is already down"))?
            }
            Action::Cancel => self.mark.take().map(|_| Vec::new()).ok_or("there is no mark")?,
            Action::Capture => {
                let mark = self.mark.take().ok_or("there is no mark")?;
                self.cube_on(board, mark).map(|_| vec![mark]).ok_or("no cube is on the mark")?
            }
            Action::Fire(centre) => {
                self.areas.remove(self.areas.iter().position(|&area| area == centre).ok_or("there is no such area")?);
                centre.area().filter(|&cell| self.cube_on(board, cell).is_some()).collect()
            }
        };
        for &cell in &cells {
            match self.cube_on(board, cell) {
                Some(Cube::Forbidden) => return Err("a forbidden cube is captured"),
                Some(Cube::Advantage) => self.areas.push(cell),
                _ => {}
            }
            self.captured.insert(self.origin(cell));
        }
        Ok(cells.into_iter().map(|cell| self.origin(cell)).collect())
    }
}

/// Plays `plan`, which must clear the board, and returns its captures in order. The turn limit plays no part.
pub(crate) fn replay(board: &Iq, plan: &Plan, meter: &mut Meter) -> Result<Vec<Capture>, Unproven> {
    let mut game = Game::new(board);
    let mut captures = Vec::new();
    for (turn, actions) in (0..).zip(&plan.turns) {
        meter.tick()?;
        if turn > 0 {
            game.roll(board).map_err(|fault| Unproven::rejected(format!("turn {turn}: {fault}")))?;
        }
        for &action in &actions.0 {
            meter.charge(if let Action::Walk(_, steps) = action { u64::from(steps) / 16 } else { 0 })?;
            let cubes = game
                .act(board, action)
                .map_err(|fault| Unproven::rejected(format!("turn {turn}, `{action}`: {fault}")))?;
            captures.extend(cubes.into_iter().map(|cube| Capture { cube, turn }));
        }
    }
    match board.targets().find(|cube| !game.captured.contains(cube)) {
        Some(Site { x, y }) => Err(Unproven::rejected(format!("the cube that starts on ({x},{y}) is never captured"))),
        None => Ok(captures),
    }
}

#[cfg(test)]
mod tests {
    use crate::core::{Answer, Budget, Problem, Unproven};
    use crate::papers::iq::game::Iq;
    use crate::testing::{assert_fails, certified, parse};

    fn certify(board: &str, turns: &[&str]) -> Result<Answer, String> {
        let plan = serde_json::from_value(serde_json::json!({ "turns": turns })).unwrap();
        certified(&parse::<Iq>(board), &plan)
    }

    #[test]
    fn right_plans_pass() {
        assert_eq!(certify("@N", &["mark, left 1", "capture"]), Ok(Answer::Yes));
        assert_eq!(certify("@N\n.A", &["mark, cancel, down 1, mark, left 1", "capture, fire 0 1"]), Ok(Answer::Yes));
    }

    #[test]
    fn a_plan_is_written_as_it_was_read() {
        let json =
            serde_json::json!({ "turns": ["mark, cancel, down 1, up 2, right 3", "", "capture, fire -1 2, left 4"] });
        let plan: crate::papers::iq::game::Certificate = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(serde_json::to_value(plan).unwrap(), json);
    }

    #[test]
    fn a_long_walk_is_paid_for_before_it_is_made() {
        let plan = serde_json::from_value(serde_json::json!({ "turns": ["left 1600"] })).unwrap();
        let is_too_dear = |nodes| {
            let outcome = parse::<Iq>("@N").certify(&plan, &mut Budget::default().start(nodes));
            matches!(outcome, Err(Unproven::Exhausted(_)))
        };
        assert_eq!([50, 200].map(is_too_dear), [true, false]);
    }

    #[test]
    fn wrong_plans_are_rejected_for_their_fault() {
        for (board, turns, fault) in [
            ("@N", &["mark", "capture"][..], "turn 1: a cube rolls over"),
            ("@N", &["right 2"], "walks into a cube"),
            ("@N", &["up 1"], "leaves the stage"),
            ("@N", &["mark, capture"], "no cube is on the mark"),
            ("@N", &["left 1", "capture"], "there is no mark"),
            ("@NN", &["mark, left 2", "capture, left 1", "capture"], "there is no mark"),
            ("@N", &["mark, left 1, mark"], "already down"),
            ("@N", &["mark, left 1"], "(1,0) is never captured"),
            ("@FN", &["mark, left 1", "capture"], "forbidden"),
            ("@N\n.N", &["mark, left 1", "capture, fire 0 0"], "no such area"),
            ("@AF\n.N.", &["mark, left 1", "capture, fire 0 0"], "forbidden"),
            ("@A..N", &["mark, left 1", "capture, fire 0 0", "", "fire 0 0"], "no such area"),
            ("turns: 1\n@.N", &["mark, left 2", "", "capture"], "takes 2 turns, not 1"),
        ] {
            assert_fails(certify(board, turns), fault);
        }
    }
}
