//! The command line: parse, call the library, print.

mod arguments;
mod audit;
mod certificate;
mod check;
mod context;
mod figures;
mod gadget_arguments;
mod gadgets;
mod instances;
mod list;
mod new;
mod output;
mod reservations;
mod selection;
mod show;
mod show_arguments;
mod signals;
mod solve;
mod verify;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::ExitCode;

use clap::FromArgMatches;

use self::arguments::{Arguments, Command};
use self::context::Context;
use self::output::{Exit, Output, warn};
use crate::core::work;
use crate::core::{Abandoned, Error};
use crate::registry::Registry;

impl Registry {
    /// Runs the whole command line on this process's arguments, with what this registry holds.
    ///
    /// For `--memory` to bind, install [`MeteredAllocator`](crate::MeteredAllocator) too.
    pub fn run_command_line(self) -> ExitCode {
        let matches = arguments::command(&self).get_matches();
        let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let (output, settings) = (Output::new(arguments.format), arguments::settings(&self, &matches));
        let budget = arguments.budget();
        let context = Context { output, budget, settings, registry: Self { budget, ..self } };
        let outcome = catch_unwind(AssertUnwindSafe(|| run(arguments.command, arguments.jobs, &context)));
        let outcome = outcome.unwrap_or_else(|payload| match payload.downcast::<Abandoned>() {
            Ok(abandoned) => Err(Error::Usage(abandoned.0)),
            Err(panic) => resume_unwind(panic),
        });
        let exit = outcome.unwrap_or_else(|error| {
            let is_inconclusive = matches!(error, Error::Inconclusive(_));
            warn(format!("{}: {error}", if is_inconclusive { "inconclusive" } else { "error" }));
            if is_inconclusive { Exit::Inconclusive } else { Exit::BadInput }
        });
        ExitCode::from(exit as u8)
    }
}

fn run(command: Command, jobs: Option<u16>, context: &Context) -> Result<Exit, Error> {
    reservations::reserve_outputs(&command)?;
    // Each thread takes address space, so the pool starts at once only if it is sure to be used.
    let is_parallel = matches!(command, Command::Verify(_) | Command::Gadgets(_) | Command::Audit(_));
    if jobs.is_some() || is_parallel {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.map_or(0, usize::from))
            .stack_size(work::WORKER_STACK_BYTES);
        pool.build_global().map_err(|cause| Error::Usage(format!("cannot start the worker threads: {cause}")))?;
    }
    match command {
        Command::List => list::list(context),
        Command::Completions { shell } => list::completions(shell, context),
        Command::Verify(arguments) => verify::verify(&arguments, context),
        Command::Audit(arguments) => audit::audit(&arguments, context),
        Command::Merge(arguments) => verify::merge(&arguments, context),
        Command::Check(arguments) => check::check(&arguments, context),
        Command::New(arguments) => new::new(&arguments, context),
        Command::Generate(arguments) => instances::generate(&arguments, context),
        Command::Reduce(arguments) => instances::reduce(&arguments, context),
        Command::Show(arguments) => show::show(&arguments, context),
        Command::Solve(arguments) => solve::solve(&arguments, context),
        Command::Certify(arguments) => solve::certify(&arguments, context),
        Command::Gadgets(action) => gadgets::run(&action, context),
    }
}
