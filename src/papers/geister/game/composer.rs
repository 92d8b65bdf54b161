//! The paper's puzzle generator: random boards, solved with purple pieces, and filtered.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Geister;
use super::notation::{DEFAULT_PLIES, MAX_PIECES};
use super::proof_numbers::least_plies;
use super::puzzle::{PLIES, plies_from};
use super::rules::{Position, Reading, Variant};
use super::square::{PackedSquare, SOLVER_EXITS, each};
use crate::core::{Budget, COUNT, Error, Exhausted, Goal, Meter, Problem, Random, Setting, Settings, decide};
use crate::papers::settings::PIECES;

const REVEALED: Setting = Setting::valued("revealed", "N", "Geister: enemy pieces shown; 0 makes general puzzles");
const LEAST: Setting = Setting::valued("min-plies", "N", "Geister: the least length of the solution [default: 5]");
const NO_STRAIGHT_RUN: Setting = Setting::switch("no-straight-run", "Geister: the nearest blue cannot simply walk out");
const RED_WALL: Setting = Setting::switch("red-wall", "Geister: the win is slower or gone if the reds turn blue");
const CAPTURE_ALL: Setting =
    Setting::switch("capture-all", "Geister: the win takes every blue, and no escape is as quick");
pub(super) const SETTINGS: &[Setting] =
    &[PIECES, COUNT, PLIES, LEAST, REVEALED, NO_STRAIGHT_RUN, RED_WALL, CAPTURE_ALL];

/// The nodes spent on one board, and on all boards between two puzzles.
const NODES_A_BOARD: u64 = 2_000_000;
const NODES_A_PUZZLE: u64 = 100_000_000;

/// The pieces of a puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub blue: u8,
    pub red: u8,
    pub enemy_blue: u8,
    pub enemy_red: u8,
    /// How many of the enemy's are shown. One of each colour stays hidden.
    pub revealed: u8,
}

impl Material {
    /// A board with the pieces on any of `squares`, which must be enough for them.
    pub(super) fn scatter(self, mut squares: Vec<PackedSquare>, random: &mut Random) -> Position {
        let mut may_show =
            [vec![true; usize::from(self.enemy_blue - 1)], vec![false; usize::from(self.enemy_red - 1)]].concat();
        random.shuffle(&mut may_show);
        let blues_shown = may_show.iter().take(self.revealed.into()).filter(|&&is_blue| is_blue).count() as u8;
        let hidden = self.enemy_blue + self.enemy_red - self.revealed;
        let counts = [self.blue, self.red, hidden, blues_shown, self.revealed - blues_shown];
        let mut position = Position { blues_left: self.enemy_blue, reds_left: self.enemy_red, ..Position::default() };
        random.shuffle(&mut squares);
        let mut squares = squares.into_iter();
        for (set, count) in position.sets().into_iter().zip(counts) {
            *set = squares.by_ref().take(count.into()).fold(0, |set, square| set | square.bit());
        }
        position
    }
}

struct Order<'a> {
    /// `None` leaves the counts to chance.
    pieces: Option<[u8; 4]>,
    size: usize,
    revealed: u8,
    lengths: std::ops::RangeInclusive<u8>,
    settings: &'a Settings,
}

/// The puzzles, a blank line apart, each under its solution.
pub(super) fn compose(random: &mut Random, size: usize, settings: &Settings) -> Result<String, Error> {
    let order = Order::new(size, settings)?;
    let (mut puzzles, mut seen, mut spent) = (Vec::new(), FxHashSet::default(), 0);
    let count: usize = settings.get(&COUNT)?.unwrap_or(1);
    while puzzles.len() < count {
        let position = order.material(random).scatter(PackedSquare::all().collect(), random);
        let mut meter = Budget::default().start(NODES_A_BOARD);
        let length = order.length_if_wanted(position, &mut meter).ok().flatten().filter(|_| seen.insert(position));
        spent += 50 + meter.nodes();
        if let Some(plies) = length {
            puzzles.push(with_solution(&Geister { position, plies })?);
            spent = 0;
        } else if spent > NODES_A_PUZZLE {
            return Err(Error::Usage(format!(
                "gave up after {} puzzles: such boards are too rare, or there are none",
                puzzles.len()
            )));
        }
    }
    Ok(puzzles.join("\n"))
}

/// The solution comes from the real game's solver and has passed the certificate check.
fn with_solution(puzzle: &Geister) -> Result<String, Error> {
    let decision = decide(puzzle, Goal::Shortest, &Budget::default().nodes(u64::MAX));
    let line = decision
        .certificate()
        .filter(|_| decision.value() == Some(puzzle.plies.into()))
        .and_then(|strategy| puzzle.explain(strategy));
    let line =
        line.ok_or_else(|| Error::Usage(format!("the real game does not confirm this puzzle:\n{}", puzzle.write())))?;
    Ok(format!("# win in {}; {line}\n{}", puzzle.plies, puzzle.write()))
}

impl<'a> Order<'a> {
    fn new(size: usize, settings: &'a Settings) -> Result<Self, Error> {
        let refuse = |cause: &str| Err(Error::Usage(cause.to_owned()));
        let pieces = settings.get::<String>(&PIECES)?.map(|text| {
            let counts: Option<Vec<u8>> =
                text.split(',').map(|count| count.trim().parse().ok().filter(|count| (1..8).contains(count))).collect();
            let counts = counts.and_then(|counts| counts.into_iter().collect_array::<4>());
            let fits = |counts: &[u8; 4]| u32::from((counts[0] + counts[1]).max(counts[2] + counts[3])) <= MAX_PIECES;
            counts.filter(fits).ok_or_else(|| {
                Error::Usage(format!(
                    "--pieces {text}: expected B,R,b,r, each at least 1 and at most {MAX_PIECES} a side"
                ))
            })
        });
        let (pieces, captures) = (pieces.transpose()?, settings.has(&CAPTURE_ALL));
        let revealed: u8 = settings.get(&REVEALED)?.unwrap_or(captures.into());
        let (least, most) = (plies_from(settings, &LEAST)?, plies_from(settings, &PLIES)?);
        let most = most.unwrap_or(DEFAULT_PLIES.max(least.unwrap_or(0) | 1));
        let least = least.unwrap_or(most.saturating_sub(1).min(5));
        if usize::from(revealed) + 2 > pieces.map_or(2 * size, |counts| usize::from(counts[2] + counts[3])) {
            refuse("the enemy has too few pieces for --revealed: one of each colour stays hidden")
        } else if captures && (revealed == 0 || pieces.is_some_and(|counts| counts[3] < 2)) {
            refuse("--capture-all needs a revealed red: otherwise the first captures may all be red")
        } else if least | 1 > most {
            refuse("no odd length lies between --min-plies and --plies")
        } else {
            Ok(Self { pieces, size, revealed, lengths: least..=most, settings })
        }
    }

    fn material(&self, random: &mut Random) -> Material {
        loop {
            let [blue, red, enemy_blue, enemy_red] =
                self.pieces.unwrap_or_else(|| [(); 4].map(|()| random.within(1..=self.size) as u8));
            if enemy_blue + enemy_red >= self.revealed + 2 {
                return Material { blue, red, enemy_blue, enemy_red, revealed: self.revealed };
            }
        }
    }

    fn length_if_wanted(&self, position: Position, meter: &mut Meter) -> Result<Option<u8>, Exhausted> {
        let rules = Variant::from(Reading::Purple);
        if position.blue & SOLVER_EXITS != 0 {
            return Ok(None);
        }
        let Some(plies) =
            least_plies(position, rules, *self.lengths.end(), meter)?.filter(|plies| self.lengths.contains(plies))
        else {
            return Ok(None);
        };
        let mut still_wins =
            |position, rules| least_plies(position, rules, plies, meter).map(|length| length.is_some());
        let straight_run = each(position.blue).map(|square| 2 * square.steps_to_exit() + 1).min();
        let is_wanted = (!self.settings.has(&NO_STRAIGHT_RUN) || straight_run != Some(plies))
            && (!self.settings.has(&RED_WALL) || !still_wins(position.all_blue(), rules)?)
            && (!self.settings.has(&CAPTURE_ALL)
                || still_wins(position, Variant { wins_by_escape: false, ..rules })?
                    && !still_wins(position, Variant { wins_by_capture: false, ..rules })?);
        Ok(is_wanted.then_some(plies))
    }
}
