//! The `gadgets` commands and their flags, as typed.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};

use super::show_arguments::{GadgetChoice, ShowGadgets};
use crate::core::Point;
use crate::gadgets::boards::{Kind, Ports};
use crate::gadgets::snapshot::Orphans;

#[derive(Subcommand)]
pub(super) enum GadgetAction {
    /// Name the gadgets of a set or a folder, or of all sets
    #[command(after_help = "Example:\n  reductio gadgets list my-gadgets")]
    List { set: Option<String> },
    /// Draw gadgets with their ports and lines of play
    #[command(after_help = "Example:\n  reductio gadgets show fork.toml -o fork.tex")]
    Show(ShowGadgets),
    /// Write a set into a folder, one file a gadget, to edit and use with --tiles
    #[command(after_help = "Example:\n  reductio gadgets export SET --out my-tiles")]
    Export {
        set: String,
        /// The folder [default: that of --tiles, or SET-tiles]
        #[arg(short, long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Say what a gadget file really does, and its name if it has one
    #[command(after_help = "Example:\n  reductio gadgets infer fork.toml -o fork.svg")]
    Infer {
        file: PathBuf,
        /// Draw the state diagram beside the board, in FILE.svg or FILE.tex
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Leave the title and the legend out of that figure
        #[arg(long, requires = "output")]
        bare: bool,
    },
    /// Check claims over all lines of play: of gadget files, of one set or of all sets
    #[command(
        after_help = "Examples:\n  reductio gadgets check my-gadgets --snapshots snapshots\n  reductio gadgets check SET --tiles my-tiles"
    )]
    Check(Check),
    /// Try every single edit of the gadgets, and say what catches it
    #[command(
        after_help = "Examples:\n  reductio gadgets mutate fork.toml\n  reductio gadgets mutate SET GADGET --sample 200"
    )]
    Mutate(Mutate),
    /// Find the fewest edits that make a gadget's claim hold
    #[command(
        after_help = "Examples:\n  reductio gadgets repair fork.toml -o mended.toml\n  reductio gadgets repair SET GADGET --tiles my-tiles -o mended.txt"
    )]
    Repair(Repair),
    /// Search for a gadget with a given claim
    #[command(after_help = "Example:\n  reductio gadgets find push-1.toml --claim fork --size 7x7 -o fork.toml")]
    Find(Find),
    /// List the behaviours that a game's small drawings have
    #[command(after_help = "Example:\n  reductio gadgets survey push-1.toml --size 6x6")]
    Survey(Survey),
    /// Search for the smallest planar network of some gadgets that does what another does
    #[command(
        after_help = "Example:\n  reductio gadgets simulate --using 2-toggle:acbd --claim 2-toggle:abdc -o parallel.toml"
    )]
    Simulate(Simulate),
    /// Give the chain from a kit, or from some gadgets, to a theorem
    #[command(
        after_help = "Examples:\n  reductio gadgets hardness akari-kit.toml\n  reductio gadgets hardness toggle.toml diode"
    )]
    Hardness(Hardness),
}

#[derive(Args)]
pub(super) struct Simulate {
    /// The parts: each is NAME[:ORDER], or a gadget file
    #[arg(long, value_name = "PART", num_args = 1.., required = true)]
    pub using: Vec<String>,
    /// What the network must do: NAME[:ORDER][@STATE], or the claim of a gadget file
    #[arg(long, value_name = "PART")]
    pub claim: String,
    /// Write the network here
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub(super) struct Hardness {
    /// A kit; or gadget files, networks and names such as 2-toggle:abdc
    #[arg(value_name = "KIT|PART", required = true)]
    pub words: Vec<String>,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub(super) struct Check {
    /// A set from `reductio list`, or a gadget file or a folder of them [default: all sets]
    pub set: Option<String>,
    /// Only these gadgets of the set [default: all]; or more files
    #[arg(value_name = "GADGET")]
    pub gadgets: Vec<String>,
    /// Compare each gadget's layout and behaviour with its snapshot in this folder
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,
    /// Write the snapshots that are missing or have changed
    #[arg(long, requires = "snapshots")]
    pub accept: bool,
    /// What to do about a snapshot that no gadget of this check uses
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true, default_value_t = Orphans::Warn, requires = "snapshots")]
    pub orphans: Orphans,
    /// Also write the findings as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write a page that steps through each counterexample
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Mutate {
    #[command(flatten)]
    pub choice: GadgetChoice,
    /// Try every removal, but only this many of the other edits [default: all]
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
    /// Of a set: whole boards for each mutant that passes its contract
    #[arg(long, value_name = "N", default_value_t = 6)]
    pub boards: usize,
    /// Decides the sample and the boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// The map of each tile goes to DIR/mutation-SET/GADGET.svg
    #[arg(long, value_name = "DIR", default_value = "reductio-out")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(super) struct Searching {
    /// Decides the order of the search
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Stop after this long, with the best so far [default: 60; for a survey 10]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time: Option<Duration>,
}

#[derive(Args)]
pub(super) struct Repair {
    /// A gadget file or a folder of them; or a set from `reductio list`, with --tiles
    pub file: String,
    /// The gadget of the set [default: the first that fails]
    pub gadget: Option<String>,
    /// Write the mended gadget here; never over the input
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Leave this cell as it is, counted from 0; may be repeated
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    pub pin: Vec<Point>,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub(super) struct Find {
    /// A rules file, or a Python file that defines GAME [default: that of --from]; or a set, with --from
    #[arg(required_unless_present = "from")]
    pub game: Option<PathBuf>,
    /// A known gadget's name, or a gadget file whose kind, ports and claim are wanted
    #[arg(long, value_name = "NAME|FILE", required_unless_present_any = ["from", "kit"])]
    pub claim: Option<String>,
    /// Look for a whole table kit, whose squares have --size cells a side
    #[arg(long, requires = "size", conflicts_with_all = ["claim", "from", "keep"])]
    pub kit: bool,
    /// Look for one with fewer open cells that does what this gadget does
    #[arg(long, value_name = "FILE", conflicts_with = "claim")]
    pub from: Option<PathBuf>,
    /// It counts the border [default: that of the gadget file]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub size: Option<(usize, usize)>,
    /// What to keep of the gadget file's ports
    #[arg(long, value_enum, value_name = "WHAT")]
    pub keep: Option<Ports>,
    /// Write the gadget here
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub(super) struct Survey {
    /// A rules file, or a Python file that defines GAME
    pub game: PathBuf,
    /// It counts the border
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub size: (usize, usize),
    /// [default: the first that the game allows]
    #[arg(long, value_enum)]
    pub kind: Option<Kind>,
    /// The numbers of ports to try
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "2,3,4", value_parser = value_parser!(u8).range(1..=6))]
    pub ports: Vec<u8>,
    /// How many behaviours without a name the text lists; JSON has all
    #[arg(long, value_name = "N", default_value_t = 12)]
    pub unnamed: usize,
    #[command(flatten)]
    pub searching: Searching,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, 0 or more".to_owned())
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once(['x', 'X', '×'])
        .or(Some((text, text)))
        .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()));
    numbers.ok_or("expected rows and columns, as in 7x7")
}

fn cell(text: &str) -> Result<Point, &'static str> {
    let numbers =
        text.split_once(',').and_then(|(row, column)| column.trim().parse().ok().zip(row.trim().parse().ok()));
    numbers.ok_or("expected a row and a column, as in 2,3")
}
