//! The bar charts of the HTML report. They are plain tables, so they read without a script or a picture.

use itertools::Itertools;

use super::escape::markup;
use crate::harness::{Counts, Summary};

/// Each with its CSS class and its length.
type Segments = Vec<(&'static str, f64)>;

/// One bar: its label, its segments, and the figure at its end.
struct Bar {
    label: String,
    segments: Segments,
    figure: String,
}

pub(super) fn all(summary: &Summary) -> String {
    let by_size = |bar: fn(&Counts) -> (Segments, String)| {
        let bars = summary.sizes.iter().map(|(size, counts)| (size.to_string(), bar(counts)));
        bars.map(|(label, (segments, figure))| Bar { label, segments, figure }).collect_vec()
    };
    let balance = by_size(|counts| {
        let segments =
            [("yes", counts.yes), ("no", counts.no), ("undecided", counts.undecided), ("mismatch", counts.mismatched)];
        (segments.map(|(class, count)| (class, count as f64)).into(), format!("{} / {}", counts.yes, counts.no))
    });
    // A merged report has no clock times, so it shows the work in nodes.
    let (cost_title, cost) = if summary.counts.elapsed.is_zero() {
        ("Nodes a case, by size", by_size(|counts| mean(counts.nodes as f64, counts, "")))
    } else {
        ("Time a case, by size", by_size(|counts| mean(counts.elapsed.as_secs_f64() * 1000.0, counts, " ms")))
    };
    let parts = summary.parts.iter().map(|(name, &count)| Bar {
        label: name.clone(),
        segments: vec![("plain", (count as f64).ln_1p())],
        figure: if count == 0 { "never used".to_owned() } else { count.to_string() },
    });
    let key = ["yes", "no", "undecided", "mismatch"].map(|class| format!("<i class=\"{class}\"></i>{class}")).join(" ");
    let charts = [
        chart("YES / NO by size", &key, &balance),
        chart(cost_title, "mean", &cost),
        chart("Tile coverage", "uses in decided cases; bars on a log scale", &parts.collect_vec()),
    ];
    format!("<div class=\"row\">{}</div>\n", charts.concat())
}

fn mean(total: f64, counts: &Counts, unit: &str) -> (Segments, String) {
    let mean = total / counts.cases.max(1) as f64;
    (vec![("plain", mean)], format!("{mean:.1}{unit}"))
}

fn chart(title: &str, note: &str, bars: &[Bar]) -> String {
    if bars.is_empty() {
        return String::new();
    }
    let longest =
        bars.iter().map(|bar| bar.segments.iter().map(|(_, length)| length).sum()).fold(f64::MIN_POSITIVE, f64::max);
    let rows = bars.iter().map(|bar| {
        let segments = bar.segments.iter().map(|(class, length)| {
            format!("<i class=\"{class}\" style=\"width:{:.2}%\"></i>", 100.0 * length / longest)
        });
        format!(
            "<tr><th>{}</th><td class=\"bar\">{}</td><td>{}</td></tr>",
            markup(&bar.label),
            segments.format(""),
            bar.figure
        )
    });
    format!(
        "<figure><figcaption>{title}</figcaption><p class=\"note\">{note}</p><table class=\"chart\">{}</table></figure>",
        rows.format("\n")
    )
}
