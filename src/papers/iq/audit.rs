//! Mizuno and Tanaka, "NP-completeness of I.Q Intelligent Qube".

use itertools::Itertools;

use super::Iq;
use super::sat_iq::SatIq;
use crate::core::{Answer, Reduction, Unproven};
use crate::harness::audit::{Findings, Observation, PaperClaim};
use crate::papers::auditor::{Auditor, instance};
use crate::sat::Cnf;

const EXAMPLE: &str = include_str!("../../../fixtures/iq/sat-paper-example.cnf");
const REPEATED: &str = include_str!("../../../fixtures/iq/sat-repeated-literals.cnf");

pub(crate) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let example: Cnf = instance(EXAMPLE)?;
    let board = SatIq::default().reduce(&example).map_err(Unproven::rejected)?.target;
    let solution = auditor.solve(&board)?;
    let turns = solution.value.map_or("no way to clear it".to_owned(), |turns| format!("{turns} turns at least"));
    let distinct = auditor.agrees_with("sat-iq:paper-k", 300, |it| it.shapes(&["three-distinct".to_owned()]))?;
    let claims = vec![
        PaperClaim::new(
            "theorem",
            "sections 4 and 5",
            "a 3-CNF formula is satisfiable exactly when its board clears in k = N^2 + 2NM + 12M + 4N turns",
        )
        .reading("each clause has three different literals")
        .supported_if(distinct.clone()),
        PaperClaim::new(
            "repeated-literals",
            "section 3.2",
            "a clause is a disjunction of three variables or their negations",
        )
        .reading("the three differ, as the paper may well mean; or else k falls by one for each cube that is missing")
        .supported_if(distinct.and(auditor.agrees("sat-iq", 300)?))
        .otherwise(auditor.breaks_on("sat-iq:paper-k", REPEATED)?),
        PaperClaim::new(
            "part-costs",
            "section 5, (1) to (5)",
            "a literal's cube costs 4 or 2, and a door costs 1 from the cell beside it",
        )
        .supported_if(auditor.contracts("iq", "")?),
        PaperClaim::new("example-models", "section 3.2", "the example's models are 100, 101 and 010")
            .supported_if(models(&example)),
        PaperClaim::new("example-turns", "section 6", "the example's board clears in 111 turns, and no fewer")
            .supported_if(Observation::new(solution.answer == Answer::Yes && solution.value == Some(111), turns)),
        PaperClaim::new("board-size", "section 4.2", "the cubes lie within (8M + 2N + 9) x (8M + 1) cells")
            .supported_if(size(&example, &board)),
        PaperClaim::new("in-np", "section 5", "the turn-count problem is in NP")
            .out_of_reach("an argument about all boards, with no instance to run"),
        PaperClaim::new("figures", "figures 3 to 11", "a worked board, the three parts and their play")
            .out_of_reach("the figures are lost; our parts are reconstructions"),
    ];
    Ok(claims.into())
}

fn models(cnf: &Cnf) -> Observation {
    let rows = (0..cnf.variable_count()).map(|_| [false, true]).multi_cartesian_product();
    let models = rows
        .filter(|row| cnf.first_false_clause(row).is_none())
        .map(|row| row.into_iter().map(u8::from).join(""))
        .join(", ");
    Observation::new(models == "010, 100, 101", models)
}

fn size(cnf: &Cnf, board: &Iq) -> Observation {
    let (width, height) = (8 * cnf.variable_count() + 2 * cnf.clauses().len() + 9, 8 * cnf.variable_count() + 1);
    let found = format!("the example has {} x {} cells, of {width} x {height} allowed", board.width(), board.height());
    Observation::new(board.width() <= width && board.height() <= height, found)
}
