//! The sizes of a campaign's cases. They grow while cases are decided, and a dear size is drawn seldom.
//!
//! All of it rests on counted work and seeded draws, so every machine and every shard chooses alike.

use std::iter::successors;

use itertools::Itertools;

use super::Style;
use crate::core::{Random, work};

/// Sizes stop growing where a case takes this much on average.
const TOO_DEAR: u64 = work::SECOND / 4;

/// The limits of a campaign's sizes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// Ordinary cases up to here get the whole budget, and count as undecided if that is spent.
    pub assured: usize,
    /// Most ordinary cases are at most this large.
    pub usual: usize,
    pub ordinary: usize,
    pub stretch: usize,
}

/// The style and size that a case begins with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub style: Style,
    pub size: usize,
}

/// How some cases went.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub cases: u64,
    pub decided: u64,
    pub work: u64,
}

impl Record {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            decided: self.decided + other.decided,
            work: self.work.saturating_add(other.work),
        }
    }

    pub(super) fn mean_work(self) -> u64 {
        self.work / self.cases.max(1)
    }

    fn allows_more(self) -> bool {
        2 * self.decided > self.cases && self.mean_work() < TOO_DEAR
    }
}

/// The sizes above the band before it, up to its own.
#[derive(Clone, Debug)]
struct Band {
    size: usize,
    record: Record,
}

#[derive(Clone, Debug)]
pub(super) struct Sizes {
    limits: Limits,
    /// The bands of the ordinary styles, and then those of each large one, smallest first.
    groups: [Vec<Band>; 4],
    /// A band whose cases take more work than this is drawn less often, in proportion.
    fair_work: u64,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Each group may try one band beyond those that it knows.
    Piloting,
    Settled,
    /// There is no pilot, and every band is drawn.
    Open,
}

fn group_of(style: Style) -> usize {
    match style {
        Style::Plain | Style::Degenerate | Style::Critical => 0,
        Style::Stretch => 1,
        Style::Joined => 2,
        Style::Rival => 3,
    }
}

pub(super) fn is_ordinary(style: Style) -> bool {
    group_of(style) == 0
}

/// Sizes up to `largest`, of which each is about a third larger than the last.
pub(super) fn growing_to(largest: usize) -> impl Iterator<Item = usize> {
    successors(Some(1), move |&size| (size < largest).then(|| largest.min(size + (size / 3).max(1))))
}

/// A size up to `largest`, with the larger ones more likely.
pub(in crate::harness) fn draw_size(random: &mut Random, largest: usize) -> usize {
    random.within(1..=largest).max(random.within(1..=largest))
}

impl Sizes {
    /// With `fair_work` there is a pilot.
    pub(super) fn new(limits: Limits, fair_work: Option<u64>) -> Self {
        let bands = |sizes: Vec<usize>| {
            sizes.into_iter().sorted().dedup().map(|size| Band { size, record: Record::default() }).collect_vec()
        };
        let ordinary = bands(growing_to(limits.ordinary).chain([limits.assured, limits.usual]).collect());
        let halves = successors(Some(limits.stretch), |size| Some(size / 2).filter(|&half| half > limits.assured));
        let large = bands(halves.collect());
        let state = if fair_work.is_some() { State::Piloting } else { State::Open };
        let groups = [ordinary, large.clone(), large.clone(), large];
        Self { limits, groups, fair_work: fair_work.unwrap_or(u64::MAX), state }
    }

    pub(super) fn is_piloting(&self) -> bool {
        self.state == State::Piloting
    }

    pub(super) fn settle(&mut self) {
        self.state = State::Settled;
    }

    pub(super) fn learn(&mut self, choice: Choice, record: Record) {
        let band = self.band_of(choice);
        let band = &mut self.groups[group_of(choice.style)][band];
        band.record = band.record.plus(record);
    }

    /// A large style that is too dear at every size gives way to a critical case.
    pub(super) fn choose(&self, style: Style, random: &mut Random) -> Choice {
        let bands = &self.groups[group_of(style)];
        let wish = if is_ordinary(style) { self.ordinary_wish(random) } else { self.large_wish(bands, random) };
        let within_reach = &bands[..self.reach(style).min(self.band_of(Choice { style, size: wish }) + 1)];
        match within_reach.iter().rev().find(|band| self.is_assured(style, band) || self.accepts(band, random)) {
            Some(band) => Choice { style, size: wish.min(band.size) },
            None => self.choose(Style::Critical, random),
        }
    }

    pub(super) fn expected_work(&self, choice: Choice) -> u64 {
        let record = self.groups[group_of(choice.style)][self.band_of(choice)].record;
        if record.cases > 0 { record.mean_work() } else { self.assured_record().mean_work() }
    }

    /// Whether even the assured sizes are dear, or mostly undecided.
    pub(super) fn are_all_dear(&self) -> bool {
        let assured = self.assured_record();
        assured.cases > 0 && !assured.allows_more()
    }

    /// The largest ordinary size, if cases that were undecided or dear kept it from its limit.
    pub(super) fn stopped_at(&self) -> Option<usize> {
        let bands = &self.groups[0];
        if self.are_all_dear() {
            return Some(self.limits.assured).filter(|&size| size < self.limits.ordinary);
        }
        let last = bands.iter().position(|band| band.size > self.limits.assured && !band.record.allows_more())?;
        let Band { size, record } = bands[last];
        let size = if record.decided > 0 { size } else { bands[last - 1].size };
        (record.cases > 0 && size < self.limits.ordinary).then_some(size)
    }

    fn ordinary_wish(&self, random: &mut Random) -> usize {
        let Limits { usual, ordinary, .. } = self.limits;
        match random.below(8) {
            _ if ordinary == usual => draw_size(random, usual),
            0 => random.within(usual + 1..=ordinary),
            1 | 2 => random.within(usual + 1..=ordinary.min(2 * usual)),
            _ => draw_size(random, usual),
        }
    }

    fn large_wish(&self, bands: &[Band], random: &mut Random) -> usize {
        if random.one_in(3) { bands[random.below(bands.len())].size } else { self.limits.stretch }
    }

    fn band_of(&self, choice: Choice) -> usize {
        self.groups[group_of(choice.style)].partition_point(|band| band.size < choice.size)
    }

    fn is_assured(&self, style: Style, band: &Band) -> bool {
        is_ordinary(style) && band.size <= self.limits.assured
    }

    /// How many of the style's bands may be drawn.
    fn reach(&self, style: Style) -> usize {
        let bands = &self.groups[group_of(style)];
        if self.state != State::Open && !self.assured_record().allows_more() {
            return bands.iter().filter(|band| self.is_assured(style, band)).count();
        }
        let last = bands.iter().position(|band| !self.is_assured(style, band) && !band.record.allows_more());
        match (self.state, last) {
            (State::Open, _) | (_, None) => bands.len(),
            (State::Settled, Some(last)) if bands[last].record.cases == 0 => last,
            (_, Some(last)) => last + 1,
        }
    }

    fn accepts(&self, Band { record, .. }: &Band, random: &mut Random) -> bool {
        let fair_work = self.fair_work.max(2 * self.assured_record().mean_work());
        // One more of each, so that a band whose only pair was undecided keeps a small chance.
        let is_decided = random.below(record.cases as usize + 1) <= record.decided as usize;
        is_decided && random.below(record.mean_work() as usize) as u64 <= fair_work
    }

    fn assured_record(&self) -> Record {
        let assured = self.groups[0].iter().take_while(|band| band.size <= self.limits.assured);
        assured.fold(Record::default(), |sum, band| sum.plus(band.record))
    }
}
