//! Yashima, Koizumi and Otsuki, on quantum Anpanman shogi.

use itertools::Itertools;

use super::game::paper_tables::{Count, Kind, PaperTables, Row};
use super::game::reachable::{AfterWin, Reachable};
use super::game::{Anpanman, Collapse, Goal, Table, Value, Variant};
use crate::core::{Problem, Source, Unproven};
use crate::harness::audit::{Figure, Findings, Observation, PaperClaim, Witness};
use crate::papers::auditor::{Auditor, instance};

const START: &str = "A qqq/.../.../.../QQQ";
/// The set-up figure is lost. The armies are 180-degree copies, or like faces like.
const CLASSICAL_STARTS: [&str; 2] = ["A dls/.../.../.../SLD", "A sld/.../.../.../SLD"];
/// Only the columns up to the paper's own figure are read.
const PAPER_TABLES: &str = include_str!("../../../fixtures/anpanman/tables.tsv");
const FIGURE_6: &str = include_str!("../../../fixtures/anpanman/figure6-game.tsv");
const WITHOUT_XYQ: &str = "boards with the team XYQ, which is legal, are left out";

pub(crate) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let meter = &mut auditor.meter();
    let start: Anpanman = instance(START)?;
    let table = Table::complete(Variant::default(), meter)?;
    let reachable = Reachable::new(&table, start.position, AfterWin::Plain, meter)?;
    let tables = PaperTables::new(&table, &reachable, meter)?;
    let mut claims = classical(auditor, &table)?;
    claims.extend(table_cells(&tables)?);
    claims.extend([
        PaperClaim::new("table-1-teams", "section 5.2", "table 1 counts all boards")
            .reading(WITHOUT_XYQ)
            .supported_if(missing_team(&tables)?),
        PaperClaim::new("figure-6", "figure 6", "the game is legal, the pieces collapse as told, and B wins")
            .supported_if(figure_6()?),
        PaperClaim::new("figure-9", "section 5.3", "B plays B2-A1 in figure 9's line").supported_if(backward_step()?),
        PaperClaim::new("figures", "figures 5, 7, 8, 9 and the appendix", "example boards")
            .out_of_reach("the figures are lost, and the text does not fix them"),
        PaperClaim::new("timing", "section 4.2", "a board takes 20 s by one method and under 1 s by the other")
            .out_of_reach("the authors' program is not published"),
    ]);
    let mut figures = whole_game(auditor, &start, &table, &reachable)?;
    figures
        .extend(tables.boards.iter().map(|(pieces, &count)| Figure::new(format!("boards-{pieces}"), counted(count))));
    figures.extend(itertools::iproduct!(3..=6, Row::ALL, Kind::ALL).map(
        |(pieces, (row, row_name), (kind, kind_name))| {
            Figure::new(format!("wins-{pieces}-{row_name}-{kind_name}"), counted(tables.wins[&(pieces, row, kind)]))
        },
    ));
    Ok(Findings { claims, figures })
}

fn counted(count: Count) -> String {
    format!("{} boards, {} of them reachable; {} with XYQ", count.paper_teams, count.reachable, count.all_teams)
}

fn value(table: &Table, game: &Anpanman) -> Result<Value, Unproven> {
    table.value(game.position).ok_or_else(|| Unproven::rejected("a position is missing from its table"))
}

fn classical(auditor: &Auditor, table: &Table) -> Result<Vec<PaperClaim>, Unproven> {
    let (mut values, mut counts) = (Vec::new(), Vec::new());
    for text in CLASSICAL_STARTS {
        let start: Anpanman = instance(text)?;
        let careful = Anpanman { rules: Variant { goal: Goal::Safe, ..start.rules }, ..start };
        values.extend([value(table, &start)?, value(&careful.table(&mut auditor.meter())?, &careful)?]);
        counts.push(Reachable::new(table, start.position, AfterWin::Plain, &mut auditor.meter())?.count());
    }
    let found = format!("{}, for both set-ups and both goal rules", values.iter().dedup().join(", "));
    Ok(vec![
        PaperClaim::new("classical-value", "section 2, after Shiota et al.", "the classical game is a draw")
            .supported_if(Observation::new(values.iter().all(|&value| value == Value::Draw), found)),
        PaperClaim::new("classical-count", "section 2, after Shiota et al.", "it has 4219477 positions").supported_if(
            Observation::new(
                counts.contains(&4_219_477),
                format!(
                    "{} reachable positions, by set-up; the source does not say how it counts",
                    counts.iter().join(" or ")
                ),
            ),
        ),
    ])
}

fn table_cells(tables: &PaperTables) -> Result<Vec<PaperClaim>, Unproven> {
    let source = Source::new("tables.tsv", PAPER_TABLES);
    let cell = |line: crate::core::Line| {
        let [table, pieces, row, column, printed] = line.words().next_array()?;
        let (pieces, printed): (usize, u64) = (pieces.text().parse().ok()?, printed.text().parse().ok()?);
        let counts = match Row::ALL.into_iter().find(|(_, name)| row.is(name)) {
            Some((row, _)) => Kind::ALL
                .iter()
                .filter(|(_, name)| column.is(name) || column.is("total"))
                .map(|&(kind, _)| tables.wins[&(pieces, row, kind)])
                .collect(),
            None => vec![tables.boards[&pieces]],
        };
        let (found, with_xyq) =
            counts.iter().fold((0, 0), |sum, count| (sum.0 + count.paper_teams, sum.1 + count.all_teams));
        let place = ["table 1", "table 2", "table 3"].into_iter().find(|place| place.ends_with(table.text()))?;
        let id = if row.is("all") {
            format!("table-1-{pieces}")
        } else {
            format!("table-{}-{}-{}", table.text(), row.text(), column.text())
        };
        let claim = PaperClaim::new(id, place, printed);
        Some(
            if found == with_xyq { claim } else { claim.reading(WITHOUT_XYQ) }
                .supported_if(Observation::new(found == printed, found)),
        )
    };
    let cells = source.lines().skip(1);
    cells.map(|line| cell(line).ok_or_else(|| Unproven::rejected(line.error("not a table cell")))).collect()
}

fn missing_team(tables: &PaperTables) -> Result<Observation, Unproven> {
    let text = format!("{START}\nmoves: A5-B4 A1-A2 B5-A5\n");
    let board = instance::<Anpanman>(&text)?.write();
    let team: String = board[2..].chars().filter(char::is_ascii_uppercase).sorted().collect();
    let counts = tables.boards.values().map(|count| count.all_teams).join(", ");
    let command = ["show", "anpanman"].map(str::to_owned).into();
    let witness = Witness { text, extension: Anpanman::EXTENSION, command, shows: "Y . Q".to_owned() };
    Ok(Observation {
        witness: Some(witness),
        ..Observation::new(
            team == "QXY",
            format!("three plies reach {}; with XYQ the counts are {counts}", board.trim()),
        )
    })
}

fn figure_6() -> Result<Observation, Unproven> {
    let source = Source::new("figure6-game.tsv", FIGURE_6);
    let mut game = Some(instance::<Anpanman>(START)?);
    let mut plies = 0;
    for words in source.lines().skip(1).map(|line| line.words().map(|word| word.text()).collect_vec()) {
        let recorded: Anpanman = instance(&words[..2].join(" "))?;
        match game.filter(|game| *game == recorded).and_then(|game| game.after(words[words.len() - 1])) {
            Some(next) => (game, plies) = (next, plies + 1),
            None => return Ok(Observation::new(false, format!("ply {} goes wrong", plies + 1))),
        }
    }
    Ok(Observation::new(
        game.is_none() && plies % 2 == 0,
        format!("{plies} legal plies, the last of which {}", if game.is_none() { "wins" } else { "does not win" }),
    ))
}

/// The leader can make every step that any piece can.
fn backward_step() -> Result<Observation, Unproven> {
    let is_legal = instance::<Anpanman>("B .../.l./.../.../..L")?.after("B2-A1").is_some();
    Ok(Observation::new(
        is_legal,
        if is_legal { "the step is legal" } else { "no piece of B can step back; a slip of the paper or of its copy" },
    ))
}

fn whole_game(
    auditor: &Auditor,
    start: &Anpanman,
    table: &Table,
    reachable: &Reachable,
) -> Result<Vec<Figure>, Unproven> {
    let meter = &mut auditor.meter();
    let cut = Reachable::new(table, start.position, AfterWin::Cut, meter)?;
    let by_value = reachable.count_by_value();
    let longest =
        by_value.keys().filter_map(|value| if let Value::Win(plies) = value { Some(plies) } else { None }).max();
    let eager = Anpanman { rules: Variant { collapse: Collapse::Eager, ..start.rules }, ..*start };
    let eager_table = eager.table(meter)?;
    let eager_count = Reachable::new(&eager_table, eager.position, AfterWin::Cut, meter)?.folded_count();
    let mut figures = vec![
        Figure::new("quantum-value", format!("{} for the first player", value(table, start)?)),
        Figure::new(
            "quantum-value-eager",
            format!(
                "{} under --collapse eager, with {eager_count} positions cut and folded",
                value(&eager_table, &eager)?
            ),
        ),
        Figure::new("reachable-plain", reachable.count()),
        Figure::new("reachable-cut", cut.count()),
        Figure::new("reachable-folded", reachable.folded_count()),
        Figure::new("reachable-cut-folded", cut.folded_count()),
        Figure::new("longest-win", format!("{} plies", longest.unwrap_or(&0))),
    ];
    figures.extend(
        by_value
            .iter()
            .map(|(value, count)| Figure::new(format!("reachable-{}", value.to_string().replace(' ', "-")), count)),
    );
    Ok(figures)
}
