//! The formats of graphs. The words of nauty's formats are the examples of its `formats.txt`, or networkx's output.

use itertools::Itertools;

use super::model::Asks::{self, Colouring, Cover, Cycle, Path};
use super::question::GraphProblem;
use super::{Graph, formats};
use crate::core::Source;
use crate::problems::question::Question;
use crate::testing::assert_mentions;

/// The graph by its names with its settings and warnings, or the error.
fn outline(asks: Asks, text: &str, flag: Option<i64>) -> String {
    let source = Source::new("f", text);
    let graph = match formats::read(asks, &source, flag) {
        Ok(listed) => GraphProblem::as_read(asks, listed).graph,
        Err(error) => return error.to_string(),
    };
    let arrow = if graph.is_directed() { ">" } else { "-" };
    let parts = itertools::chain!(
        [format!("{}:", graph.vertices)],
        graph.edges.iter().map(|&(tail, head)| format!("{}{arrow}{}", graph.name(tail), graph.name(head))),
        graph.k.map(|k| format!("k={k}")),
        graph.start.map(|start| format!("from {}", graph.name(start))),
        graph.end.map(|end| format!("to {}", graph.name(end))),
        source.warnings().into_iter().map(|warning| format!("[{warning}]")),
    );
    parts.format(" ").to_string()
}

#[test]
fn each_format_gives_its_graph() {
    for (text, expected) in [
        ("p edge 3 2\nn 1 1\nd 2 L2\nv 0.5 0.1\nx MAXLENGTH 0.6\ne 1 2\ne 2 3", "3: 0-1 1-2"),
        ("p edge 2 1\nn 1 1\na 2 1", "2: 1>0"),
        ("c a path\np ds 4 2\n1 2\nc note\n2 3", "4: 0-1 1-2"),
        ("p td 2 1\n1 2", "2: 0-1"),
        (":Fa@x^", "7: 0-1 0-2 1-2 5-6"),
        (">>sparse6<<:Fa@x^\n", "7: 0-1 0-2 1-2 5-6"),
        (":CoJ", "4: 0-2 1-2"),
        (":~?@c_?N", "100: 0-1"),
        ("&DI?AO?", "5: 0>2 0>4 3>1 3>4"),
        (">>digraph6<<&DI?AO?", "5: 0>2 0>4 3>1 3>4"),
        (
            "NAME: a\nTYPE : HCP\nDIMENSION:3\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n3 2\n-1\nEOF",
            "3: 0-1 2-1",
        ),
        ("DIMENSION : 3\nEDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n2 1 -1\n3 -1\n-1", "3: 0-1 0-2"),
        ("2 0 {}\n0 1 {'colour': '#f00', 'weight': 2}", "3: 2-0 0-1"),
        ("1 5\n5 9", "3: 1-5 5-9"),
        ("c d {}\np q {}\ne c {}", "5: c-d p-q e-c"),
        ("c d\na c", "3: c-d a-c"),
        ("a,b,0.5\nb,c,2", "3: a-b b-c"),
        ("(0, 0) (0, 1) {}", "2: (0, 0)-(0, 1)"),
        ("# directed\n0 1\n1 0", "2: 0>1 1>0"),
        (r#"{"nodes": [{"id": 1}, {"id": 0}, {"id": 2}], "edges": [{"source": 1, "target": 0}]}"#, "3: 1-0"),
        (
            r#"{"directed": true, "nodes": [{"id": "a"}, {"id": [0, 1]}], "links": [{"source": [0,1], "target": "a"}]}"#,
            "2: [0,1]>a",
        ),
    ] {
        assert_eq!(outline(Cycle, text, None), expected, "{text}");
    }
}

#[test]
fn an_undirected_edge_listed_both_ways_is_one_edge() {
    let links = |multigraph| {
        let links = r#"[{"source": 0, "target": 1}, {"source": 1, "target": 0}]"#;
        format!(r#"{{"multigraph": {multigraph}, "nodes": [{{}}, {{}}], "links": {links}}}"#)
    };
    for (text, expected) in [
        ("p edge 2 2\ne 2 1\ne 1 2", "2: 1-0"),
        ("p edge 2 1\ne 1 2\ne 2 1", "2: 0-1"),
        ("p edge 2 2\ne 1 2\ne 1 2", "2: 0-1 0-1"),
        ("p edge 2 3\ne 1 2\ne 2 1\ne 2 1", "2: 0-1 0-1"),
        ("c directed\np edge 2 2\ne 1 2\ne 2 1", "2: 0>1 1>0"),
        ("graph { a -- b -- a }", "2: a-b"),
        ("0 1 {}\n1 0 {}", "2: 0-1"),
        (r#"{"vertices": 2, "edges": [[0, 1], [1, 0], [1, 1], [1, 1]]}"#, "2: 0-1 1-1 1-1"),
        (&links(false), "2: 0-1"),
        (&links(true), "2: 0-1 0-1"),
    ] {
        assert_eq!(outline(Cycle, text, None), expected, "{text}");
    }
}

#[test]
fn generated_parallel_edges_are_read_back_as_they_were() {
    let made = GraphProblem::new(Cycle, Graph::new(3, vec![(1, 0), (1, 2), (0, 1)]));
    for text in [made.text(), made.data(), made.graph.to_dot()] {
        assert_eq!(outline(Cycle, &text, None), "3: 1-0 1-2 1-0", "{text}");
    }
}

#[test]
fn a_comment_that_nearly_sets_something_is_honoured_or_refused() {
    let with = |asks, comment, flag| outline(asks, &format!("{comment}\np edge 2 1\ne 1 2"), flag);
    for comment in ["c k 4 colours", "c K: 4.", "c k=4;", "c k is 4", "# k = 4", "c k 4\nc n=5 k=2"] {
        assert_eq!(with(Colouring, comment, None), "2: 0-1 k=4", "{comment}");
    }
    for comment in
        ["c k four", "c k 3 or 4", "c k > 4", "c k 4.5", "c n=5 k=2", "c set k 4", "c colors: 4", "c 4 colours"]
    {
        assert_mentions(&with(Colouring, comment, None), "may or may not set `k`");
        assert_eq!(with(Colouring, comment, Some(2)), "2: 0-1 k=2");
        assert_eq!(with(Cycle, comment, None), "2: 0-1");
    }
    for comment in ["c directed: true", "c Directed graph", "c directed=1", "# digraph", "c n=2, is_directed: yes"] {
        assert_eq!(with(Cycle, comment, None), "2: 0>1", "{comment}");
    }
    for comment in [
        "c this is a directed graph",
        "c directed edges follow",
        "c directd",
        "c type: directed",
        "c a directed square",
    ] {
        assert_mentions(&with(Cycle, comment, None), "may or may not set `directed`");
    }
    for prose in [
        "c directed: false",
        "c not directed",
        "c an undirected graph",
        "c k-regular, 2 of them",
        "c a study directed by Ann",
        "c K4",
    ] {
        assert_eq!([with(Cycle, prose, None), with(Colouring, prose, None)], ["2: 0-1", "2: 0-1 k=3"], "{prose}");
    }
    assert_eq!(with(Path, "c start: 2\nc end 1\nc end of the header", None), "2: 0-1 from 1 to 0");
    assert_mentions(&with(Path, "c start at vertex 2", None), "may or may not set `start`");
    assert_mentions(&with(Cover, "c k 1\nc k 2 vertices", None), "f:2:3: a second `k`");
}

#[test]
fn an_attribute_that_nearly_sets_something_is_honoured_or_refused() {
    let node_link = |attributes| format!(r#"{{"graph": {{{attributes}}}, "nodes": [{{"id": "a"}}], "edges": []}}"#);
    for (asks, text, expected) in [
        (Colouring, "graph { K=4 }", "`K=4` may or may not set `k`"),
        (Colouring, "graph { node [k=4] }", "may or may not set `k`"),
        (Colouring, "graph { { k=4 } }", "may or may not set `k`"),
        (Colouring, "graph { graph [label=\"k = 4\"] }", "may or may not set `k`"),
        (Colouring, "graph { // k=4\n }", "may or may not set `k`"),
        (Colouring, "graph { K=0.6; a [label=\"k=1\"] }", "1: k=3"),
        (Colouring, "graph { K=2; k=4 }", "0: k=4"),
        (Cycle, "graph { directed=true }", "contradicts"),
        (Cycle, "digraph { graph [directed=false] }", "contradicts"),
        (Cycle, "graph { edge [dir=forward] }", "`dir` only draws arrows"),
        (Cycle, "digraph { a -> b [dir=none] }", "`dir` only draws arrows"),
        (Colouring, &node_link(r#""k": 4"#), "1: k=4"),
        (Colouring, &node_link(r#""name": "g", "K": 4"#), "may or may not set `k`"),
        (Cycle, &node_link(r#""directed": true"#), "contradicts"),
        (Path, &node_link(r#""start": "a", "k": 2"#), "1: from a"),
    ] {
        assert_mentions(&outline(asks, text, None), expected);
    }
}

#[test]
fn to_a_problem_without_a_start_it_is_a_layout_seed() {
    for statements in ["start=42", "start=1 layout=neato", "start=x end=y"] {
        let text = format!("graph {{ {statements}; 0 -- 1 }}");
        assert_eq!([outline(Cycle, &text, None), outline(Colouring, &text, None)], ["2: 0-1", "2: 0-1 k=3"]);
        assert_mentions(&outline(Path, &text, None), "the start");
    }
}

#[test]
fn each_fault_and_doubt_is_named_with_its_place() {
    let hcp = |rest| format!("TYPE : HCP\nDIMENSION : 2\nEDGE_DATA_SECTION\n{rest}");
    for (text, expected) in [
        ("p edge 2 2\ne 1 2\ne 2 2", "[f:3:1: a loop at vertex 2 (1 in all)"),
        ("p edge 2 0\nn 1 7", "[f:2:5: ham-cycle has no weights"),
        ("p edge 2 2\ne 1 2\na 2 1", "f:3:1: expected `e U V`"),
        ("p hs 3 1\n1 2 3", "f:1:1: expected `p edge"),
        ("e 1 2\ne 2 3", "f:1:1: expected `p edge"),
        ("c path\n1 2", "f:2:1: expected `p edge"),
        ("vertices 2\nstart 0", "f:1:1: expected `p edge"),
        ("&DI?AO", "f:1:1: not digraph6"),
        (":Fa@x^\n:Fa@x^", "f:2:1: a second graph"),
        ("NAME : a\nTYPE : TSP", "f:2:8: expected the type `HCP`"),
        (&hcp("1 2"), "f:4:4: expected `-1`"),
        (&hcp("1 3\n-1"), "f:4:3: a vertex is `3`"),
        (&hcp("1 2\n-1\nFIXED_EDGES :\n1 2\n-1"), "f:6:1: no problem here has fixed edges"),
        ("0 1 2\n1 2", "f:2:1: only some lines have a third number"),
        ("0 1 2 3", "f:1:1: expected an edge"),
        ("source,target\na,b", "f:1:1: this may be a heading"),
        ("not implemented", "f:1:1: this may be a heading"),
        ("3 2\n1 2\n2 3", "f:1:1: this may be a heading"),
        (r#"{"nodes": [{"id": 0}], "edges": [{"source": 0, "target": 1}]}"#, "f:1:58: expected the id of a node"),
        (r#"{"nodes": [{"id": 0}, {"id": 0}], "edges": []}"#, "f:1:30: two nodes have one id"),
        (r#"{"Directed": true, "nodes": [], "edges": []}"#, "unknown field `Directed`"),
    ] {
        assert_mentions(&outline(Cycle, text, None), expected);
    }
}
