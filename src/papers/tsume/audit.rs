//! Yokota and Tsukiji, "On the PSPACE-hardness of generalized tsume-shogi".

use crate::core::{Evidence, Unproven};
use crate::harness::audit::{Findings, PaperClaim};
use crate::papers::auditor::Auditor;

const EXAMPLE: &str = "3 0\n-1 2 -3 0\n-1 -2 0\n";
const SMALLEST_CROSSING: &str = "p cnf 2 1\ne 1 0\na 2 0\n-1 -2 0\n";
const ONE_VERTEX_SHORT: &str = include_str!("../../../fixtures/hamilton/six-no-cycle.ham");

/// What the text says clearly enough to build from: the variant that does so, the place, the print, and our reading.
const MISPRINTS: [(&str, &str, &str, &str); 2] = [
    ("names", "section 2", "variable i has the vertices z(2i-1) to z(2i+2)", "z(4i-3) to z(4i)"),
    ("step1", "section 2, step 1", "an XOR line joins e(TR) and e(TL)", "e(TR) and e(FR), as constraint (1) has it"),
];
/// What names no graph as printed, so that any build of it would be our own guess.
const UNCLEAR: [(&str, &str, &str, &str); 4] = [
    ("ring", "section 2", "each even z(i) has an edge to z(i+1)", "the last has no z(i+1); we lead it back to z(1)"),
    (
        "step2",
        "section 2, step 2",
        "XOR lines end on f(TR) and f(RL)",
        "no edges have these names; we use f(R), as constraint (2) does",
    ),
    ("step3", "section 2, step 3", "the OR unit joins the edges f(TL)", "no edge has this name; we use f(L)"),
    (
        "offsets",
        "section 2",
        "t(i,j) = 4n + s(1) + .. + s(i) + 2j - 1",
        "the vertices overlap or pass the last one; we use 4n + 2(s(1) + .. + s(i-1)) + 2j - 1",
    ),
];

pub(crate) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let graphs = auditor.agrees("qbf-hamilton", 300)?;
    let boards = auditor.agrees("hamilton-tsume", 60)?;
    // With three variables, one board can take minutes to solve blind.
    let solved = auditor.agrees_with("qbf-tsume", 20, |it| it.size(2))?;
    let composed = auditor.agrees_with("qbf-tsume", 20, |it| it.evidence(Evidence::Composed))?;
    let example =
        |prefix: &str| auditor.agrees_on("qbf-tsume", &format!("p cnf 3 3\n{prefix}\n{EXAMPLE}"), Evidence::Composed);
    let mut claims = vec![
        PaperClaim::new("graph", "section 2", "H is planar, has degree 3, and is won exactly when the formula is true")
            .reading("with the carrier condition and the misprints mended")
            .supported_if(graphs.clone()),
        PaperClaim::new(
            "graph-gadgets",
            "figures 4 to 9 and 11",
            "the XOR line, the OR unit and the crossing allow just the stated paths",
        )
        .supported_if(auditor.contracts("hamilton", "")?),
        PaperClaim::new("carrier", "figure 11", "two XOR lines may cross")
            .reading("the line of the later variable keeps its XOR")
            .supported_if(graphs.clone())
            .otherwise(auditor.breaks_on("qbf-hamilton:wrong-carrier", SMALLEST_CROSSING)?),
    ];
    for (name, place, printed, reading) in MISPRINTS {
        let as_printed = auditor.breaks(&format!("qbf-hamilton:paper-{name}"), 100)?;
        let claim = PaperClaim::new(format!("misprint-{name}"), place, printed).reading(reading);
        claims.push(claim.supported_if(graphs.clone()).otherwise(as_printed));
    }
    claims.extend(UNCLEAR.map(|(name, place, printed, why)| {
        PaperClaim::new(format!("misprint-{name}"), place, printed).out_of_reach(why)
    }));
    claims.extend([
        PaperClaim::new("example", "figures 1 and 10", "the example formula has a graph and a board with its answer")
            .reading("under the prefixes exists-forall-exists and forall-exists-exists")
            .supported_if(example("e 1 0\na 2 0\ne 3 0")?.and(example("a 1 0\ne 2 3 0")?)),
        PaperClaim::new("lemma-1", "lemma 1", "the board has polynomial size; every case checks a declared bound").supported_if(boards.clone()),
        PaperClaim::new("lemma-2", "lemma 2", "the board is a mate exactly when the formula is true").supported_if(solved.and(composed)),
        PaperClaim::new("lemma-2-second-visit", "lemma 2", "a second pass through a merge is mate")
            .reading("it is no mate, as section 3 says")
            .supported_if(auditor.contracts("tsume", "merge")?),
        PaperClaim::new("counter", "section 3", "the counter lets the king through only after every vertex")
            .reading("with one toll for each vertex")
            .supported_if(auditor.contracts("tsume", "toll")?.and(auditor.agrees_on("hamilton-tsume", ONE_VERTEX_SHORT, Evidence::Solved)?)),
        PaperClaim::new("drops", "section 3", "the attacker's pawns serve only the counter")
            .reading("on our tiles, every other file has a guard pawn; the paper does not discuss other drops")
            .supported_if(boards.clone()),
        PaperClaim::new("promotion", "section 1", "the pieces move as in ordinary shogi")
            .reading("our tiles must lie outside the promotion zones, which the paper does not define")
            .supported_if(boards.clone()),
        PaperClaim::new("theorem-3", "theorem 3", "generalized tsume-shogi is PSPACE-hard").supported_if(boards.clone().and(auditor.contracts("tsume", "")?)),
        PaperClaim::new("corollary-4", "corollary 4", "also with minor pieces only, none promoted, and mate on the king's start at the centre; every case checks this")
            .supported_if(boards),
        PaperClaim::new("figures", "figures 12 to 26", "the paper's own tiles and their move sequences").out_of_reach("the figures are lost; our tiles are a new design"),
    ]);
    Ok(claims.into())
}
