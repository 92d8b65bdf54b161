//! The table of a gadget of a pencil puzzle.

use std::collections::BTreeMap;

use super::automaton::Label;
use crate::core::board_file::Rows;
use crate::core::{Count, Meter, Point};
use crate::gadgets::Failure;
use crate::python;
use crate::rules_files::text_of;
use crate::sat::{Cnf, Variable, count_models};

/// The number of solutions for each row of the ports' values that has any.
pub(super) fn rows(
    game: &python::Game,
    rows: &Rows,
    ports: &[Point],
    meter: &mut Meter,
) -> Result<BTreeMap<Label, Option<Count>>, Failure> {
    let named = game.clauses(text_of(rows).trim_end_matches('\n'), meter)?;
    let mut table = BTreeMap::new();
    // An `encode` that sees a contradiction may give just the empty clause, and so name no port.
    if named.cnf.clauses().iter().any(Vec::is_empty) {
        return Ok(table);
    }
    let variable = |&(x, y): &Point| match named.names.iter().position(|name| *name == format!("[{y},{x}]")) {
        Some(index) => Ok(Variable::from_index(index)),
        None => {
            Err(Failure::refuted(format!("has a port on {y},{x}, but `encode` has no variable ({y}, {x})")).at((x, y)))
        }
    };
    let variables = ports.iter().rev().map(variable).collect::<Result<Vec<_>, _>>()?;
    for row in 0..1 << ports.len() {
        let units = variables.iter().enumerate().map(|(bit, variable)| vec![variable.literal(row >> bit & 1 == 1)]);
        let fixed = Cnf::new(named.cnf.variable_count(), units.chain(named.cnf.clauses().iter().cloned()).collect());
        let count = count_models(&fixed, named.names.len(), meter)?;
        if count > Count::ZERO {
            table.insert(row, Some(count));
        }
    }
    Ok(table)
}
