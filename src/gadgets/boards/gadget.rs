//! The contract of a gadget that is drawn on a game's board.

use itertools::{Itertools, iproduct};

use super::automaton::{Label, UNMET};
use super::behaviour::row_has;
use super::motion::{Simulator, Stop, corridor, side_of};
use super::probe::{NearFault, Probe};
use super::table::{Table, WrongRow};
use super::{Behaviour, BoardClaim, Game, Kind};
use crate::core::board_file::Rows;
use crate::core::graphic::{Graphic, Pen, centre_of};
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Ruling};
use crate::core::{Budget, Exhausted, Meter, Side};
use crate::gadgets::{Contract, Drawing, Failure, Finding};
use crate::python;

pub(crate) const DEFAULT_NODES: u64 = 5_000_000;
/// The complete exploration gives the shortest sequence, so it has this many positions before the probe joins in.
const HEAD_START: usize = 20_000;
/// The probe then looks at one position for every so many of the complete exploration's.
const PROBE_SHARE: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct BoardGadget {
    pub game: Game,
    pub kind: Kind,
    /// In alphabetical order.
    pub letters: Vec<char>,
    pub ports: Vec<Point>,
    pub claim: Option<BoardClaim>,
    /// A traversal's ports are floor here.
    pub rows: Rows,
}

impl BoardGadget {
    pub(crate) fn at(&self, (x, y): Point) -> Option<char> {
        self.rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    /// The ports, clockwise round the border from the top left. Only a traversal's are on the border.
    pub(crate) fn order(&self) -> Vec<usize> {
        let place = |&port: &usize| {
            let ((x, y), side) = (self.ports[port], side_of(self.ports[port], &self.rows));
            let along = match side {
                Side::North => x,
                Side::East => y,
                Side::South => -x,
                Side::West => -y,
            };
            (side, along)
        };
        (0..self.ports.len()).filter(|_| self.kind == Kind::Traversal).sorted_by_key(place).collect()
    }

    /// The same, or for ports that are not on the border their alphabetical order.
    pub(crate) fn round(&self) -> Vec<usize> {
        if self.kind == Kind::Traversal { self.order() } else { (0..self.ports.len()).collect() }
    }

    pub(crate) fn order_text(&self) -> String {
        self.order().into_iter().map(|port| self.letters[port]).collect()
    }

    pub(super) fn simulator(&self) -> Simulator<'_> {
        Simulator::new(&self.game, &self.rows, &self.ports, self.kind == Kind::Traversal)
    }

    /// A failure says what is wrong, but not how it comes about.
    pub(super) fn observe(&self, meter: &mut Meter) -> Result<Behaviour, Failure> {
        if let (Kind::Table, Game::Python(game, ..)) = (self.kind, &self.game) {
            return Ok(Behaviour::Rows(Table::new(game, &self.rows, &self.ports, meter)?.rows(meter)?));
        }
        self.simulator().behaviour(|| true, meter).map_err(|stop| match stop {
            Stop::Unfit => Failure::refuted("leaks"),
            Stop::Exhausted(why) => why.into(),
        })
    }

    /// What it does over all lines of play. A leak comes with its moves.
    pub(crate) fn infer(&self, budget: &Budget) -> Result<Behaviour, Failure> {
        match self.kind {
            Kind::Traversal => self.explore(None, budget, &mut None),
            Kind::Slide | Kind::Table => self.observe(&mut budget.start(DEFAULT_NODES)),
        }
    }

    /// The behaviour, unless a leak or a step that `claim` does not allow is met first. If the budget is spent,
    /// `remark` says what has been seen.
    fn explore(
        &self,
        claim: Option<&BoardClaim>,
        budget: &Budget,
        remark: &mut Option<String>,
    ) -> Result<Behaviour, Failure> {
        let simulator = self.simulator();
        let allowed = claim.and_then(|claim| claim.allowed(Some(simulator.vector(&simulator.start))));
        let mut share = *budget;
        share.nodes = budget.nodes.map(|nodes| nodes.div_ceil(PROBE_SHARE as u64));
        let mut probe = Probe::new(&simulator, allowed.as_ref(), share.start(DEFAULT_NODES / PROBE_SHARE as u64));
        let mut positions = 0_usize;
        let goes_on = || {
            positions += 1;
            if positions > HEAD_START && positions.is_multiple_of(PROBE_SHARE) {
                probe.advance();
            }
            probe.fault.is_none()
        };
        match simulator.behaviour(goes_on, &mut budget.start(DEFAULT_NODES)) {
            Ok(behaviour) => Ok(behaviour),
            Err(Stop::Unfit) => Err(self.shown(probe.fault, budget)),
            Err(Stop::Exhausted(why)) => {
                while probe.advance() {}
                if probe.fault.is_some() {
                    return Err(self.shown(probe.fault, budget));
                }
                let (near, labels) = probe.seen();
                *remark = Some(format!("no fault in the {near} nearest positions, which show {}", self.words(&labels)));
                Err(why.into())
            }
        }
    }

    fn words(&self, labels: &[Label]) -> String {
        let words = labels.iter().map(|&label| self.kind.word(label, &self.letters)).join(" ");
        if words.is_empty() { "nothing yet".to_owned() } else { words }
    }

    /// The probe's fault with its moves, or without one the leak that the complete exploration has met.
    fn shown(&self, fault: Option<NearFault>, budget: &Budget) -> Failure {
        let (labels, way) = fault.map(|fault| (fault.labels, fault.way)).unzip();
        let (labels, meter) = (labels.flatten(), &mut budget.start(DEFAULT_NODES));
        let (steps, port) =
            self.simulator().line(labels.as_deref(), way.as_ref(), &self.letters, meter).unwrap_or_default();
        let cause = match labels {
            Some(labels) => {
                format!("allows {}", self.words(&labels[usize::from(self.kind == Kind::Slide && labels.len() > 1)..]))
            }
            None => {
                let place = port.map(|port| format!(" at {}", self.letters[port])).unwrap_or_default();
                format!("leaks{place}: something other than the agent gets onto a port or its corridor")
            }
        };
        Failure::refuted(cause).after(steps)
    }

    pub(crate) fn name(&self, behaviour: &Behaviour) -> Option<(&'static str, String)> {
        behaviour.name(&self.letters, &self.order())
    }

    /// Whether the claim holds, without the line that shows why not.
    pub(crate) fn verdict(&self, budget: &Budget) -> Result<(), Failure> {
        let actual = self.observe(&mut budget.start(DEFAULT_NODES).without_refutations())?;
        let holds =
            self.claim.as_ref().is_some_and(|claim| claim.faults(&actual, 1).is_empty() && claim.suits(&self.order()));
        if holds { Ok(()) } else { Err(Failure::refuted("breaks its claim")) }
    }

    fn prove_rows(
        &self,
        game: &python::Game,
        claim: &BoardClaim,
        budget: &Budget,
        remark: &mut Option<String>,
    ) -> Result<(), Failure> {
        let (meter, mut agreed) = (&mut budget.start(DEFAULT_NODES), Vec::new());
        match Table::new(game, &self.rows, &self.ports, meter)?.wrong_row(claim, self.ports.len(), &mut agreed, meter) {
            Ok(None) => Ok(()),
            Ok(Some(WrongRow { row, count, solutions })) => {
                Err(Failure::refuted(row_has(&self.words(&[row]), count.as_ref())).after(solutions))
            }
            Err(why) => {
                agreed.sort_unstable();
                *remark = Some(format!("the rows that agree so far: {}", self.words(&agreed)));
                Err(why.into())
            }
        }
    }

    fn prove(&self, budget: &Budget, remark: &mut Option<String>) -> Result<(), Failure> {
        let claim =
            self.claim.as_ref().ok_or_else(|| Failure::refuted("claims nothing; `gadgets infer` says what it does"))?;
        if let (Kind::Table, Game::Python(game, ..)) = (self.kind, &self.game) {
            return self.prove_rows(game, claim, budget, remark);
        }
        let actual = self.explore(Some(claim), budget, remark)?;
        let Some(difference) = claim.faults(&actual, 1).pop() else {
            let fault = || {
                Failure::refuted(format!(
                    "has its ports in the order {}, where its two wires do not cross",
                    self.order_text()
                ))
            };
            return if claim.suits(&self.order()) { Ok(()) } else { Err(fault()) };
        };
        // Of a sequence that is forbidden, all but the last step can be shown. Any line shows a goal that cannot be
        // met, but the shortest need not show one that can.
        let is_of_goal = difference.labels.last() == Some(&UNMET);
        let shown = &difference.labels[..difference.labels.len() - usize::from(is_of_goal || !difference.is_in_first)];
        let line = (difference.is_in_first || !is_of_goal)
            .then(|| self.simulator().line(Some(shown), None, &self.letters, &mut budget.start(DEFAULT_NODES)));
        let (steps, _) = line.and_then(Result::ok).unwrap_or_default();
        Err(Failure::refuted(actual.describe(&difference, &self.letters)).after(steps))
    }

    /// As its file has it, with the letters of a traversal's ports.
    pub(super) fn drawing(&self) -> Drawing {
        let mut rows = self.rows.clone();
        if self.kind == Kind::Traversal {
            for (&(x, y), &letter) in self.ports.iter().zip(&self.letters) {
                rows[y as usize][x as usize] = letter;
            }
        }
        Drawing::Grid(rows)
    }

    pub(crate) fn board(&self) -> String {
        self.drawing().to_string()
    }

    /// What a check of it speaks of.
    pub(crate) fn scope(&self) -> String {
        match self.kind {
            Kind::Traversal => format!("ports clockwise: {}", self.order_text()),
            Kind::Slide | Kind::Table => "of the gadget alone, not beside its neighbours".to_owned(),
        }
    }

    pub(crate) fn picture(&self) -> Board {
        let (look, has_corridors) = (self.game.look(), self.kind == Kind::Traversal);
        let mut board = self.game.picture(&self.rows);
        for (&port, &letter) in self.ports.iter().zip(&self.letters) {
            if !has_corridors {
                let (x, y) = centre_of(port);
                board.above.push(Graphic::frame(port, port, Pen::THIN.inked(Ink::Red)));
                let (fill, pen) = (Some(Ink::White), Some(Pen::HAIR.inked(Ink::Red)));
                board.above.push(Graphic::Circle { centre: (x - 0.5, y - 0.5), radius: 0.27, fill, pen });
                board.above.push(Graphic::text((x - 0.5, y - 0.53), letter, 0.44));
                board.words += &format!("port {letter}: row {}, column {}\n", port.1, port.0);
                continue;
            }
            // The corridor's walls show where the agent can go, and the letter stands at its far end.
            let way = corridor(port, &self.rows).collect_vec();
            let beside =
                way[1..].iter().flat_map(|&cell| [1, 3].map(|turn| side_of(port, &self.rows).turned(turn).of(cell)));
            board.glyphs.extend(beside.filter_map(|cell| Some((cell, look.glyph(look.wall)?))));
            board.glyphs.push((way[way.len() - 1], Glyph::lettered(letter.to_string(), Form::None, Ink::Black)));
        }
        if has_corridors {
            // Only the gadget's own cells are ruled.
            let cells = iproduct!(0..self.rows[0].len() as i64, 0..self.rows.len() as i64)
                .filter(|&it| self.at(it) != Some(look.wall));
            board.below = cells.map(|cell| Graphic::frame(cell, cell, Pen { ink: Ink::Silver, width: 0.03 })).collect();
            (board.floor, board.ruling) = (Some(' '), Ruling::None);
            self.ports.iter().flat_map(|&port| corridor(port, &self.rows)).for_each(|cell| board.include(cell));
        }
        board
    }
}

impl Contract for BoardGadget {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        let (name, mut remark) = (self.claim.as_ref().and_then(|claim| claim.name).unwrap_or("as stated"), None);
        vec![Finding::new(name, self.prove(budget, &mut remark)).remarking(remark)]
    }

    fn draw(&self) -> Option<Picture> {
        Some(Picture::Board(self.picture()))
    }

    fn behaviour(&self, budget: &Budget) -> Result<Vec<String>, Exhausted> {
        match self.observe(&mut budget.start(DEFAULT_NODES)) {
            Ok(behaviour) => Ok(behaviour.lines(&self.letters)),
            Err(failure) => Ok(vec![failure.decided()?.cause]),
        }
    }
}
