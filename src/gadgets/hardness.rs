//! The chain from an author's gadgets to a theorem, with what each link rests on.

use itertools::Itertools;
use serde::Serialize;

use super::GadgetSearch;
use super::boards::Kind;
use super::kits::{Gate, Gates, KitFile, KitKind};
use super::networks::tables::{SmallTable, Tables};
use super::networks::{NetworkFile, Part, Wanted, simulate};
use crate::core::{Budget, Error};

const DOORS: &str = "Reachability in a planar system of any open-close door, self-closing door or symmetric self-closing \
    door is PSPACE-complete, whatever the order of its ports (MIT Gadgets Group, arXiv 2006.01256 v2).";
const LOCKING: &str = "One-player planar motion planning with a locking 2-toggle, in any order of its ports and with its mirror image, is \
    PSPACE-complete (Demaine, Hendrickson and Lynch, arXiv 1812.03592).";
const SAT: &str = "SAT is NP-complete (Cook, 1971).";
const METACELL: &str = "One T-metacell suffices to reduce Hamiltonicity of grid graphs of degree 3 to a loop puzzle on a \
    rectangle, and that problem is ASP-complete (MIT Hardness Group, arXiv 2405.08377, after Tang, 2022).";
const NCL: &str = "Whether a given edge of a planar constraint graph of AND and OR vertices can be reversed is \
    PSPACE-complete (Hearn and Demaine, arXiv cs/0205005).";
const GEOGRAPHY: &str = "Generalized Geography is PSPACE-complete on planar bipartite digraphs of degree at most 3 \
    (Lichtenstein and Sipser, 1980).";
const POS_CNF: &str = "The game of claiming the variables of a positive CNF is PSPACE-complete (Schaefer, 1978).";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Basis {
    /// By machine, over all cases.
    Checked,
    Sampled,
    /// A theorem that Reductio does not prove.
    Cited,
    /// Left to the author.
    Assumed,
    /// A search or a check that did not succeed.
    Missing,
}

#[derive(Serialize)]
pub(crate) struct Link {
    pub basis: Basis,
    pub statement: String,
    pub network: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct Chain {
    pub links: Vec<Link>,
    pub conclusion: Option<String>,
    /// Whether a check that it rests on fails.
    #[serde(skip)]
    pub is_refuted: bool,
}

impl Chain {
    fn add(&mut self, basis: Basis, statement: impl Into<String>, network: Option<String>) {
        self.links.push(Link { basis, statement: statement.into(), network });
    }

    fn concluding(mut self, theorem: &str, conclusion: String) -> Self {
        if self.links.iter().all(|link| link.basis != Basis::Missing) {
            self.add(Basis::Cited, theorem, None);
            self.conclusion = Some(conclusion);
        }
        self
    }

    fn add_gates(&mut self, gates: &Gates, name: impl Fn(usize) -> String) {
        for gate in Gate::NEEDED {
            match gates.0.get(&gate) {
                Some(assembly) => {
                    self.add(Basis::Checked, format!("A planar network makes {gate}."), Some(assembly.describe(&name)))
                }
                None => self.add(
                    Basis::Missing,
                    format!("No network of at most 4 ports at each step was found for {gate}."),
                    None,
                ),
            }
        }
    }

    pub(crate) fn of_kit(file: &KitFile, budget: &Budget) -> Self {
        let (mut chain, (kind, is_parsimonious)) = (Self::default(), file.kind_and_parsimony());
        for finding in file.check(budget) {
            if let Err(failure) = &finding.outcome {
                chain.is_refuted |= finding.counterexample().is_some();
                chain.add(
                    Basis::Missing,
                    format!("The stage {} does not hold: {failure}", finding.claim),
                    finding.notes(),
                );
                continue;
            }
            for coverage in &finding.coverage {
                let basis = if coverage.is_complete() { Basis::Checked } else { Basis::Sampled };
                chain.add(basis, format!("Stage {}, {coverage}.", finding.claim), None);
            }
        }
        if kind == KitKind::Table {
            chain.add_gates(&file.gates_within(budget), |tile| file.tile_name(tile));
        }
        if let Some(lack) = file.lack_for_reduction() {
            chain.add(Basis::Missing, format!("The kit lacks {lack}."), None);
        }
        chain.add(Basis::Assumed, "Every larger tiling behaves as its roles say, as those that were tried do.", None);
        let counting = if is_parsimonious { " The reduction keeps the number of solutions." } else { "" };
        let (theorem, class) = match kind {
            KitKind::Table => (SAT, "NP"),
            KitKind::Loop => (METACELL, "NP"),
            KitKind::Slide => (NCL, "PSPACE"),
            KitKind::Token => (GEOGRAPHY, "PSPACE"),
            KitKind::Signal => (POS_CNF, "PSPACE"),
        };
        chain.concluding(theorem, format!("{} is {class}-hard.{counting}", file.game_name()))
    }

    /// The parts must be of one kind.
    pub(crate) fn of_parts(parts: &[Part], search: &GadgetSearch) -> Result<Self, Error> {
        let (mut chain, kind) = (Self::default(), parts[0].behaviour().kind());
        let assumed = match kind {
            Kind::Traversal => {
                "Each gadget can be built in each of its states and mirrored, and corridors join them without any other effect. `verify --gadgets` samples the corridors."
            }
            _ => "Each gadget can be mirrored, and wires join them without any other effect. A kit tests that.",
        };
        chain.add(Basis::Assumed, assumed, None);
        let conclusion = |class: &str| {
            format!(
                "Planar networks of {} are {class}-hard, and so is a game that has them.",
                parts.iter().map(|it| &it.name).format(", ")
            )
        };
        Ok(match kind {
            Kind::Table => {
                let tables = parts.iter().map(|part| {
                    let table = SmallTable::of(
                        &part
                            .behaviour()
                            .relabelled(&(0..part.order.len()).sorted_by_key(|&at| part.order[at]).collect_vec()),
                        part.letters.len(),
                    );
                    Some(SmallTable(table.0.iter().map(|&count| count.min(1)).collect()))
                });
                let gates = Gates::derive(
                    tables.collect(),
                    Tables { is_directed: false, most_solutions: None, may_leave_open: true },
                    &search.budget,
                )
                .0;
                chain.add_gates(&gates, |part| parts[part].name.clone());
                chain.concluding(SAT, conclusion("NP"))
            }
            Kind::Slide => {
                for name in ["ncl-and", "ncl-or"] {
                    chain.add_simulation(parts, &[name], search)?;
                }
                chain.concluding(NCL, conclusion("PSPACE"))
            }
            Kind::Traversal => {
                let names = ["locking-2-toggle", "self-closing-door", "symmetric-self-closing-door", "door"];
                let theorem = if chain.add_simulation(parts, &names, search)? == Some(0) { LOCKING } else { DOORS };
                chain.concluding(theorem, conclusion("PSPACE"))
            }
        })
    }

    /// Which of the named gadgets a network has been found for.
    fn add_simulation(
        &mut self,
        parts: &[Part],
        names: &[&str],
        search: &GadgetSearch,
    ) -> Result<Option<usize>, Error> {
        let wanted: Vec<_> = names.iter().map(|name| Wanted::known(name, None).map_err(Error::Usage)).try_collect()?;
        let simulation = simulate(parts, &wanted, search);
        let Some((file, (claim, _))) = simulation.file(parts, &wanted, None)?.zip(simulation.found.as_ref()) else {
            let statement =
                format!("No planar network was found for {}. These were ruled out:", names.iter().format(" or "));
            self.add(Basis::Missing, statement, Some(simulation.ruled_out.join("\n")));
            return Ok(None);
        };
        NetworkFile::require_sound("network.toml".as_ref(), &file, Budget::default())?;
        self.add(Basis::Checked, format!("A planar network does what a {} does.", names[*claim]), Some(file));
        Ok(Some(*claim))
    }
}
