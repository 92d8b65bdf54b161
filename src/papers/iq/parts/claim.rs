//! The claims of an I.Q part, checked on the part alone inside a wall of forbidden cubes.

use crate::core::picture::Step;
use crate::core::{InputError, Token};
use crate::gadgets::Failure;
use crate::papers::iq::game::{Cell, Cube, Floor, Iq, Site};

/// Every part is one variable's band high.
pub(crate) const BAND: usize = 8;

/// A failure whose cause ends in the cell that it names.
pub(super) fn refuted_at(Site { x, y }: Site, cause: &str) -> Result<(), Failure> {
    Err(Failure::refuted(format!("{cause} ({x},{y})")).at((x, y)))
}

/// A free cell where the character may come from outside, written `name=x,y`.
#[derive(Clone, Debug)]
pub(super) struct Port {
    pub name: String,
    pub cell: Site,
}

impl Port {
    pub(super) fn read(word: Token, width: usize) -> Result<Self, InputError> {
        let (name, cell) = word.split_once('=').ok_or_else(|| word.expected("a port such as `pocket=5,3`"))?;
        Ok(Self { name: name.text().to_owned(), cell: read_cell(cell, width)? })
    }
}

fn read_cell(word: Token, width: usize) -> Result<Site, InputError> {
    let (x, y) = word.split_once(',').ok_or_else(|| word.expected("a cell such as `4,1`"))?;
    Ok(Site::new(
        x.number("the column", 0..=width as u64 - 1)? as usize,
        y.number("the row", 0..=BAND as u64 - 1)? as usize,
    ))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CostClaim {
    port: Site,
    other: Site,
    relation: Relation,
}

#[derive(Clone, Copy, Debug)]
enum Relation {
    /// `port>x,y=N`: with nothing captured, the cube costs N turns; with `=no`, no mark reaches it.
    Costs(Option<u64>),
    /// `port:x,y`: once the cube is captured, its cell is within reach.
    Touches,
    /// `port-port`: joined from the start.
    Joined,
    /// `port~port`: apart at the start, and joined by any one capture.
    Gated,
    /// `port|port`: apart even when all is captured.
    Apart,
}

impl CostClaim {
    pub(super) fn read(word: Token, ports: &[Port], width: usize) -> Result<Self, InputError> {
        let port = |name: Token| {
            let port = ports.iter().find(|port| name.is(&port.name));
            port.map(|port| port.cell).ok_or_else(|| name.expected("a port's name"))
        };
        let parts = ['>', ':', '-', '~', '|'].into_iter().find_map(|sign| Some((sign, word.split_once(sign)?)));
        let (sign, (left, right)) = parts.ok_or_else(|| word.expected("a claim such as `pocket>4,1=2`"))?;
        let (other, relation) = match sign {
            '>' => {
                let (cube, cost) = right.split_once('=').ok_or_else(|| right.end().expected("`=` and a cost"))?;
                let cost = if cost.is("no") { None } else { Some(cost.number("a cost or `no`", 1..=100)?) };
                (read_cell(cube, width)?, Relation::Costs(cost))
            }
            ':' => (read_cell(right, width)?, Relation::Touches),
            '-' => (port(right)?, Relation::Joined),
            '~' => (port(right)?, Relation::Gated),
            _ => (port(right)?, Relation::Apart),
        };
        Ok(Self { port: port(left)?, other, relation })
    }

    pub(super) fn prices(&self, cube: Site) -> bool {
        matches!(self.relation, Relation::Costs(Some(_))) && self.other == cube
    }

    pub(super) fn check(&self, width: usize, squares: &[(Site, Cell)]) -> Result<(), Failure> {
        let inside = |cell: Site| cell.shifted(1, 0);
        if squares.iter().any(|&(cell, square)| cell == self.port && square.is_some()) {
            return refuted_at(self.port, "a cube stands on the port");
        }
        let mut board = Iq::filled(width + 2, BAND, Some(Cube::Forbidden), inside(self.port));
        squares.iter().for_each(|&(cell, square)| board.set(inside(cell), square));
        let (floor, other) = (Floor::new(&board), inside(self.other));
        let cubes: Vec<Site> = board.targets().collect();
        let joined_after = |captures: &[Site]| {
            let mut floor = floor.clone();
            captures.iter().for_each(|&cube| floor.capture(cube));
            floor.is_reached(other)
        };
        let capture = |&Site { x, y }: &Site| Step {
            label: format!("capturing ({},{y})", x - 1),
            changes: vec![((x - 1, y), None)],
        };
        let demand = |is_joined: bool, captures: &[Site]| match joined_after(captures) {
            found if found == is_joined => Ok(()),
            found => refuted_at(self.other, if found { "there is a way to" } else { "there is no way to" })
                .map_err(|failure| failure.after(captures.iter().map(capture).collect())),
        };
        match self.relation {
            Relation::Costs(_) | Relation::Touches if !cubes.contains(&other) => {
                refuted_at(self.other, "there is no cube on")
            }
            Relation::Costs(claimed) => match floor.marking_spot(other) {
                spot if spot.map(|spot| spot.x.abs_diff(other.x)) == claimed => Ok(()),
                Some(spot) => {
                    refuted_at(spot.shifted(-1, 0), &format!("it costs {} turns from a mark on", other.x - spot.x))
                }
                None => refuted_at(self.other, "no mark reaches the cube on"),
            },
            Relation::Touches => demand(true, &[other]),
            Relation::Joined => demand(true, &[]),
            Relation::Gated => {
                demand(false, &[]).and_then(|()| cubes.iter().try_for_each(|&cube| demand(true, &[cube])))
            }
            Relation::Apart => demand(false, &cubes),
        }
    }
}
