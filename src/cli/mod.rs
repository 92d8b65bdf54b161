//! The command line: parse, call the library, print.

mod arguments;
mod audit;
mod catalogue;
mod certificate;
mod check;
mod gadgets;
mod instances;
mod output;
mod selection;
mod signals;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::FromArgMatches;

use self::arguments::{Arguments, Command};
use self::output::{Exit, Output, warn};
use crate::core::{Budget, Error, Settings};

/// Search uses explicit stacks, but other crates' code and users' instances get ample room all the same.
const WORKER_STACK_BYTES: usize = 32 << 20;

/// What every command gets.
struct Context {
    output: Output,
    budget: Budget,
    /// The flags that belong to problems and reductions.
    settings: Settings,
}

/// Runs the `reductio` command with this process's arguments.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let matches = arguments::command().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let context = Context {
        output: Output::new(arguments.format),
        budget: arguments.budget(),
        settings: arguments::settings(&matches),
    };
    let exit = run(arguments.command, arguments.jobs, &context).unwrap_or_else(|error| {
        warn(format!("error: {error}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command, jobs: Option<u16>, context: &Context) -> Result<Exit, Error> {
    // Each thread takes address space, so the pool starts at once only if it is sure to be used.
    if jobs.is_some() || matches!(command, Command::Verify(_) | Command::Audit(_) | Command::Gadgets(_)) {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(WORKER_STACK_BYTES);
        pool.build_global().map_err(|cause| Error::Usage(format!("cannot start the worker threads: {cause}")))?;
    }
    match command {
        Command::List => catalogue::list(context),
        Command::Completions { shell } => catalogue::completions(shell),
        Command::Verify(arguments) => verify::verify(&arguments, context),
        Command::Audit(arguments) => audit::audit(&arguments, context),
        Command::Merge(arguments) => verify::merge(&arguments, context),
        Command::Check(arguments) => check::check(&arguments, context),
        Command::Generate(arguments) => instances::generate(&arguments, context),
        Command::Reduce(arguments) => instances::reduce(&arguments, context),
        Command::Show(arguments) => instances::show(&arguments, context),
        Command::Solve(arguments) => solve::solve(&arguments, context),
        Command::Certify(arguments) => solve::certify(&arguments, context),
        Command::Gadgets(action) => gadgets::run(&action, context),
    }
}
