//! The fewest turns on any board, advantage cubes included: breadth-first search, turn by turn, in the cubes' frame.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::planner::Planner;
use crate::core::{Meter, Unproven};
use crate::papers::iq::game::{Cube, Floor, Iq, Plan, Site};

/// The character needs no place here: the captures decide what is within reach.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// Sorted.
    captured: Vec<Site>,
    mark: Option<Site>,
    /// Sorted.
    areas: Vec<Site>,
}

#[derive(Clone, Copy)]
enum Event {
    Capture(Site),
    Fire(Site),
    /// Ends the turn, with a new mark or without.
    Roll(Option<Site>),
}

/// A shortest plan, or `None` if there is none. The character must have a shelter at the start.
pub(super) fn shortest_plan(board: &Iq, start: &Floor, meter: &mut Meter) -> Result<Option<Plan>, Unproven> {
    let targets: Vec<Site> = board.targets().collect();
    let mut history: Vec<(Option<usize>, Event)> = Vec::new();
    let mut seen = FxHashSet::default();
    // Captures cost no turn and go to the front; so states leave the queue in the order of their turns.
    let mut queue = VecDeque::from([(State::default(), None)]);
    while let Some((state, last)) = queue.pop_front() {
        if state.captured.len() == targets.len() {
            let events: Vec<_> =
                std::iter::successors(last, |&at: &usize| history[at].0).map(|at| history[at].1).collect();
            return write_plan(board, events.into_iter().rev(), meter).map(Some);
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        meter.charge(16 + start.area() as u64 / 8)?;
        for (event, next) in successors(board, start, &targets, &state) {
            history.push((last, event));
            match event {
                Event::Roll(_) => queue.push_back((next, Some(history.len() - 1))),
                _ => queue.push_front((next, Some(history.len() - 1))),
            }
        }
    }
    Ok(None)
}

fn successors(board: &Iq, start: &Floor, targets: &[Site], state: &State) -> Vec<(Event, State)> {
    let standing = |cell: &Site| board.at(*cell).filter(|_| state.captured.binary_search(cell).is_err());
    let after_taking = |mut next: State, cubes: &[Site]| {
        next.captured.extend(cubes);
        next.areas.extend(cubes.iter().filter(|&&cube| board.at(cube) == Some(Cube::Advantage)));
        next.captured.sort_unstable();
        next.areas.sort_unstable();
        next
    };
    let mut found = Vec::new();
    if let Some(mark) = state.mark.filter(|mark| standing(mark).is_some_and(Cube::must_be_captured)) {
        found.push((Event::Capture(mark), after_taking(State { mark: None, ..state.clone() }, &[mark])));
    }
    for (at, &centre) in state.areas.iter().enumerate() {
        let cubes: Vec<Site> = centre.area().filter(|cell| standing(cell).is_some()).collect();
        if !cubes.is_empty() && cubes.iter().all(|cube| standing(cube) != Some(Cube::Forbidden)) {
            let mut next = state.clone();
            next.areas.remove(at);
            found.push((Event::Fire(centre), after_taking(next, &cubes)));
        }
    }
    // A mark further left than a cube's nearest spot could as well be put down there, later.
    let mut floor = start.clone();
    state.captured.iter().for_each(|&cube| floor.capture(cube));
    let spots =
        targets.iter().filter(|cube| standing(cube).is_some()).filter_map(|&cube| floor.marking_spot(cube)).dedup();
    for new_mark in spots.map(Some).chain([None]) {
        // What has drifted past the grid can catch nothing more.
        let drift = |cell: Site| Some(cell.shifted(1, 0)).filter(|cell| cell.x <= board.width() as i64);
        let areas = state.areas.iter().copied().filter_map(drift).collect();
        let next = State { captured: state.captured.clone(), mark: new_mark.or(state.mark).and_then(drift), areas };
        found.push((Event::Roll(new_mark), next));
    }
    found
}

fn write_plan(board: &Iq, events: impl Iterator<Item = Event>, meter: &mut Meter) -> Result<Plan, Unproven> {
    let mut planner = Planner::new(board, meter);
    for event in events {
        match event {
            Event::Capture(cube) => planner.capture(cube),
            Event::Fire(centre) => planner.fire(centre),
            Event::Roll(new_mark) => {
                new_mark.map_or(Ok(()), |spot| planner.mark(spot))?;
                planner.roll()?;
            }
        }
    }
    Ok(planner.finish())
}
