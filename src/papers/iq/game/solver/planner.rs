//! Turns marks and captures in the cubes' frame into a plan, by adding the walks.

use std::collections::VecDeque;

use crate::core::{Meter, Unproven};
use crate::papers::iq::game::plan::{Action, Direction, Plan, Turn};
use crate::papers::iq::game::{Floor, Iq, Site};

/// The plan that captures `cubes` in this order, each from the nearest spot within reach at the time.
pub(crate) fn plan_captures(board: &Iq, cubes: &[Site], meter: &mut Meter) -> Result<Plan, Unproven> {
    let mut planner = Planner::new(board, meter);
    for &cube in cubes {
        let unreachable = || Unproven::rejected(format!("no mark can reach the cube on ({},{})", cube.x, cube.y));
        let spot = planner.floor.marking_spot(cube).ok_or_else(unreachable)?;
        planner.mark(spot)?;
        for _ in spot.x..cube.x {
            planner.roll()?;
        }
        planner.capture(cube);
    }
    Ok(planner.finish())
}

/// Writes a plan action by action. Its arguments are cells of the cubes' frame.
pub(super) struct Planner<'m> {
    floor: Floor,
    character: Site,
    marked: bool,
    done: Vec<Turn>,
    current: Vec<Action>,
    /// For each cell, the walk that last came by and the step that entered it.
    visits: Vec<(u64, Direction)>,
    walks: u64,
    meter: &'m mut Meter,
}

impl<'m> Planner<'m> {
    pub(super) fn new(board: &Iq, meter: &'m mut Meter) -> Self {
        let floor = Floor::new(board);
        let visits = vec![(0, Direction::Left); floor.area()];
        let (done, current) = (Vec::new(), Vec::new());
        Self { floor, character: board.character(), marked: false, done, current, visits, walks: 0, meter }
    }

    pub(super) fn mark(&mut self, spot: Site) -> Result<(), Unproven> {
        self.walk(|_, cell| cell == spot)?;
        if std::mem::replace(&mut self.marked, true) {
            self.current.push(Action::Cancel);
        }
        self.current.push(Action::Mark);
        Ok(())
    }

    pub(super) fn roll(&mut self) -> Result<(), Unproven> {
        self.walk(Floor::is_shelter)?;
        self.done.push(Turn(std::mem::take(&mut self.current)));
        self.character = self.character.shifted(1, 0);
        Ok(())
    }

    pub(super) fn capture(&mut self, cube: Site) {
        self.marked = false;
        self.current.push(Action::Capture);
        self.floor.capture(cube);
    }

    pub(super) fn fire(&mut self, centre: Site) {
        self.current.push(Action::Fire(centre.shifted(-(self.done.len() as i64), 0)));
        for cell in centre.area() {
            self.floor.capture(cell);
        }
    }

    pub(super) fn finish(mut self) -> Plan {
        self.done.push(Turn(self.current));
        Plan { turns: self.done }
    }

    /// Walks to the nearest cell that is wanted.
    fn walk(&mut self, wanted: impl Fn(&Floor, Site) -> bool) -> Result<(), Unproven> {
        self.walks += 1;
        let mut queue = VecDeque::from([self.character]);
        let mut seen = 0;
        let goal = loop {
            let cell = queue.pop_front().ok_or_else(|| Unproven::rejected("the character has nowhere to go"))?;
            if wanted(&self.floor, cell) {
                break cell;
            }
            seen += 1;
            for direction in Direction::ALL {
                let next = direction.step(cell);
                if let Some(index) = self.floor.index(next).filter(|_| self.floor.is_free(next))
                    && self.visits[index].0 != self.walks
                {
                    self.visits[index] = (self.walks, direction);
                    queue.push_back(next);
                }
            }
        };
        self.meter.charge(1 + seen / 256)?;
        let mut steps = Vec::new();
        let mut cell = goal;
        while let Some(index) = self.floor.index(cell).filter(|_| cell != self.character) {
            let direction = self.visits[index].1;
            let ahead = direction.step(cell);
            cell = cell.shifted(cell.x - ahead.x, cell.y - ahead.y);
            steps.push(direction);
        }
        self.current.extend(steps.chunk_by(|a, b| a == b).rev().map(|run| Action::Walk(run[0], run.len() as u32)));
        self.character = goal;
        Ok(())
    }
}
