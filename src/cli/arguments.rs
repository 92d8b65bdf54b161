//! The commands and flags, as typed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};
use itertools::Itertools;

use super::gadget_arguments::{GadgetAction, seconds};
use super::show_arguments::{InstanceFile, Show};
use crate::core::board_file::LEVEL;
use crate::core::{Budget, Claim, Evidence, Pipeline, ProblemKind, Setting, Settings};
use crate::gadgets::TILES;
use crate::harness::Shard;
use crate::registry::Registry;

const EVERYWHERE: &str = "Options of every command";
const OUTSIDE: &str = "Your own programs (each CMD runs in the shell and reads standard input or $REDUCTIO_FILE)";

/// Tests hardness proofs of games: builds the positions, solves both sides, and shrinks any disagreement.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  reductio verify\n\n\
    Exit codes: 0 done, 1 mismatch or rejection, 2 bad usage or input, 3 inconclusive."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to print results
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Text, help_heading = EVERYWHERE)]
    pub format: Format,
    /// Nodes for each solve, in place of the default budget
    #[arg(long, global = true, value_name = "N", help_heading = EVERYWHERE)]
    nodes: Option<u64>,
    /// Seconds for each solve, build, drawing or outside program, in place of the default budget
    #[arg(long, global = true, value_name = "SECS", value_parser = seconds, help_heading = EVERYWHERE)]
    timeout: Option<Duration>,
    /// Megabytes for each solve, build or drawing [default: 3072 for a solve]
    #[arg(long, global = true, value_name = "MB", help_heading = EVERYWHERE)]
    memory: Option<u64>,
    /// Threads [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help_heading = EVERYWHERE)]
    pub jobs: Option<u16>,
}

impl Arguments {
    pub(super) fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.nodes, budget.timeout, budget.megabytes) = (self.nodes, self.timeout, self.memory);
        budget
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the problems, reductions, known-wrong variants, shapes and gadget sets
    #[command(after_help = "Example:\n  reductio list")]
    List,
    /// Test reductions on many instances, and shrink any disagreement
    #[command(
        after_help = "Examples:\n  reductio verify my_proof.py\n  reductio verify my_proof.py --cases 2000 --seed 1\n  \
        reductio verify --from sat --to geography --exec 'python3 reduce.py' --shape three-distinct"
    )]
    Verify(Box<Verify>),
    /// Test a reduction on the given files
    #[command(
        after_help = "Example:\n  reductio check my_proof.py formula.cnf",
        override_usage = "reductio check [OPTIONS] <REDUCTION> <FILE>...\n       \
        reductio check [OPTIONS] --from <PROBLEM> --to <PROBLEM> --exec <CMD> <FILE>..."
    )]
    Check(Check),
    /// Write a small proof file that runs, to start from
    #[command(after_help = "Example:\n  reductio new my_proof.py --from vertex-cover")]
    New(New),
    /// Print a random instance
    #[command(after_help = "Example:\n  reductio generate qbf --seed 7 --size 3")]
    Generate(Generate),
    /// Print the image of an instance under a reduction
    #[command(
        after_help = "Example:\n  reductio reduce my_proof.py formula.cnf | reductio solve my_proof.py -",
        override_usage = "reductio reduce [OPTIONS] <REDUCTION> <FILE>\n       reductio reduce [OPTIONS] --gadgets <FILE|DIR>... <MAZE>"
    )]
    Reduce(Reduce),
    /// Decide an instance
    #[command(after_help = "Example:\n  reductio solve sokoban.toml level.txt --certificate plan.json")]
    Solve(Solve),
    /// Check a certificate by the plain rules
    #[command(after_help = "Example:\n  reductio certify sokoban.toml level.txt plan.json")]
    Certify(Certify),
    /// Draw an instance
    #[command(after_help = "Example:\n  reductio show sokoban.toml level.txt -o level.svg")]
    Show(Show),
    /// Look at gadgets, check their claims, mend them, and find new ones
    #[command(subcommand, after_help = "Example:\n  reductio gadgets check fork.toml")]
    Gadgets(GadgetAction),
    /// Check each claim of the five papers that can be checked
    #[command(after_help = "Example:\n  reductio audit --format json")]
    Audit(Audit),
    /// Join the JSON reports of a campaign's shards
    #[command(after_help = "Example:\n  reductio merge shard-1.json shard-2.json shard-3.json")]
    Merge(Merge),
    /// Print a completion script for your shell
    #[command(after_help = "Example:\n  source <(reductio completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(group = builder())]
pub(super) struct Verify {
    /// Proof files, or names from `reductio list` [default: every sound reduction]
    #[arg(value_name = "REDUCTION", conflicts_with = "exec")]
    pub reductions: Vec<String>,
    /// Test the tilings of a kit, or mazes of gadgets; from these files, or those in these folders
    #[arg(long, value_name = "FILE|DIR", num_args = 1.., conflicts_with_all = ["exec", "reductions"])]
    pub gadgets: Vec<PathBuf>,
    /// Cases for each reduction, over all shards [default for a proof file: about 10 s of work on 2 cores]
    #[arg(long, value_name = "N")]
    pub cases: Option<u64>,
    /// With a case's index, it decides the case [default: random; 0 with --shard]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The largest source size, of the stretch cases too
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// Stop after this long; the reductions share it
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Stop at the first mismatch
    #[arg(long)]
    pub fail_fast: bool,
    /// Stop shrinking a reduction's mismatches after this long
    #[arg(long, value_name = "SECS", value_parser = seconds, default_value = "30")]
    pub shrink_time: Duration,
    /// Walk every instance up to --size [default: 2] instead of random ones
    #[arg(long, conflicts_with = "generator")]
    pub exhaustive: bool,
    /// Make small slips in the proof file's `reduce`, and list those that no case notices
    #[arg(long, conflicts_with = "shard")]
    pub mutate: bool,
    /// Run only part I of N of the cases, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Where mismatches are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = "reductio-out")]
    pub out: PathBuf,
    /// A premise from `reductio list` that every source instance meets; may be repeated
    #[arg(long, value_name = "SHAPE", value_delimiter = ',')]
    pub shape: Vec<String>,
    #[command(flatten)]
    pub files: ReportFiles,
    #[command(flatten)]
    pub comparison: Comparison,
    /// Prints a source instance for the seed and size that it reads
    #[arg(long, value_name = "CMD", allow_hyphen_values = true, help_heading = OUTSIDE)]
    pub generator: Option<String>,
    /// Exits with 0 if a source instance meets the premise, and with 1 if not
    #[arg(long, value_name = "CMD", allow_hyphen_values = true, help_heading = OUTSIDE)]
    pub filter: Option<String>,
}

#[derive(Args)]
pub(super) struct ReportFiles {
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write the report as one HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

/// How `verify` and `check` compare.
#[derive(Args)]
pub(super) struct Comparison {
    /// Go on with this reduction, which starts where the last one ends; may be repeated
    #[arg(long, value_name = "REDUCTION")]
    pub then: Vec<String>,
    /// Demand this evidence [default: the strongest in reach]
    #[arg(long, value_name = "E", ignore_case = true, value_parser = evidence())]
    pub evidence: Option<Evidence>,
    /// The problem that --exec reads, or that the boards of a kit are built from
    #[arg(long, value_name = "PROBLEM", requires = "builder")]
    pub from: Option<String>,
    /// The problem that --exec prints; any name will do with --target-solver
    #[arg(long, value_name = "PROBLEM", requires = "exec", help_heading = OUTSIDE)]
    pub to: Option<String>,
    /// The reduction: reads a source instance and prints a target instance
    #[arg(long, value_name = "CMD", requires_all = ["from", "to"], allow_hyphen_values = true, help_heading = OUTSIDE)]
    pub exec: Option<String>,
    /// What --exec claims of an instance and its image [default: equivalent]
    #[arg(long, value_enum, ignore_case = true, requires = "exec", help_heading = OUTSIDE)]
    pub claim: Option<Claim>,
    /// Decides a source instance: exits with 10 for yes and 20 for no, or prints an `s` line
    #[arg(long, value_name = "CMD", allow_hyphen_values = true, help_heading = OUTSIDE)]
    pub source_solver: Option<String>,
    /// Decides a target instance likewise
    #[arg(long, value_name = "CMD", allow_hyphen_values = true, help_heading = OUTSIDE)]
    pub target_solver: Option<String>,
}

#[derive(Args)]
#[command(group = builder())]
pub(super) struct Check {
    /// The reduction (unless --exec is given), then source instances; `-` is standard input
    #[arg(required = true, value_name = "REDUCTION FILE", value_hint = clap::ValueHint::FilePath)]
    pub operands: Vec<OsString>,
    /// In place of a reduction: a kit, or a gadget file or a folder to lay mazes out with; may be repeated
    #[arg(long, value_name = "FILE|DIR", conflicts_with = "exec")]
    pub gadgets: Vec<PathBuf>,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub(super) struct New {
    /// The file to write, ending in .py
    pub file: PathBuf,
    /// The problem that the proof starts from
    #[arg(long, value_name = "PROBLEM", default_value = "sat")]
    pub from: String,
}

#[derive(Args)]
pub(super) struct Generate {
    /// A name from `reductio list`, a rules file, or a Python file that defines GAME
    pub problem: String,
    /// An even seed aims at a YES instance, an odd one at a NO instance [default: random]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The size; `reductio list` gives the default
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// A premise that the instance meets; may be repeated
    #[arg(long, value_name = "SHAPE", value_delimiter = ',')]
    pub shape: Vec<String>,
    /// Write to this file; FILE.json gets the data form, and a graph may go to FILE.dot or FILE.g6
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Reduce {
    /// A proof file or a name from `reductio list`, and then the source instance; `-` is standard input
    #[arg(required = true, value_name = "REDUCTION FILE", value_hint = clap::ValueHint::FilePath)]
    pub operands: Vec<PathBuf>,
    /// The operands are a kit and a tiling or a network; or gadget files or folders, and a maze
    #[arg(long)]
    pub gadgets: bool,
    /// The problem that the board of a kit is built from
    #[arg(long, value_name = "PROBLEM", requires = "gadgets")]
    pub from: Option<String>,
    /// Leave the title and the legend out of a figure, which -o FILE.svg or FILE.tex draws
    #[arg(long)]
    pub bare: bool,
    /// Go on with this reduction, which starts where the last one ends; may be repeated
    #[arg(long, value_name = "REDUCTION")]
    pub then: Vec<String>,
    /// Write to this file; FILE.json gets the data form, and a graph may go to FILE.dot or FILE.g6
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub instance: InstanceFile,
    /// Find the least number of plies too
    #[arg(long)]
    pub shortest: bool,
    /// Count the solutions too
    #[arg(long)]
    pub count: bool,
    /// Write the proof of the answer to this file
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// For a NO by clauses: write the refutation in LRAT, for an outside checker
    #[arg(long, value_name = "FILE")]
    pub lrat: Option<PathBuf>,
    /// For a NO by clauses: write the clauses that --lrat refutes, in DIMACS
    #[arg(long, value_name = "FILE")]
    pub cnf: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Certify {
    #[command(flatten)]
    pub instance: InstanceFile,
    /// A file from `solve --certificate`
    pub certificate: PathBuf,
}

#[derive(Args)]
pub(super) struct Audit {
    #[arg(value_name = "PAPER")]
    pub papers: Vec<String>,
    /// Witnesses go to DIR/audit
    #[arg(long, value_name = "DIR", default_value = "reductio-out")]
    pub out: PathBuf,
    /// Also write the outcomes in the form of snapshots/audit.tsv
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Merge {
    /// What each shard's `verify --format json` printed
    #[arg(required = true, value_name = "REPORT.json")]
    pub reports: Vec<PathBuf>,
    #[command(flatten)]
    pub files: ReportFiles,
}

/// The flags that `--from` may go with.
fn builder() -> ArgGroup {
    ArgGroup::new("builder").args(["exec", "gadgets"]).multiple(true)
}

fn evidence() -> impl TypedValueParser<Value = Evidence> {
    let named = |name: String| Evidence::ALL.into_iter().find(|evidence| evidence.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Evidence::ALL.map(Evidence::name))
        .try_map(move |name| named(name).ok_or("not a kind of evidence"))
}

/// The flags that the registry's problems and reductions add to each command.
fn registry_flags(Registry { problems, reductions, .. }: &Registry) -> Vec<(&'static str, Vec<Setting>)> {
    let of_problems = problems.iter().flat_map(|kind| kind.settings).copied().chain([LEVEL]).collect_vec();
    let of_generators =
        problems.iter().flat_map(ProblemKind::generator).flat_map(|it| it.settings()).copied().collect();
    let of_reductions = reductions.iter().flat_map(Pipeline::settings).chain(of_problems.clone()).collect();
    let commands = [
        (&["solve", "certify", "show"][..], of_problems),
        (&["verify", "check", "reduce"], of_reductions),
        (&["generate"], of_generators),
        (&["gadgets"], vec![TILES]),
    ];
    let each = commands.into_iter().flat_map(|(names, flags)| {
        names.iter().map(move |&name| (name, flags.iter().copied().unique_by(|flag| flag.name).collect()))
    });
    each.collect()
}

pub(super) fn command(registry: &Registry) -> clap::Command {
    let argument = |setting: Setting| {
        let flag = Arg::new(setting.name)
            .long(setting.name)
            .help(setting.help)
            .global(true)
            .help_heading("Options of single problems and reductions");
        setting.value_name.map_or(flag.clone().action(ArgAction::SetTrue), |name| flag.value_name(name))
    };
    let add = |command: clap::Command, (name, flags): (_, Vec<_>)| {
        command.mut_subcommand(name, |subcommand| subcommand.args(flags.into_iter().map(argument)))
    };
    let papers = format!("{} [default: all]", registry.audits.iter().map(|audit| audit.name).format(", "));
    let audit = |audit: clap::Command| audit.hide(registry.audits.is_empty()).mut_arg("papers", |it| it.help(papers));
    registry_flags(registry).into_iter().fold(Arguments::command().mut_subcommand("audit", audit), add)
}

/// The registry's flags that were given.
pub(super) fn settings(registry: &Registry, matches: &ArgMatches) -> Settings {
    let Some((name, matches)) = matches.subcommand() else { return Settings::default() };
    let flags =
        registry_flags(registry).into_iter().filter(|(command, _)| *command == name).flat_map(|(_, flags)| flags);
    flags.fold(Settings::default(), |settings, flag| match flag.value_name {
        Some(_) => matches
            .get_one::<String>(flag.name)
            .into_iter()
            .fold(settings, |settings, value| settings.with(&flag, value)),
        None if matches.get_flag(flag.name) => settings.with_switch(&flag),
        None => settings,
    })
}
