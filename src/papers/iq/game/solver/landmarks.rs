//! The cheapest order of captures, by landmarks found on demand.
//!
//! An *allowance* says for each cube how far down its price list it may go. Captures never take anything out of
//! reach, so greedy play tells whether an allowance clears the board. If it does not, it is raised as far as it can
//! be while play still fails. Every allowance that works must exceed that one somewhere: a *landmark*. The cheapest
//! allowance that meets all landmarks so far is a lower bound, so the first such one that works is optimal.

use super::maxsat::CheapestCover;
use super::options::{Options, Place, Price};
use crate::core::{Exhausted, Meter};
use crate::papers::iq::game::Site;
use crate::papers::iq::game::refutation::Refutation;

/// The cubes in an order that takes the fewest turns.
pub(super) struct Optimum {
    pub order: Vec<Site>,
    pub turns: u64,
    /// The landmarks that rule out fewer.
    pub cover: CheapestCover,
}

/// `None` if the board cannot be cleared.
pub(super) fn cheapest_order(options: &Options, meter: &mut Meter) -> Result<Option<Optimum>, Exhausted> {
    if options.prices.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    let raises = Raises::new(options);
    let mut play = CaptureOrder::new(options);
    let mut cover = CheapestCover::new(raises.costs.clone(), raises.implications());
    loop {
        let chosen = cover.solve(meter)?;
        play.restart();
        raises.all.iter().zip(&chosen).filter(|(_, chosen)| **chosen).for_each(|(&raise, _)| play.allow(raise));
        if play.is_won() {
            let turns = play.allowance.iter().zip(&options.prices).map(|(&level, prices)| prices[level].turns).sum();
            return Ok(Some(Optimum {
                order: play.captures().map(|cube| options.cubes[cube]).collect(),
                turns,
                cover,
            }));
        }
        // Many landmarks a round: meet each one cheaply, and look for the next.
        while !play.is_won() {
            let landmark = raises.landmark(&mut play, meter)?;
            let Some(&cheapest) = landmark.iter().min_by_key(|&&raise| raises.costs[raise]) else { return Ok(None) };
            play.allow(raises.all[cheapest]);
            cover.require_one_of(landmark);
        }
    }
}

/// Why `limit` turns, which is less than the optimum, are too few.
pub(super) fn refutation(
    options: &Options,
    cover: &CheapestCover,
    limit: u64,
    meter: &mut Meter,
) -> Result<Refutation, Exhausted> {
    let listed =
        |(cube, list): (&Site, &Vec<Price>)| ((cube.x, cube.y), list.iter().map(|it| it.turns as u32).collect());
    let prices = options.cubes.iter().zip(&options.prices).map(listed).collect();
    let spare = limit.checked_sub(options.prices.iter().map(|list| list[0].turns).sum());
    let (landmarks, steps) = spare.map_or(Ok(Default::default()), |spare| cover.prove_dearer_than(spare, meter))?;
    Ok(Refutation { prices, landmarks, steps })
}

/// Permission for `cube` to use its prices up to number `level`.
#[derive(Clone, Copy)]
struct Raise {
    cube: Place,
    level: usize,
}

struct Raises {
    /// Cube by cube, level by level.
    all: Vec<Raise>,
    /// What each adds to the level before it.
    costs: Vec<u64>,
    /// The order in which a failing allowance grows. The first to be tried end up outside the landmark.
    trial_order: Vec<usize>,
}

impl Raises {
    fn new(options: &Options) -> Self {
        let levels = |(cube, prices): (Place, &Vec<_>)| (1..prices.len()).map(move |level| Raise { cube, level });
        let all: Vec<Raise> = options.prices.iter().enumerate().flat_map(levels).collect();
        let step = |raise: &Raise, from: usize| {
            options.prices[raise.cube][raise.level].turns - options.prices[raise.cube][from].turns
        };
        let costs = all.iter().map(|raise| step(raise, raise.level - 1)).collect();
        let mut trial_order: Vec<usize> = (0..all.len()).collect();
        trial_order.sort_by_key(|&index| (all[index].level, step(&all[index], 0)));
        Self { all, costs, trial_order }
    }

    /// A raise includes the one before it for the same cube.
    fn implications(&self) -> Vec<(usize, usize)> {
        (0..self.all.len()).filter(|&index| self.all[index].level > 1).map(|index| (index, index - 1)).collect()
    }

    /// The raises of which every working allowance has one. `play` must be stuck, and is left as it was.
    fn landmark(&self, play: &mut CaptureOrder, meter: &mut Meter) -> Result<Vec<usize>, Exhausted> {
        let stuck = play.trail.len();
        let mut landmark = Vec::new();
        let mut work = self.all.len();
        for &index in &self.trial_order {
            let raise = self.all[index];
            if play.allowance[raise.cube] + 1 != raise.level {
                continue;
            }
            let before = play.trail.len();
            play.allow(raise);
            work += play.trail.len() - before;
            if play.is_won() {
                play.rewind(before);
                landmark.push(index);
            }
            meter.charge(std::mem::take(&mut work) as u64 / 8)?;
        }
        play.rewind(stuck);
        meter.tick()?;
        Ok(landmark)
    }
}

#[derive(Clone, Copy)]
enum Event {
    Allowed { cube: Place, was: usize },
    Captured(Place),
    Reached(Place),
}

/// Greedy play under an allowance, always run until nothing more can be captured, with undo.
struct CaptureOrder<'o> {
    options: &'o Options,
    /// For each place, the cubes that have it as a source.
    users: Vec<Vec<Raise>>,
    allowance: Vec<usize>,
    /// Regions are open from the start, cubes once captured.
    open: Vec<bool>,
    reached: Vec<bool>,
    cubes_left: usize,
    trail: Vec<Event>,
    opening: usize,
}

impl<'o> CaptureOrder<'o> {
    fn new(options: &'o Options) -> Self {
        let (cubes, places) = (options.cubes.len(), options.neighbours.len());
        let mut users = vec![Vec::new(); places];
        for (cube, prices) in options.prices.iter().enumerate() {
            prices.iter().enumerate().for_each(|(level, price)| users[price.source].push(Raise { cube, level }));
        }
        let (open, reached) = ((0..places).map(|place| place >= cubes).collect(), vec![false; places]);
        let allowance = vec![0; cubes];
        let mut play =
            Self { options, users, allowance, open, reached, cubes_left: cubes, trail: Vec::new(), opening: 0 };
        play.reach(options.start);
        play.follow_up(0);
        play.opening = play.trail.len();
        play
    }

    fn restart(&mut self) {
        self.rewind(self.opening);
    }

    fn is_won(&self) -> bool {
        self.cubes_left == 0
    }

    fn captures(&self) -> impl Iterator<Item = Place> {
        self.trail.iter().filter_map(|event| if let Event::Captured(cube) = *event { Some(cube) } else { None })
    }

    fn allow(&mut self, Raise { cube, level }: Raise) {
        let (first_new, was) = (self.trail.len(), self.allowance[cube]);
        self.trail.push(Event::Allowed { cube, was });
        self.allowance[cube] = level.max(was);
        if self.options.prices[cube][was..=level.max(was)].iter().any(|price| self.reached[price.source]) {
            self.capture(cube);
            self.follow_up(first_new);
        }
    }

    fn follow_up(&mut self, mut next: usize) {
        while let Some(&event) = self.trail.get(next) {
            next += 1;
            let Event::Reached(place) = event else { continue };
            for &neighbour in &self.options.neighbours[place] {
                self.reach(neighbour);
            }
            for at in 0..self.users[place].len() {
                let Raise { cube, level } = self.users[place][at];
                if level <= self.allowance[cube] {
                    self.capture(cube);
                }
            }
        }
    }

    fn capture(&mut self, cube: Place) {
        if !std::mem::replace(&mut self.open[cube], true) {
            self.cubes_left -= 1;
            self.trail.push(Event::Captured(cube));
            if self.options.neighbours[cube].iter().any(|&neighbour| self.reached[neighbour]) {
                self.reach(cube);
            }
        }
    }

    fn reach(&mut self, place: Place) {
        if self.open[place] && !std::mem::replace(&mut self.reached[place], true) {
            self.trail.push(Event::Reached(place));
        }
    }

    fn rewind(&mut self, length: usize) {
        for event in self.trail.drain(length..).rev() {
            match event {
                Event::Allowed { cube, was } => self.allowance[cube] = was,
                Event::Reached(place) => self.reached[place] = false,
                Event::Captured(cube) => {
                    self.open[cube] = false;
                    self.cubes_left += 1;
                }
            }
        }
    }
}
