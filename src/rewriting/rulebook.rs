//! A rules file, and its reader.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::{Itertools, chain};
use serde::Deserialize;
use toml::Spanned;

use super::alphabet::{Alphabet, FLOOR, Symbol, WALL};
use super::look::Look;
use super::pattern::{Becomes, Item, Output, Rule};
use crate::core::{InputError, Source};

const MAX_MOVES: usize = 200;
const MAX_PIECE_CELLS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    wall: Spanned<char>,
    floor: Spanned<char>,
    agent: Option<Spanned<char>>,
    symbols: Option<Spanned<String>>,
    moves: Option<Vec<Spanned<String>>>,
    players: Option<Spanned<Vec<Party>>>,
    #[serde(default)]
    marks: BTreeMap<Spanned<char>, BTreeMap<Spanned<char>, Spanned<char>>>,
    #[serde(default)]
    aliases: BTreeMap<Spanned<char>, Spanned<char>>,
    goal: Option<Spanned<String>>,
    #[serde(default)]
    pieces: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Party {
    name: String,
    moves: Vec<Spanned<String>>,
}

/// What stands on a cell, and the mark beneath it.
pub(super) type Content = (Symbol, Option<char>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// Whether all of these pieces must stand on the mark, or only some.
    pub needs_all: bool,
    pub piece: Symbol,
    pub mark: char,
}

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub name: String,
    pub look: Look,
    pub(super) alphabet: Alphabet,
    /// One for a puzzle.
    pub(super) players: Vec<(String, Vec<Rule>)>,
    /// Each character of a board. Where two mean the same, the first is written.
    pub(super) characters: Vec<(char, Content)>,
    pub(super) aim: Option<Aim>,
    /// The agent, if it can walk in all four directions and takes part in every move. Nothing but the agent then
    /// cares where it stands, and it can walk back: so all the places that it can walk to are one position.
    pub(super) walker: Option<Symbol>,
    /// Whether no move reads a cell that lies behind a wall.
    pub stops_at_walls: bool,
}

impl Rulebook {
    pub(crate) fn read(source: &Source) -> Result<Self, InputError> {
        let file: File = source.read_toml()?;
        let fault = |span, cause: &str| source.at(span).error(cause);
        if file.wall == file.floor {
            return Err(fault(file.floor.span(), "the floor is the same symbol as the wall"));
        }
        let shown = file.marks.values().flat_map(BTreeMap::values);
        let reserved = chain!(file.marks.keys(), shown, file.aliases.keys()).collect_vec();
        let characters = vec![*file.wall.as_ref(), *file.floor.as_ref()];
        let mut alphabet =
            Alphabet { characters, is_closed: false, reserved: reserved.iter().map(|it| *it.as_ref()).collect() };
        if let Some(twice) = chain([&file.wall, &file.floor], reserved).duplicates_by(|it| *it.as_ref()).next() {
            return Err(fault(twice.span(), "this symbol already has another meaning"));
        }
        let mut intern = |text: &str, span: std::ops::Range<usize>| {
            text.chars()
                .map(|it| alphabet.intern(it).map_err(|cause| fault(span.clone(), &cause)))
                .collect::<Result<Vec<_>, _>>()
        };
        let agent =
            file.agent.as_ref().map(|it| intern(&it.as_ref().to_string(), it.span())).transpose()?.map(|it| it[0]);
        if let Some(agent) = file.agent.as_ref().filter(|_| agent <= Some(FLOOR)) {
            return Err(fault(agent.span(), "the agent is the same symbol as the wall or the floor"));
        }
        file.symbols.iter().try_for_each(|it| intern(&it.as_ref().replace(' ', ""), it.span()).map(drop))?;
        alphabet.is_closed = file.symbols.is_some();
        let parties = match (file.moves, file.players) {
            (Some(moves), None) => vec![Party { name: String::new(), moves }],
            (None, Some(players)) if players.as_ref().len() == 2 && file.goal.is_none() => players.into_inner(),
            (_, Some(players)) => {
                return Err(fault(players.span(), "a game has two `[[players]]`, and no `moves` or `goal` of its own"));
            }
            (None, None) => return Err(source.error_at_end("expected `moves`, or two `[[players]]`")),
        };
        let mut players: Vec<_> = parties
            .into_iter()
            .map(|it| read_moves(source, &it.moves, &mut alphabet).map(|rules| (it.name, rules)))
            .try_collect()?;
        for rule in players.iter_mut().flat_map(|(_, rules): &mut (String, Vec<Rule>)| rules) {
            let is_agent = |item: &Item| !item.is_repeated && agent.is_some_and(|agent| item.cells == [1 << agent]);
            rule.anchor = rule.left.iter().position(is_agent).unwrap_or(rule.anchor);
        }
        let known = |it: char, span| {
            alphabet.find(it).ok_or_else(|| fault(span, &format!("unknown symbol `{it}`: no move has it")))
        };
        let mut characters =
            alphabet.characters.iter().zip(0..).map(|(&it, symbol)| (it, (symbol, None))).collect_vec();
        for (mark, shown) in &file.marks {
            characters.push((*mark.as_ref(), (FLOOR, Some(*mark.as_ref()))));
            for (piece, together) in shown {
                characters.push((*together.as_ref(), (known(*piece.as_ref(), piece.span())?, Some(*mark.as_ref()))));
            }
        }
        for (alias, meant) in &file.aliases {
            let content = characters.iter().find(|(it, _)| it == meant.as_ref()).map(|&(_, content)| content);
            characters.push((*alias.as_ref(), content.ok_or_else(|| fault(meant.span(), "unknown symbol"))?));
        }
        let aim = file.goal.map(|goal| {
            let words = goal.as_ref().split_whitespace().collect_tuple();
            let (needs_all, piece, mark) = words
                .filter(|&(how_many, _, on, _)| ["some", "all"].contains(&how_many) && on == "on")
                .and_then(|(how_many, piece, _, mark)| {
                    Some((how_many == "all", piece.parse().ok()?, mark.parse().ok()?))
                })
                .ok_or_else(|| fault(goal.span(), "expected a goal such as `some @ on x` or `all $ on x`"))?;
            let piece = Some(known(piece, goal.span())?).filter(|&piece| piece > FLOOR);
            let piece =
                piece.ok_or_else(|| fault(goal.span(), "the goal must name a piece, not the wall or the floor"))?;
            let is_mark = file.marks.keys().any(|it| *it.as_ref() == mark);
            is_mark
                .then_some(Aim { needs_all, piece, mark })
                .ok_or_else(|| fault(goal.span(), &format!("unknown symbol `{mark}`: it is not among `marks`")))
        });
        for piece in &file.pieces {
            piece.as_ref().chars().filter(|&it| it != '/').try_for_each(|it| known(it, piece.span()).map(drop))?;
            if !(1..=MAX_PIECE_CELLS).contains(&piece.as_ref().replace('/', "").len()) {
                return Err(fault(piece.span(), &format!("a piece has 1 to {MAX_PIECE_CELLS} cells")));
            }
        }
        let letter = |symbol: Symbol| alphabet.characters[symbol as usize];
        let look = Look::new(
            [letter(WALL), letter(FLOOR)],
            agent.map(letter),
            &alphabet.characters,
            file.pieces.iter().map(|it| &it.as_ref()[..]),
        );
        let name = Path::new(source.name()).file_stem().unwrap_or_default().display().to_string();
        let walker = agent.filter(|&agent| players.len() == 1 && walks_freely(agent, &players[0].1));
        let stops_at_walls = !players.iter().flat_map(|(_, rules)| rules).any(Rule::may_cross_a_wall);
        Ok(Self { name, look, players, characters, aim: aim.transpose()?, walker, stops_at_walls, alphabet })
    }

    pub(crate) fn has_walker(&self) -> bool {
        self.walker.is_some()
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.players.len() == 1
    }

    /// Whether every move can be played in the mirror image too.
    pub(crate) fn is_mirror_symmetric(&self) -> bool {
        const MIRRORED: [usize; 8] = [0, 3, 2, 1, 7, 6, 5, 4];
        let mut rules = self.players.iter().flat_map(|(_, rules)| rules);
        rules.all(|rule| rule.directions.iter().all(|&direction| rule.directions.contains(&MIRRORED[direction])))
    }

    /// The same rules with the goal that the agent reach a mark, and that mark.
    pub(crate) fn with_exit(&self) -> Option<(Self, char)> {
        let (mut book, piece) = (self.clone(), self.alphabet.find(self.look.agent?)?);
        let own = self.aim.map(|aim| aim.mark).or_else(|| self.characters.iter().find_map(|(_, content)| content.1));
        let mark = own.or_else(|| ('x'..).find(|&unused| self.content(unused).is_none()))?;
        book.characters.push((mark, (FLOOR, Some(mark))));
        Some((Self { aim: Some(Aim { needs_all: false, piece, mark }), ..book }, mark))
    }

    pub(super) fn content(&self, character: char) -> Option<Content> {
        self.characters.iter().find(|(known, _)| *known == character).map(|&(_, content)| content)
    }

    /// A piece on a mark is shown alone if no character shows both.
    pub(super) fn character(&self, content: Content) -> char {
        let found = self.characters.iter().find(|(_, known)| *known == content);
        found.map_or(self.alphabet.characters[content.0 as usize], |&(character, _)| character)
    }

    /// What stands on a cell that a board shows so.
    pub(crate) fn bare(&self, character: char) -> Option<char> {
        self.content(character).map(|(symbol, _)| self.alphabet.characters[symbol as usize])
    }
}

fn read_moves(source: &Source, moves: &[Spanned<String>], alphabet: &mut Alphabet) -> Result<Vec<Rule>, InputError> {
    if let Some(extra) = moves.get(MAX_MOVES) {
        return Err(source.at(extra.span()).error(format!("the moves are past the limit of {MAX_MOVES}")));
    }
    let read = |text: &Spanned<String>| {
        // With escapes in it, the string is not found in the file, and the error stands at its start.
        let inside = source.at(text.span()).text().find(text.as_ref()).map(|at| text.span().start + at);
        Rule::parse(text.as_ref(), alphabet)
            .map_err(|(at, cause)| source.at(inside.map_or(text.span(), |it| it + at..it + at)).error(cause))
    };
    moves.iter().map(read).collect()
}

fn walks_freely(agent: Symbol, rules: &[Rule]) -> bool {
    let ways = rules.iter().filter(|rule| rule.is_walk_of(agent)).flat_map(|rule| rule.directions.iter().copied());
    let has_one_agent = |rule: &Rule| {
        let (before, after) = rule.expanded(&vec![1; rule.left.len()]);
        let agents = after.iter().filter(|(_, becomes)| match *becomes {
            Becomes::Symbol(symbol) => symbol == agent,
            Becomes::CopyOf(from) => before[from] == 1 << agent,
        });
        let multiplies =
            rule.right.iter().any(|output| matches!(output, Output::Group(_, fill) if *fill == Some(agent)));
        rule.left[rule.anchor].cells == [1 << agent] && agents.count() == 1 && !multiplies
    };
    ways.sorted().dedup().eq(0..4) && rules.iter().all(has_one_agent)
}
