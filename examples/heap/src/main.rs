//! A game, a reduction from it and a gadget set, added to Reductio from outside. Try `verify heap-geography`,
//! `generate heap`, `show heap FILE` and `gadgets check moves` after `cargo run -p heap --`.

mod gadget;
mod game;
mod reduction;

use reductio::Registry;

use crate::reduction::HeapGeography;

fn main() -> std::process::ExitCode {
    let moves = gadget::set();
    let registry = Registry::built_in().with_reduction(HeapGeography(moves.clone()));
    registry.with_gadget_set(moves, HeapGeography).run_command_line()
}
