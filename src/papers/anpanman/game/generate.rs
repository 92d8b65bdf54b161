//! Random positions, smaller positions, and puzzles to order. `size` is the number of pieces.

use std::sync::LazyLock;

use itertools::Itertools;

use super::paper_tables::{Kind, Kinds};
use super::position::{A, B, Position, Variant};
use super::puzzle::{COLLAPSE, GOAL};
use super::team::Team;
use super::{Anpanman, Table, Value};
use crate::core::{Budget, COUNT, Error, Generate, Problem, Random, Setting, Settings, Shrink, Unproven};
use crate::papers::settings::PIECES;

const PLIES: Setting = Setting::valued("plies", "N", "The exact length of the win");
const WIN: Setting = Setting::valued("win", "KIND", "Anpanman shogi: the kind of win: `capture`, `goal` or `both`");
const CLASSICAL: Setting = Setting::switch("classical", "Anpanman shogi: only decided pieces");

/// The teams of an unfinished game, by their number of pieces less one.
static TEAMS: LazyLock<[Vec<Team>; 3]> = LazyLock::new(|| {
    [1, 2, 3].map(|count| Team::all().filter(|team| team.count() == count && !team.has_leader_on_goal()).collect())
});

impl Generate for Anpanman {
    const DEFAULT_SIZE: usize = 4;
    const MAX_SIZE: usize = 6;
    const GENERATOR_SETTINGS: &'static [Setting] = &[PIECES, COUNT, PLIES, WIN, CLASSICAL, GOAL, COLLAPSE];

    fn generate(random: &mut Random, size: usize) -> Self {
        let pieces = size.clamp(2, Self::MAX_SIZE);
        let own = random.within(pieces.saturating_sub(3).max(1)..=(pieces - 1).min(3));
        loop {
            let [mover, other] =
                [own, pieces - own].map(|count| TEAMS[count - 1][random.below(TEAMS[count - 1].len())]);
            let position = Position { side: if random.one_in(2) { A } else { B }, mover, other };
            if !position.overlaps() {
                return Self { position, rules: Variant::default() };
            }
        }
    }

    fn publish(random: &mut Random, size: usize, settings: &Settings) -> Result<Option<String>, Error> {
        let pieces = settings.get(&PIECES)?.unwrap_or(size.max(2));
        if !(2..=Self::MAX_SIZE).contains(&pieces) {
            return Err(Error::Usage(format!("--pieces {pieces}: a position has 2 to 6 pieces")));
        }
        let count = settings.get(&COUNT)?.unwrap_or(1);
        let order = Order { pieces, plies: settings.get(&PLIES)?, kind: settings.get(&WIN)?, count };
        let teams =
            TEAMS.iter().take(pieces - 1).flatten().filter(|team| team.is_decided() || !settings.has(&CLASSICAL));
        let puzzles = order.fill(teams.copied().collect(), Variant::default().configure(settings)?, random);
        match puzzles.map_err(|fault| Error::Usage(format!("cannot make the puzzles: {fault}")))? {
            puzzles if puzzles.len() == order.count => Ok(Some(puzzles.join("\n"))),
            puzzles => Err(Error::Usage(format!("there are only {} such positions", puzzles.len()))),
        }
    }
}

struct Order {
    pieces: usize,
    /// Any win that is not immediate, if `None`.
    plies: Option<u8>,
    kind: Option<Kind>,
    count: usize,
}

impl Order {
    /// A fair sample of the positions with A to move that meet the order, each under its checked solution.
    fn fill(&self, teams: Vec<Team>, rules: Variant, random: &mut Random) -> Result<Vec<String>, Unproven> {
        let mut meter = Budget::default().start(u64::MAX);
        let table = Table::over(teams.iter().copied(), rules, &mut meter)?;
        let (catalogue, mut kinds) = (&table.catalogue, Kinds::new(&table));
        let numbered = teams.iter().filter_map(|&team| Some((catalogue.id(team)?, team.count()))).collect_vec();
        let pairs =
            itertools::iproduct!(&numbered, &numbered).filter(|(other, mover)| mover.1 + other.1 == self.pieces);
        let has_length = |pair| matches!(table.at(pair), Some(Value::Win(plies)) if self.plies.map_or(plies > 1, |wanted| wanted == plies));
        let mut candidates =
            pairs.map(|(other, mover)| (mover.0, other.0)).filter(|&pair| has_length(pair)).collect_vec();
        random.shuffle(&mut candidates);
        let wanted = candidates
            .into_iter()
            .map(|pair| (pair, kinds.of(pair)))
            .filter(|&(_, kind)| self.kind.is_none_or(|wanted| wanted == kind));
        let puzzles = wanted.take(self.count).map(|((mover, other), kind)| {
            let position = Position { side: A, mover: catalogue.entry(mover).team, other: catalogue.entry(other).team };
            let puzzle = Anpanman { position, rules };
            let solution = puzzle.solution_from(&table, &mut meter)?;
            let strategy = solution.certificate.ok_or_else(|| Unproven::rejected("a win without a strategy"))?;
            puzzle.certify(&strategy, &mut meter)?;
            let (plies, kind) = (strategy.line.len(), Kind::ALL[kind as usize - 1].1);
            Ok(format!("# win in {plies} ({kind}); line: {}\n{}", strategy.line.iter().join(" "), puzzle.write()))
        });
        puzzles.collect()
    }
}

impl Shrink for Anpanman {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let simpler = |team: Team| {
            let fewer = team.pieces().filter_map(move |(square, _)| team.without(square));
            let narrower = itertools::iproduct!(team.pieces(), [1, 2, 4]).filter_map(move |((square, types), kind)| {
                (types & kind != 0 && types != kind).then(|| team.with(square, kind).exact()).flatten()
            });
            fewer.chain(narrower)
        };
        let position = self.position;
        let movers = simpler(position.mover).map(move |mover| Position { mover, ..position });
        let others = simpler(position.other).map(move |other| Position { other, ..position });
        Box::new(movers.chain(others).map(|position| Self { position, ..*self }))
    }
}
