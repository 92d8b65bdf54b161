//! The reduction from mazes to boards that a rules file and a few drawings make.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::embedding::Embedding;
use super::generate::Mazes;
use super::network::{Maze, NAME, Part};
use super::tree;
use crate::core::board_file::Rows;
use crate::core::picture::{Outline, Point};
use crate::core::{
    AnySolved, Budget, Error, Instance, Meter, Pipeline, Reduced, Refusal, Settings, Stage, Unbuilt, Unproven,
};
use crate::gadgets::boards::claim::{LETTERS, visits};
use crate::gadgets::boards::{BoardGadget, GadgetFile, Game, Kind};
use crate::gadgets::{Contract, Failure, Finding};
use crate::problems::question::{asked, data_kind};
use crate::rules_files::{Level, MAX_SIDE, Rulebook};

/// The layout is recursive, and its boards grow with the square of this.
const MAX_LAID: usize = 100;

struct Drawn {
    file: GadgetFile,
    part: Arc<Part>,
}

struct Boards {
    book: Arc<Rulebook>,
    mark: char,
    drawings: Vec<Drawn>,
    /// Gadgets that no maze holds, but whose claims are checked too.
    others: Vec<GadgetFile>,
    /// The check of each of the `files`, which the first case makes.
    findings: OnceLock<Vec<Finding>>,
}

/// One for each game of the traversal gadgets among `files`. The first also checks the claims of the other kinds.
pub(crate) fn pipelines(files: Vec<GadgetFile>) -> Result<Vec<Pipeline>, Error> {
    let (traversals, mut others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| file.gadget.kind == Kind::Traversal);
    others.retain(|file| file.gadget.claim.is_some());
    let by_game = traversals.into_iter().into_group_map_by(|file| file.game_path.canonicalize().ok());
    let by_game = by_game.into_iter().sorted_by(|one, other| one.0.cmp(&other.0));
    let pipelines: Vec<_> = by_game.map(|(_, files)| pipeline(files, std::mem::take(&mut others))).try_collect()?;
    if pipelines.is_empty() {
        Err(Error::Usage("--gadgets: mazes need gadgets of the kind `traversal`".to_owned()))
    } else {
        Ok(pipelines)
    }
}

fn pipeline(files: Vec<GadgetFile>, others: Vec<GadgetFile>) -> Result<Pipeline, Error> {
    let (game, path) = (files[0].gadget.game.clone(), files[0].game_path.display().to_string());
    let Game::Rules(rules) = &game else {
        return Err(Error::Usage(format!("{path}: mazes are laid out for rules files, not for Python games")));
    };
    if !rules.stops_at_walls {
        return Err(Error::Usage(format!(
            "{path}: mazes need walls to keep corridors apart, but a move can cross one"
        )));
    }
    require_wires(&game).map_err(|shape| Error::Usage(format!("{path}: mazes need corridors to be wires, but a {shape} one is not under these rules, as with ice or gravity")))?;
    let (book, mark) = rules.with_exit().expect("a traversal's game has an agent");
    let claim_name =
        |file: &GadgetFile| file.gadget.claim.as_ref()?.name.filter(|_| LETTERS.starts_with(&file.gadget.letters));
    let part = |file: &GadgetFile| {
        let claim = file.gadget.claim.as_ref().and_then(|claim| claim.exact());
        let claim =
            claim.ok_or_else(|| Error::Usage(format!("{}: a maze needs the gadget's `claim`", file.path.display())))?;
        let name =
            claim_name(file).filter(|&name| files.iter().filter(|other| claim_name(other) == Some(name)).count() == 1);
        let name = name.map_or_else(|| file.name(), str::to_owned);
        Ok(Arc::new(Part {
            name,
            letters: file.gadget.letters.clone(),
            claim: claim.clone(),
            order: file.gadget.order(),
        }))
    };
    let parts: Vec<_> = files.iter().map(part).collect::<Result<_, Error>>()?;
    if let Some(twice) = parts.iter().map(|part| &part.name).duplicates().next() {
        return Err(Error::Usage(format!("--gadgets: two files are named {twice}")));
    }
    let selector = files.iter().chain(&others).map(|file| format!("--gadgets={}", file.path.display())).collect();
    let (mazes, drawn) = (Mazes { parts: parts.clone(), may_mirror: book.is_mirror_symmetric() }, parts.clone());
    let source = data_kind(NAME, "", move |source| Maze::read(source, &drawn)).generated_by(Arc::new(mazes));
    let boards = Boards {
        book: Arc::new(book),
        mark,
        drawings: files.into_iter().zip(parts).map(|(file, part)| Drawn { file, part }).collect(),
        others,
        findings: OnceLock::new(),
    };
    let ends = (source, boards.book.kind());
    Ok(Pipeline { selector, ..Pipeline::new(Arc::new(boards), format!("mazes of gadgets for {path}"), ends) })
}

/// Names a shape of corridor that does not let the agent go from each end to each other.
fn require_wires(game: &Game) -> Result<(), &'static str> {
    const MIDDLES: [Point; 4] = [(2, 0), (4, 2), (2, 4), (0, 2)];
    for ports in (2..=3).flat_map(|count| MIDDLES.into_iter().combinations(count)) {
        let is_open = |x: i64, y: i64| {
            ports.iter().any(|port| {
                (port.0.min(2)..=port.0.max(2)).contains(&x) && (port.1.min(2)..=port.1.max(2)).contains(&y)
            })
        };
        let rows: Rows = (0..5)
            .map(|y| (0..5).map(|x| if is_open(x, y) { game.look().floor } else { game.look().wall }).collect())
            .collect();
        let letters = LETTERS[..ports.len()].to_vec();
        let steps =
            letters.iter().circular_tuple_windows().map(|(entry, exit)| format!("o {entry}>{exit} o")).collect_vec();
        let shape = if ports.len() == 3 {
            "branching"
        } else if ports[0].0 == ports[1].0 || ports[0].1 == ports[1].1 {
            "straight"
        } else {
            "bent"
        };
        let wire = visits(&steps, &letters).ok();
        let corridor = BoardGadget { game: game.clone(), kind: Kind::Traversal, letters, ports, claim: None, rows };
        if corridor.infer(&Budget::default()).ok() != wire {
            return Err(shape);
        }
    }
    Ok(())
}

impl Boards {
    /// The drawing of that name, or else the first that claims the same.
    fn drawing(&self, part: &Part) -> Result<&Drawn, Refusal> {
        let alike = self
            .drawings
            .iter()
            .filter(|drawn| drawn.part.claim == part.claim && drawn.part.letters.len() == part.letters.len());
        alike
            .find_or_first(|drawn| drawn.part.name == part.name)
            .ok_or_else(|| Refusal(format!("no drawing claims to be `{}`", part.name)))
    }

    fn lay(&self, maze: &Maze) -> Result<(Rows, Vec<Outline>, Vec<&Drawn>), Refusal> {
        if maze.gadgets.len() > MAX_LAID {
            return Err(Refusal(format!("its gadgets are past the limit of {MAX_LAID}")));
        }
        let drawings: Vec<_> = maze.gadgets.iter().map(|part| self.drawing(part)).try_collect()?;
        let drawn =
            Maze { gadgets: drawings.iter().map(|drawn| Arc::clone(&drawn.part)).collect(), wires: maze.wires.clone() };
        let embedding = Embedding::of(&drawn, self.book.is_mirror_symmetric());
        let embedding = embedding.ok_or_else(|| {
            Refusal(
                "it cannot be drawn without a crossing, with each gadget's ports in the order of its picture"
                    .to_owned(),
            )
        })?;
        let pictures = drawings.iter().map(|drawn| &drawn.file.gadget).collect_vec();
        let (rows, outlines) = tree::lay(&drawn, &embedding, &pictures, &self.book.look, self.mark);
        if rows.len().max(rows[0].len()) > MAX_SIDE {
            return Err(Refusal(format!("its board's side is past the limit of {MAX_SIDE}")));
        }
        Ok((rows, outlines, drawings))
    }

    fn files(&self) -> impl Iterator<Item = &GadgetFile> {
        self.drawings.iter().map(|drawn| &drawn.file).chain(&self.others)
    }

    fn check_claims(&self, budget: &Budget) {
        // The result holds for every case, so it gets more than a small budget.
        let mut whole = *budget;
        whole.is_small = false;
        self.findings.get_or_init(|| self.files().map(|file| file.gadget.check(&whole).remove(0)).collect());
    }

    fn findings(&self) -> impl Iterator<Item = (&GadgetFile, &Finding)> {
        self.files().zip(self.findings.get().into_iter().flatten())
    }

    fn fault(&self, drawn: &Drawn) -> Option<String> {
        let (file, finding) = self.findings().find(|(file, _)| file.path == drawn.file.path)?;
        Some(format!("{} {}", file.path.display(), finding.counterexample()?.cause))
    }
}

impl Stage for Boards {
    fn name(&self) -> String {
        format!("maze-{}", self.book.name)
    }

    fn configure(self: Arc<Self>, _: &Settings) -> Result<Arc<dyn Stage>, Error> {
        Ok(self)
    }

    fn parts(&self) -> Vec<String> {
        self.drawings.iter().map(|drawn| drawn.file.name()).collect()
    }

    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt> {
        let (rows, _, drawings) = budget.confine(|| self.lay(asked(source)))??;
        self.check_claims(budget);
        let parts =
            drawings.iter().counts_by(|drawn| drawn.file.name()).into_iter().map(|(name, count)| (name, count as u64));
        Ok(Reduced::new(Level { book: Arc::clone(&self.book), rows }.into(), parts.collect()))
    }

    /// A maze stands for its board only if the gadgets do what they claim, and few faults change a maze's answer.
    fn inspect(&self, _: &Instance, _: &Instance) -> Result<(), Unproven> {
        let (mut faults, mut undecided) = (Vec::new(), Ok(()));
        for (file, finding) in self.findings() {
            match &finding.outcome {
                Ok(()) => {}
                Err(Failure::Exhausted(why)) => undecided = Err((*why).into()),
                Err(Failure::Refuted(found)) => {
                    faults.push(format!("claim {} fails; blame: {} {found}", finding.claim, file.path.display()));
                }
            }
        }
        if faults.is_empty() { undecided } else { Err(Unproven::Rejected(faults.join("\n"))) }
    }

    /// The gadgets of the maze that break their claims.
    fn blame(&self, source: &Instance, _: AnySolved, _: &mut Meter) -> Option<String> {
        let (.., drawings) = self.lay(asked(source)).ok()?;
        let faults = drawings.into_iter().filter_map(|drawn| self.fault(drawn)).unique().join("; ");
        Some(faults).filter(|faults| !faults.is_empty())
    }

    fn outlines(&self, source: &Instance, _: AnySolved, _: &mut Meter) -> Vec<Outline> {
        let (_, outlines, drawings) = self.lay(asked(source)).unwrap_or_default();
        let blamed = |(outline, drawn): (Outline, _)| Outline { is_blamed: self.fault(drawn).is_some(), ..outline };
        outlines.into_iter().zip(drawings).map(blamed).collect()
    }
}
