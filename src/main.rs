//! The `reductio` command.

#[global_allocator]
static ALLOCATOR: reductio::MeteredAllocator = reductio::MeteredAllocator;

fn main() -> std::process::ExitCode {
    reductio::Registry::built_in().run_command_line()
}
