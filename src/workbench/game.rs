//! The game of a gadget: a rules file, or a Python file.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Deserialize;

use super::behaviour::Kind;
use crate::core::{Budget, Error, Exhausted, Meter, Source, abandon};
use crate::python;
use crate::rewriting::{Field, Look, Placed, Position, Rulebook, text_of};

#[derive(Clone, Debug)]
pub(crate) enum Game {
    Rules(Arc<Rulebook>),
    Python(python::Game, Arc<Look>),
}

impl Game {
    pub(crate) fn load(path: &Path, budget: Budget) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Attributes {
            wall: char,
            floor: char,
            agent: Option<char>,
            symbols: Option<Symbols>,
            #[serde(default)]
            pieces: Vec<String>,
        }
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "`symbols` as a string")]
        enum Symbols {
            Text(String),
            List(Vec<char>),
        }
        if path.extension().is_some_and(|it| it == "toml") || !python::is_script(path) {
            return Ok(Self::Rules(Arc::new(Rulebook::read(&Source::open(path)?)?)));
        }
        let game = python::Game::load(path, budget)?;
        let Attributes { wall, floor, agent, symbols, pieces } = game.attributes()?;
        let symbols = match symbols {
            Some(Symbols::Text(text)) => text.chars().collect(),
            Some(Symbols::List(list)) => list,
            None => Vec::new(),
        };
        Ok(Self::Python(game, Arc::new(Look::new([wall, floor], agent, &symbols, pieces.iter().map(String::as_str)))))
    }

    pub(crate) fn look(&self) -> &Look {
        match self {
            Self::Rules(book) => &book.look,
            Self::Python(_, look) => look,
        }
    }

    /// What stands on a cell that a drawing shows so. A Python game that lists no symbols takes any.
    pub(super) fn meaning(&self, character: char) -> Option<char> {
        let Look { wall, floor, agent, others, .. } = self.look();
        match self {
            Self::Rules(book) => book.bare(character),
            Self::Python(..) if others.is_empty() => {
                Some(character).filter(|it| !it.is_whitespace() || [wall, floor].contains(&it))
            }
            Self::Python(..) => {
                Some(character).filter(|it| [wall, floor].contains(&it) || Some(*it) == *agent || others.contains(it))
            }
        }
    }

    /// What the game lacks for gadgets of this kind.
    pub(super) fn require(&self, kind: Kind) -> Result<(), String> {
        let (has_moves, has_clauses) = match self {
            Self::Rules(book) => (book.is_puzzle(), false),
            Self::Python(game, _) => (game.has_moves(), game.has_clauses()),
        };
        match kind {
            Kind::Table if !has_clauses => Err("a table needs a Python game with `encode`".to_owned()),
            Kind::Traversal | Kind::Slide if !has_moves => {
                Err("this kind needs a game of one player with `moves`".to_owned())
            }
            Kind::Traversal if self.look().agent.is_none() => {
                Err("a traversal needs a game with an `agent`".to_owned())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn on<'a>(&'a self, rows: &[Vec<char>]) -> (Arena<'a>, Position) {
        match self {
            Self::Rules(book) => {
                let (field, start) = Field::new(book, rows);
                (Arena::Rules(field), start)
            }
            Self::Python(game, look) => {
                let ground = rows
                    .iter()
                    .map(|row| row.iter().map(|&it| if it == look.wall { it } else { look.floor }).collect());
                let asked = Asked { game, ground: ground.collect(), symbols: RefCell::default() };
                let start = asked.position(&text_of(rows));
                (Arena::Python(asked), start)
            }
        }
    }
}

/// A game on one drawing.
pub(super) enum Arena<'a> {
    Rules(Field<'a>),
    Python(Asked<'a>),
}

pub(super) struct Asked<'a> {
    game: &'a python::Game,
    ground: Vec<Vec<char>>,
    symbols: RefCell<IndexSet<char>>,
}

impl Asked<'_> {
    fn placed(&self, cell: usize, character: char) -> Placed {
        let symbol = u8::try_from(self.symbols.borrow_mut().insert_full(character).0);
        Placed::new(
            cell,
            symbol.unwrap_or_else(|_| abandon(self.game.fault("its boards are past the limit of 256 symbols"))),
        )
    }

    fn position(&self, board: &str) -> Position {
        if !board.lines().map(|row| row.chars().count()).eq(self.ground.iter().map(Vec::len)) {
            abandon(self.game.fault(format!("`moves` gave a board of another size:\n{board}")));
        }
        let cells = board.lines().flat_map(str::chars).zip(self.ground.iter().flatten()).enumerate();
        cells.filter(|(_, (now, ground))| now != *ground).map(|(cell, (now, _))| self.placed(cell, now)).collect()
    }
}

impl Arena<'_> {
    /// For a character that is neither wall nor floor.
    pub(super) fn placed(&self, cell: usize, character: char) -> Placed {
        match self {
            Self::Rules(field) => field.placed(cell, character).expect("the game has this piece"),
            Self::Python(asked) => asked.placed(cell, character),
        }
    }

    pub(super) fn character(&self, placed: Placed) -> char {
        match self {
            Self::Rules(field) => field.character(placed),
            Self::Python(asked) => asked.symbols.borrow()[usize::from(placed.symbol())],
        }
    }

    pub(super) fn successors(&self, position: &Position, meter: &mut Meter) -> Result<Vec<Position>, Exhausted> {
        meter.tick()?;
        let asked = match self {
            Self::Rules(field) => return Ok(field.successors(position)),
            Self::Python(asked) => asked,
        };
        let (mut rows, width) = (asked.ground.clone(), asked.ground[0].len());
        position.iter().for_each(|&placed| rows[placed.cell() / width][placed.cell() % width] = self.character(placed));
        let boards = asked.game.moves(text_of(&rows).trim_end_matches('\n'), meter)?;
        Ok(boards.iter().map(|board| asked.position(board)).collect_vec())
    }
}
