//! Gadget files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::behaviour::{Kind, MAX_PORTS};
use super::claim::{BoardClaim, Stated};
use super::{BoardGadget, Game};
use crate::core::board_file::{BoardFormat, Cells, Rows};
use crate::core::{Budget, Error, InputError, Point, Source, path_from};
use crate::gadgets::Contract;
use crate::rules_files::squared;

pub(super) const MAX_SIDE: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    game: Spanned<PathBuf>,
    kind: Spanned<Kind>,
    ports: Spanned<Ports>,
    claim: Option<Spanned<Stated>>,
    board: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "ports: letters such as \"abc\", or cells such as { a = [row, column] }")]
enum Ports {
    Letters(String),
    Cells(BTreeMap<char, (usize, usize)>),
}

impl Ports {
    /// In alphabetical order. A traversal's cells are not given here, but drawn on its board.
    fn letters_and_cells(&self, kind: Kind) -> Result<(Vec<char>, Vec<Point>), String> {
        let (letters, cells): (Vec<char>, Vec<Point>) = match (self, kind) {
            (Self::Letters(text), Kind::Traversal) => {
                (text.chars().filter(|it| !it.is_whitespace()).sorted().collect(), vec![])
            }
            (_, Kind::Traversal) => return Err("a traversal's ports are letters, such as \"abc\"".to_owned()),
            (Self::Cells(cells), _) => cells.iter().map(|(&letter, &(y, x))| (letter, (x as i64, y as i64))).unzip(),
            _ => return Err("these ports are cells, such as { a = [row, column] }".to_owned()),
        };
        let are_letters = letters.iter().all_unique() && letters.iter().all(|it| it.is_alphabetic());
        if !are_letters || !(1..=MAX_PORTS).contains(&letters.len()) {
            return Err(format!("a gadget has 1 to {MAX_PORTS} ports, each with a letter of its own"));
        }
        Ok((letters, cells))
    }
}

pub(crate) struct GadgetFile {
    pub path: PathBuf,
    pub game_path: PathBuf,
    pub gadget: BoardGadget,
    text: String,
    /// Where the values of `game`, `ports` and `board` stand.
    spans: [Range<usize>; 3],
}

/// The games that have been loaded, by their real paths, so that files share one.
#[derive(Default)]
pub(crate) struct Games(BTreeMap<PathBuf, Game>);

impl Games {
    pub(crate) fn of(path: &Path, game: &Game) -> Self {
        Self(path.canonicalize().into_iter().map(|real| (real, game.clone())).collect())
    }

    /// The game that the file at `path` names, with its path from the working folder.
    pub(crate) fn load(
        &mut self,
        path: &Path,
        source: &Source,
        game: &Spanned<PathBuf>,
        budget: Budget,
    ) -> Result<(Game, PathBuf), Error> {
        let game_path = path.parent().unwrap_or(path).join(game.as_ref());
        let real = game_path
            .canonicalize()
            .map_err(|cause| source.at(game.span()).error(format!("{}: {cause}", game.as_ref().display())))?;
        if !self.0.contains_key(&real) {
            self.0.insert(real.clone(), Game::load(&game_path, budget)?);
        }
        Ok((self.0[&real].clone(), game_path))
    }
}

impl GadgetFile {
    pub(crate) fn read(path: &Path, source: &Source, games: &mut Games, budget: Budget) -> Result<Self, Error> {
        let Fields { game, kind, ports, claim, board } = source.read_toml()?;
        let fault = |span: Range<usize>| move |cause: String| source.at(span).error(cause);
        let (rules, game_path) = games.load(path, source, &game, budget)?;
        let spans = [game.span(), ports.span(), board.span()];
        rules.require(*kind.as_ref()).map_err(fault(kind.span()))?;
        let (letters, cells) = ports.as_ref().letters_and_cells(*kind.as_ref()).map_err(fault(ports.span()))?;
        let drawn = if cells.is_empty() { &letters[..] } else { &[] };
        let mut rows = squared(read_drawing(source, &board, drawn, &rules)?, rules.look().wall).unwrap_or_default();
        let meaning = |it: char| if drawn.contains(&it) { Some(it) } else { rules.meaning(it) };
        rows.iter_mut().flatten().for_each(|cell| *cell = meaning(*cell).unwrap_or(*cell));
        let is_off_the_board = |&&(x, y): &&Point| rows.get(y as usize).is_none_or(|row| x as usize >= row.len());
        if let Some((x, y)) = cells.iter().find(is_off_the_board) {
            return Err(fault(ports.span())(format!("the port [{y}, {x}] is off the board")).into());
        } else if !cells.iter().all_unique() {
            return Err(fault(ports.span())("two ports are on one cell".to_owned()).into());
        }
        let places = if cells.is_empty() {
            take_ports(&mut rows, &letters, &rules).map_err(fault(board.span()))?
        } else {
            cells
        };
        let kind = kind.into_inner();
        let claim =
            claim.map(|it| BoardClaim::read(it.as_ref(), kind, &letters).map_err(fault(it.span()))).transpose()?;
        let gadget = BoardGadget { game: rules, kind, letters, ports: places, claim, rows };
        Ok(Self { path: path.to_owned(), game_path, gadget, text: source.text().to_owned(), spans })
    }

    /// Refuses a text for `path` that does not pass the ordinary check.
    pub(crate) fn require_sound(path: &Path, source: &Source, budget: Budget) -> Result<(), Error> {
        let findings = Self::read(path, source, &mut Games::default(), budget)?.gadget.check(&budget);
        findings
            .into_iter()
            .try_for_each(|it| it.outcome)
            .map_err(|failure| Error::Usage(format!("{}: {failure}", source.name())))
    }

    /// The value of its `claim`, as TOML on one line.
    pub(crate) fn claim_value(&self) -> Option<String> {
        Some(claim_in(&self.text)?.to_string())
    }

    pub(super) fn description(&self) -> String {
        description_in(&self.text)
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().display().to_string()
    }

    /// This file with another drawing, as it is to stand at `path`. Its comments stay.
    pub(super) fn text_with(&self, gadget: &BoardGadget, path: &Path) -> Result<String, Error> {
        let game = toml::Value::from(path_from(path, &self.game_path)?);
        let values = [game.to_string(), gadget.ports_value(), board_value(gadget.board())];
        let mut text = self.text.clone();
        for (span, value) in self.spans.iter().zip(values).sorted_by_key(|(span, _)| std::cmp::Reverse(span.start)) {
            // Ports under a heading of their own keep their form as long as they have not moved.
            if *span != self.spans[1] || gadget.kind != Kind::Traversal && gadget.ports != self.gadget.ports {
                text.replace_range(span.clone(), &value);
            }
        }
        Ok(text)
    }
}

impl BoardGadget {
    pub(crate) fn ports_value(&self) -> String {
        let cells = self.letters.iter().zip(&self.ports).map(|(letter, (x, y))| format!("{letter} = [{y}, {x}]"));
        if self.kind == Kind::Traversal {
            format!("\"{}\"", String::from_iter(&self.letters))
        } else {
            format!("{{ {} }}", cells.format(", "))
        }
    }
}

/// The rows of a file's board, which may hold these letters too. There is at least one.
pub(crate) fn read_drawing(
    source: &Source,
    board: &Spanned<String>,
    letters: &[char],
    game: &Game,
) -> Result<Rows, InputError> {
    // Errors point into the file, unless escapes make the board differ from its text there.
    let escaped = Source::new(format!("{}: its board", source.name()), board.as_ref().as_str());
    let raw = source.at(board.span());
    let text = raw
        .text()
        .find(board.as_ref())
        .map_or(escaped.token(escaped.text()), |at| raw.slice(at..at + board.as_ref().len()));
    let symbols = match game {
        Game::Rules(book) => book.board_characters().collect(),
        Game::Python(..) => game.symbols().unwrap_or_else(|| {
            let rows = text.text().lines().filter(|line| !line.starts_with(';'));
            rows.flat_map(str::chars).filter_map(|it| game.meaning(it)).unique().collect()
        }),
    };
    let (cells, wall) = (Cells::Listed([&symbols, letters].concat()), Some(game.look().wall));
    let rows = BoardFormat { cells, wall, max_side: MAX_SIDE }.drawing(text)?;
    if rows.is_empty() { Err(text.end().error("there is no board")) } else { Ok(rows) }
}

fn claim_in(file: &str) -> Option<toml::Value> {
    file.parse::<toml::Table>().ok()?.remove("claim")
}

/// The name of the file's claim, or else the claim as it is stated.
pub(crate) fn description_in(file: &str) -> String {
    match claim_in(file) {
        Some(toml::Value::String(name)) => name,
        stated => stated.as_ref().map(toml::Value::to_string).unwrap_or_default(),
    }
}

/// A board as a TOML value.
pub(crate) fn board_value(board: String) -> String {
    if board.contains("'''") { toml::Value::from(board).to_string() } else { format!("'''\n{board}'''") }
}

/// Finds each port on the border, and makes it floor.
fn take_ports(rows: &mut Rows, letters: &[char], game: &Game) -> Result<Vec<Point>, String> {
    let (look, mut ports) = (game.look(), vec![None; letters.len()]);
    let last = (rows[0].len() as i64 - 1, rows.len() as i64 - 1);
    for (y, x) in itertools::iproduct!(0..=last.1, 0..=last.0) {
        let cell = &mut rows[y as usize][x as usize];
        let edges = [x == 0, y == 0, x == last.0, y == last.1].iter().filter(|&&it| it).count();
        let fault = match (letters.iter().position(|letter| letter == cell), edges) {
            (Some(port), 1) if ports[port].replace((x, y)).is_some() => "is a second port of that name",
            (Some(_), 1) => {
                *cell = look.floor;
                continue;
            }
            (Some(_), 2..) => "is a port at a corner",
            (Some(_), 0) if game.meaning(*cell).is_none() => "is a port that is not on the border",
            (None, 1..) if *cell != look.wall => "is on the border, which is all wall but for the ports",
            _ if Some(game.piece(*cell)) == look.agent => "is the agent, who comes in by a port",
            _ => {
                *cell = game.meaning(*cell).unwrap_or(*cell);
                continue;
            }
        };
        return Err(format!("`{cell}` in row {y}, column {x} {fault}"));
    }
    let require = |(port, letter): (Option<Point>, _)| port.ok_or(format!("the board has no port `{letter}`"));
    let ports: Vec<Point> = ports.into_iter().zip(letters).map(require).try_collect()?;
    match (0..ports.len()).array_combinations().find(|&[one, other]| are_side_by_side(ports[one], ports[other])) {
        Some([one, other]) => Err(format!("the ports `{}` and `{}` are side by side", letters[one], letters[other])),
        None => Ok(ports),
    }
}

pub(super) fn are_side_by_side(one: Point, other: Point) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) <= 1
}
