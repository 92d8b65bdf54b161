//! The claims of an I.Q part, checked on the part alone inside a wall of forbidden cubes.

use super::{BAND, Part};
use crate::core::{InputError, Token, Unproven};
use crate::games::iq::{Cell, Cube, Floor, Iq};

/// A free cell where the character may come from outside, written `name=x,y`.
#[derive(Clone, Debug)]
pub(super) struct Port {
    pub name: String,
    pub cell: Cell,
}

impl Port {
    pub(super) fn read(word: Token, width: usize) -> Result<Self, InputError> {
        let (name, cell) = word.split_once('=').ok_or_else(|| word.expected("a port such as `pocket=5,3`"))?;
        Ok(Self { name: name.text().to_owned(), cell: read_cell(cell, width)? })
    }
}

fn read_cell(word: Token, width: usize) -> Result<Cell, InputError> {
    let (x, y) = word.split_once(',').ok_or_else(|| word.expected("a cell such as `4,1`"))?;
    Ok(Cell::new(
        x.number("the column", 0..=width as u64 - 1)? as usize,
        y.number("the row", 0..=BAND as u64 - 1)? as usize,
    ))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    port: Cell,
    other: Cell,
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

impl Claim {
    pub(super) fn read(word: Token, ports: &[Port], width: usize) -> Result<Self, InputError> {
        let port = |name: Token| {
            ports
                .iter()
                .find(|port| name.is(&port.name))
                .map(|port| port.cell)
                .ok_or_else(|| name.expected("a port's name"))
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

    pub(super) fn prices(&self, cube: Cell) -> bool {
        matches!(self.relation, Relation::Costs(Some(_))) && self.other == cube
    }

    pub(super) fn check(&self, part: &Part) -> Result<(), Unproven> {
        let inside = |cell: Cell| cell.shifted(1, 0);
        if part.squares().any(|(cell, square)| cell == self.port && square.is_some()) {
            return Err(Unproven::rejected("a cube stands on the port"));
        }
        let mut board = Iq::filled(part.width + 2, BAND, Some(Cube::Forbidden), inside(self.port));
        part.squares().for_each(|(cell, square)| board.set(inside(cell), square));
        let (floor, other) = (Floor::new(&board), inside(self.other));
        let cubes: Vec<Cell> = board.targets().collect();
        let joined_after = |captures: &[Cell]| {
            let mut floor = floor.clone();
            captures.iter().for_each(|&cube| floor.capture(cube));
            floor.is_reached(other)
        };
        let fault = match self.relation {
            Relation::Costs(_) | Relation::Touches if !cubes.contains(&other) => {
                Some("there is no such cube".to_owned())
            }
            Relation::Costs(claimed) => match floor.marking_spot(other) {
                spot if spot.map(|spot| spot.x.abs_diff(other.x)) == claimed => None,
                Some(spot) => {
                    Some(format!("mark ({},{}) and capture {} turns later", spot.x - 1, spot.y, other.x - spot.x))
                }
                None => Some("no mark reaches the cube".to_owned()),
            },
            Relation::Touches => {
                (!joined_after(&[other])).then(|| "after the capture its cell is still out of reach".to_owned())
            }
            Relation::Joined => (!joined_after(&[])).then(|| "there is no way from one to the other".to_owned()),
            Relation::Gated if joined_after(&[]) => Some("there is a way before any capture".to_owned()),
            Relation::Gated => (cubes.iter().find(|&&cube| !joined_after(&[cube])))
                .map(|cube| format!("capturing ({},{}) opens no way", cube.x - 1, cube.y)),
            Relation::Apart => joined_after(&cubes).then(|| "with all cubes captured there is a way".to_owned()),
        };
        fault.map_or(Ok(()), |fault| Err(Unproven::Rejected(fault)))
    }
}
