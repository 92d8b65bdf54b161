//! Network files, in the one model of gadgets.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use serde::Deserialize;
use toml::Spanned;

use super::compose::Composition;
use super::netlist::Netlist;
use super::part::{Part, Spelling, Wanted, read_order};
use super::picture;
use crate::core::picture::{Picture, Step, titled};
use crate::core::{Budget, Error, Exhausted, Source};
use crate::gadgets::boards::automaton::UNMET;
use crate::gadgets::boards::behaviour::MAX_PORTS;
use crate::gadgets::boards::claim::Stated;
use crate::gadgets::boards::file::description_in;
use crate::gadgets::boards::format::BEHAVIOUR;
use crate::gadgets::boards::{Behaviour, BoardClaim, GadgetFile, Games, Kind};
use crate::gadgets::{Contract, Drawing, Edit, Failure, Finding, Format, Gadget};
use crate::layout::End;

const DEFAULT_NODES: u64 = 5_000_000;
const MAX_PARTS: usize = 1000;
/// Of files within files.
const MAX_DEPTH: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileKind {
    Network,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(rename = "kind")]
    _kind: FileKind,
    ports: Spanned<String>,
    claim: Option<Spanned<Stated>>,
    order: Option<Spanned<String>>,
    gadgets: Spanned<Vec<Spanned<String>>>,
    wires: Vec<Spanned<Vec<Spanned<String>>>>,
}

#[derive(Clone)]
pub(crate) struct NetworkFile {
    pub path: PathBuf,
    pub kind: Kind,
    /// In alphabetical order.
    pub letters: Vec<char>,
    /// The ports, clockwise, if the network must be planar.
    order: Option<Vec<usize>>,
    claim: Option<BoardClaim>,
    parts: Vec<Part>,
    netlist: Netlist,
    text: String,
}

/// What is known while one file and those in it are read.
struct Reader<'a> {
    games: &'a mut Games,
    budget: Budget,
    /// The real paths of the files that are being read.
    open: Vec<PathBuf>,
    known: BTreeMap<PathBuf, Part>,
}

/// A part as the command line spells it.
pub(crate) fn read_part(word: &str, budget: Budget) -> Result<Part, Error> {
    let mut reader = Reader { games: &mut Games::default(), budget, open: Vec::new(), known: BTreeMap::new() };
    reader.part(Path::new(""), word, &|cause| Error::Usage(format!("{}: {cause}", word.escape_debug())))
}

impl Reader<'_> {
    fn part(&mut self, folder: &Path, word: &str, fault: &dyn Fn(String) -> Error) -> Result<Part, Error> {
        let spelling = Spelling::of(word);
        if !spelling.is_path() {
            return Part::known(spelling.name).and_then(|part| part.spelt(spelling)).map_err(fault);
        }
        let path = folder.join(spelling.name);
        let real = path.canonicalize().map_err(|cause| fault(format!("{}: {cause}", spelling.name.escape_debug())))?;
        if let Some(first) = self.open.iter().position(|open| *open == real) {
            let names = self.open[first..].iter().chain([&real]).map(|it| it.file_name().unwrap_or_default().display());
            return Err(fault(format!("these files are in a circle: {}", names.format(" holds "))));
        } else if self.open.len() == MAX_DEPTH {
            return Err(fault(format!("the files within files are past the limit of {MAX_DEPTH}")));
        } else if !self.known.contains_key(&real) {
            let part = self.file(&path)?.map_err(|failure| match failure {
                Failure::Exhausted(why) => {
                    Error::Inconclusive(format!("{}: what it does is undecided: {why}", path.display()))
                }
                leak => fault(format!("{} {leak}", path.display())),
            })?;
            self.known.insert(real.clone(), part);
        }
        self.known[&real].clone().spelt(spelling).map_err(fault)
    }

    /// A part does what its file really does, whatever that claims.
    fn file(&mut self, path: &Path) -> Result<Result<Part, Failure>, Error> {
        let source = Source::open(path)?;
        if NetworkFile::is_in(&source) {
            let network = self.network(path, &source)?;
            let part = |behaviour| Part {
                is_planar: network.crossing().is_none(),
                ..Part::doing(behaviour, network.letters.clone(), network.order())
            };
            return Ok(network.infer(&self.budget).map(part).map_err(Failure::from));
        }
        let gadget = GadgetFile::read(path, &source, self.games, self.budget)?.gadget;
        Ok(gadget.infer(&self.budget).map(|behaviour| Part::doing(behaviour, gadget.letters.clone(), gadget.round())))
    }

    fn network(&mut self, path: &Path, source: &Source) -> Result<NetworkFile, Error> {
        let Fields { ports, claim, order, gadgets, wires, .. } = source.read_toml()?;
        let fault = |span: Range<usize>| move |cause: String| Error::from(source.at(span.clone()).error(cause));
        let letters = ports.as_ref().chars().filter(|it| !it.is_whitespace()).sorted().collect_vec();
        if !(1..=MAX_PORTS).contains(&letters.len())
            || !letters.iter().all_unique()
            || !letters.iter().all(|it| it.is_alphabetic())
        {
            return Err(fault(ports.span())(format!(
                "a gadget has 1 to {MAX_PORTS} ports, each with a letter of its own"
            )));
        } else if gadgets.as_ref().len() > MAX_PARTS {
            return Err(fault(gadgets.span())(format!("the gadgets are past the limit of {MAX_PARTS}")));
        }
        self.open.push(path.canonicalize().unwrap_or_default());
        let part =
            |word: &Spanned<String>| self.part(path.parent().unwrap_or(path), word.as_ref(), &fault(word.span()));
        let parts: Vec<Part> = gadgets.as_ref().iter().map(part).try_collect()?;
        self.open.pop();
        let kind = parts.first().map_or(Kind::Traversal, |part| part.behaviour().kind());
        if let Some((other, word)) =
            parts.iter().zip(gadgets.as_ref()).find(|(part, _)| part.behaviour().kind() != kind)
        {
            return Err(fault(word.span())(format!(
                "this is a {}, but the first part is a {kind}",
                other.behaviour().kind()
            )));
        }
        let mut order =
            order.map(|word| read_order(word.as_ref(), &letters).map_err(fault(word.span()))).transpose()?;
        let mut read_claim = |stated: &Stated| match stated {
            Stated::Name(word) => match Wanted::known(word, Some(&letters))? {
                wanted if wanted.kind != kind => Err(format!(
                    "`{word}` is a claim of the kind {}, but the parts are of the kind {kind}",
                    wanted.kind
                )),
                wanted if wanted.order.is_some() && order.is_some() && Spelling::of(word).order.is_some() => {
                    Err("the order is given twice".to_owned())
                }
                wanted => {
                    order = order.take().or(wanted.order);
                    Ok(wanted.claim)
                }
            },
            _ => BoardClaim::read(stated, kind, &letters),
        };
        let claim = claim.map(|stated| read_claim(stated.as_ref()).map_err(fault(stated.span()))).transpose()?;
        let netlist =
            read_wires(&wires, &parts, &letters).map_err(|(span, cause)| fault(span.unwrap_or(ports.span()))(cause))?;
        let file = NetworkFile {
            path: path.to_owned(),
            kind,
            letters,
            order,
            claim,
            parts,
            netlist,
            text: source.text().to_owned(),
        };
        match file.composed(|it| it.clash().map(|wire| wire.iter().map(|&end| file.word(end)).join(" and "))) {
            Some(ends) => Err(fault(gadgets.span())(format!(
                "{ends} start with the same bit, but a joint points one way; give each part its @STATE"
            ))),
            None => Ok(file),
        }
    }
}

type Misread = (Option<Range<usize>>, String);

/// Wires that share an end are one.
fn read_wires(wires: &[Spanned<Vec<Spanned<String>>>], parts: &[Part], letters: &[char]) -> Result<Netlist, Misread> {
    let ends = parts
        .iter()
        .enumerate()
        .flat_map(|(part, own)| (0..own.letters.len()).map(move |port| (part, port)))
        .collect_vec();
    let number = |word: &Spanned<String>| {
        let rank = |name: &str, letters: &[char]| letters.iter().position(|own| own.to_string() == name);
        let inner = word.as_ref().split_once('.').and_then(|(part, name)| {
            let part: usize = part.parse().ok()?;
            ends.binary_search(&(part, rank(name, &parts.get(part)?.letters)?)).ok()
        });
        let cause =
            || format!("`{}` is no port of the network, nor of a part as in `0.a`", word.as_ref().escape_debug());
        inner.or_else(|| Some(ends.len() + rank(word.as_ref(), letters)?)).ok_or_else(|| (Some(word.span()), cause()))
    };
    let (mut joined, mut is_used) =
        (UnionFind::new(ends.len() + letters.len()), vec![false; ends.len() + letters.len()]);
    let kind = parts.first().map_or(Kind::Traversal, |part| part.behaviour().kind());
    for wire in wires {
        let numbers: Vec<usize> = wire.as_ref().iter().map(number).try_collect()?;
        let is_shared = numbers.iter().any(|&end| std::mem::replace(&mut is_used[end], true));
        if kind != Kind::Traversal && (numbers.len() != 2 || is_shared) {
            return Err((Some(wire.span()), format!("a wire of a {kind} joins two ports, which are on no other")));
        }
        numbers.iter().tuple_windows().for_each(|(&one, &other)| _ = joined.union(one, other));
    }
    let roots = (0..is_used.len()).map(|end| joined.find(end)).collect::<indexmap::IndexSet<_>>();
    let (wire_of, mut wires) =
        (|end: usize| roots.get_index_of(&joined.find(end)).expect("it is listed"), vec![Vec::new(); roots.len()]);
    ends.iter().enumerate().for_each(|(number, &end)| wires[wire_of(number)].push(end));
    let ports = (ends.len()..is_used.len()).map(wire_of).collect_vec();
    match ports.iter().position(|&wire| kind == Kind::Slide && wires[wire].is_empty()) {
        Some(port) => {
            Err((None, format!("the port `{}` must be wired to a part, which gives it its first bit", letters[port])))
        }
        None => Ok(Netlist { parts: (0..parts.len()).collect(), wires, ports }),
    }
}

impl NetworkFile {
    pub(crate) fn is_in(source: &Source) -> bool {
        source.read_toml::<toml::Table>().is_ok_and(|keys| {
            keys.contains_key("wires") || keys.get("kind").and_then(toml::Value::as_str) == Some("network")
        })
    }

    pub(crate) fn read(path: &Path, source: &Source, games: &mut Games, budget: Budget) -> Result<Self, Error> {
        Reader { games, budget, open: Vec::new(), known: BTreeMap::new() }.network(path, source)
    }

    /// Refuses a text for `path` that does not pass the ordinary check.
    pub(crate) fn require_sound(path: &Path, text: &str, budget: Budget) -> Result<(), Error> {
        let network = Self::read(path, &Source::new("the result", text), &mut Games::default(), budget)?;
        network
            .prove(&budget)
            .map_err(|failure| Error::Usage(format!("the network that was found fails its check: {failure}")))
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().display().to_string()
    }

    pub(crate) fn order(&self) -> Vec<usize> {
        self.order.clone().unwrap_or_else(|| (0..self.letters.len()).collect())
    }

    pub(crate) fn scope(&self) -> String {
        match &self.order {
            Some(order) => {
                format!("ports clockwise: {}", String::from_iter(order.iter().map(|&port| self.letters[port])))
            }
            None => "wires may cross".to_owned(),
        }
    }

    /// Its claim, as the goal of a search.
    pub(crate) fn wanted(&self) -> Option<Wanted> {
        let keys = self.text.parse::<toml::Table>().ok()?;
        let keys = ["claim", "order"].iter().filter_map(|key| Some(format!("{key} = {}\n", keys.get(*key)?))).collect();
        Some(Wanted {
            kind: self.kind,
            letters: self.letters.clone(),
            claim: self.claim.clone()?,
            order: self.order.clone(),
            keys,
        })
    }

    fn word(&self, (part, port): End) -> String {
        format!("{part}.{}", self.parts[part].letters[port])
    }

    fn composed<T>(&self, ask: impl FnOnce(&Composition) -> T) -> T {
        ask(&Composition::new(self.kind, &self.netlist, &self.parts.iter().map(Part::behaviour).collect_vec()))
    }

    pub(crate) fn infer(&self, budget: &Budget) -> Result<Behaviour, Exhausted> {
        self.composed(|it| it.behaviour(&mut budget.start(DEFAULT_NODES)))
    }

    /// Why it cannot be drawn with its ports in their order, if it cannot.
    pub(crate) fn crossing(&self) -> Option<String> {
        if let Some(part) = self.parts.iter().position(|part| !part.is_planar) {
            return Some(format!("part {part}, {}, has a crossing", self.parts[part].name));
        }
        let order = self.order();
        let wiring =
            self.netlist.wiring(&self.parts.iter().map(|part| &part.order[..]).chain([&order[..]]).collect_vec());
        let name = |vertex: usize| match vertex.checked_sub(self.parts.len()) {
            None => format!("part {vertex}"),
            Some(0) => "the outside".to_owned(),
            Some(wire) => format!(
                "the wire at {}",
                self.netlist.wires[wire - 1].first().map_or("a port".to_owned(), |&end| self.word(end))
            ),
        };
        wiring
            .plane()
            .is_none()
            .then(|| format!("wires must cross among {}", wiring.obstruction().into_iter().map(name).format(", ")))
    }

    fn prove(&self, budget: &Budget) -> Result<(), Failure> {
        let claim =
            self.claim.as_ref().ok_or_else(|| Failure::refuted("claims nothing; `gadgets infer` says what it does"))?;
        if let Some(crossing) = self.order.as_ref().and_then(|_| self.crossing()) {
            return Err(Failure::refuted(format!("not planar: {crossing}")));
        } else if !claim.suits(&self.order()) {
            return Err(Failure::refuted("in this order of the ports, the two wires do not cross"));
        }
        let actual = self.infer(budget)?;
        let Some(difference) = claim.faults(&actual, 1).pop() else { return Ok(()) };
        // Of a sequence that is forbidden, all but the last step can be shown.
        let is_shown = difference.is_in_first && difference.labels.last() != Some(&UNMET);
        let (shown, meter) =
            (&difference.labels[..difference.labels.len() - usize::from(!is_shown)], &mut budget.start(DEFAULT_NODES));
        let walk = self.composed(|it| match (self.kind, shown) {
            (Kind::Table, &[row]) => it.rows_for(row, meter),
            _ => it.walk(shown, meter),
        });
        let step = |(part, label): (Option<usize>, _)| {
            let label = match part {
                Some(part) => format!("{part}.{}", self.kind.word(label, &self.parts[part].letters)),
                None => format!("so {}", self.kind.word(label, &self.letters)),
            };
            Step { label, changes: Vec::new() }
        };
        Err(Failure::refuted(actual.describe(&difference, &self.letters))
            .after(walk.into_iter().flatten().map(step).collect()))
    }

    /// The network, and then what it does.
    pub(crate) fn beside(&self, behaviour: &Behaviour, caption: String) -> Vec<Picture> {
        let board = picture::draw(&self.netlist, &self.parts, (&self.letters, &self.order()));
        titled([board].into_iter().chain(behaviour.diagram(&self.letters, &self.order())).collect(), caption)
    }
}

impl Contract for NetworkFile {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        vec![Finding::new(self.claim.as_ref().and_then(|claim| claim.name).unwrap_or("as stated"), self.prove(budget))]
    }

    fn draw(&self) -> Option<Picture> {
        Some(picture::draw(&self.netlist, &self.parts, (&self.letters, &self.order())).into())
    }

    fn behaviour(&self, budget: &Budget) -> Result<Vec<String>, Exhausted> {
        Ok(self.infer(budget)?.lines(&self.letters))
    }
}

impl From<NetworkFile> for Gadget {
    fn from(file: NetworkFile) -> Self {
        Self {
            name: file.name(),
            description: description_in(&file.text),
            path: Some(file.path.clone()),
            drawing: Drawing::Graph(Vec::new()),
            warnings: Vec::new(),
            contract: Box::new(file.clone()),
            replacement: None,
            format: Arc::new(file),
        }
    }
}

impl Format for NetworkFile {
    fn family(&self) -> String {
        "network".to_owned()
    }

    fn read(&self, _: &Arc<Gadget>, source: &Source) -> Result<Gadget, Error> {
        Ok(Self::read(&self.path, source, &mut Games::default(), Budget::default())?.into())
    }

    fn write(&self, _: &Gadget, _: &Path) -> Result<String, Error> {
        Ok(self.text.clone())
    }

    fn redrawn(self: Arc<Self>, _: &Arc<Gadget>, _: Drawing) -> Result<Gadget, Error> {
        Err(Error::Usage("a network has no drawing".to_owned()))
    }

    fn text(&self, _: &Gadget) -> String {
        picture::words(&self.netlist, &self.parts, &self.letters)
    }

    fn snapshot_head(&self, gadget: &Gadget) -> String {
        format!("{}\n\nlayout:\n{}{BEHAVIOUR}\n", self.scope(), self.text(gadget))
    }

    fn change_from(&self, _: &Gadget, snapshot: &str, budget: &Budget) -> Option<String> {
        self.infer(budget).ok()?.change_from_snapshot(snapshot, &self.letters)
    }

    fn scope(&self) -> Option<String> {
        Some(Self::scope(self))
    }

    fn figure(&self, gadget: &Gadget, _: &Budget) -> Vec<Picture> {
        vec![gadget.picture().titled(gadget.title())]
    }

    fn solutions(&self, gadget: &Gadget, budget: &Budget) -> Option<Result<Vec<Picture>, Exhausted>> {
        Some(self.infer(budget).map(|behaviour| self.beside(&behaviour, gadget.title())))
    }

    fn edits(&self, _: &Gadget) -> Vec<Edit> {
        Vec::new()
    }

    fn other_edits(&self, _: &Gadget) -> Option<Vec<Edit>> {
        None
    }

    fn empty_cell(&self) -> Option<char> {
        None
    }
}
