//! Each problem against brute force on its data form, which shares nothing with its clauses or its moves.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::core::{
    Answer, Budget, Family, Goal, Instance, Notation, Point, ProblemKind, Random, Settings, Shapes, Source, Swarm,
};
use crate::harness::draw_balanced;
use crate::testing::{assert_fails, for_all, unlimited};

/// All but `geography`, which has tests of its own.
fn kinds() -> impl Iterator<Item = ProblemKind> {
    super::kinds().into_iter().filter(|kind| kind.name != "geography")
}

fn read(problem: &str, text: &str) -> Result<Instance, crate::Error> {
    let kind = super::kinds().into_iter().find(|kind| kind.name == problem).unwrap();
    kind.read(&Source::new("f", text), &Settings::default())
}

fn data(instance: &Instance) -> Value {
    serde_json::from_str(&instance.written_as(Notation::Data).unwrap()).unwrap()
}

fn answer(instance: &Instance) -> bool {
    let decision = instance.decide(Goal::Answer, &Budget::default());
    assert!(decision.certificate().is_some(), "{:?}", decision.solution.err());
    decision.verdict() == Answer::Yes.into()
}

fn get<T: serde::de::DeserializeOwned>(data: &Value, key: &str) -> T {
    serde_json::from_value(data[key].clone()).unwrap()
}

fn subsets(count: usize, holds: impl Fn(&dyn Fn(usize) -> bool, i64) -> bool) -> usize {
    (0..1_u32 << count).filter(|bits| holds(&|index| bits >> index & 1 == 1, bits.count_ones().into())).count()
}

/// The number of solutions where they are counted, and otherwise any number that is 0 just for NO.
fn solutions(problem: &str, data: &Value) -> usize {
    match problem {
        "sat" | "nae-sat" | "one-in-three" => subsets(get(data, "variables"), |is_true, _| {
            get::<Vec<Vec<i64>>>(data, "clauses").iter().all(|clause| {
                let count = clause.iter().filter(|&&it| is_true(it.unsigned_abs() as usize - 1) == (it > 0)).count();
                count > 0 && (problem == "sat" || count < if problem == "nae-sat" { clause.len() } else { 2 })
            })
        }),
        "pos-cnf" => claims(&get::<Vec<_>>(data, "clauses"), &mut vec![None; get(data, "variables")], true).into(),
        "circuit-sat" => subsets(get(data, "inputs"), |is_true, _| {
            let mut wires = (0..get(data, "inputs")).map(is_true).collect_vec();
            for gate in get::<Vec<Vec<Value>>>(data, "gates") {
                let count = gate[1..].iter().filter(|wire| wires[wire.as_u64().unwrap() as usize]).count();
                wires.push(if gate[0] == "and" { count == gate.len() - 1 } else { (count > 0) == (gate[0] == "or") });
            }
            wires[get::<usize>(data, "output")]
        }),
        "exact-cover" => {
            let sets: Vec<Vec<usize>> = get(data, "sets");
            subsets(sets.len(), |has, _| {
                let covered = (0..sets.len()).filter(|&it| has(it)).flat_map(|it| &sets[it]);
                covered.copied().sorted().eq(0..get(data, "elements"))
            })
        }
        "partition" | "subset-sum" => {
            let numbers: Vec<u64> = get(data, "numbers");
            let twice = data["target"].as_u64().map_or(numbers.iter().sum(), |target| 2 * target);
            subsets(numbers.len(), |has, _| {
                (0..numbers.len()).filter(|&it| has(it)).map(|it| 2 * numbers[it]).sum::<u64>() == twice
            })
        }
        "three-partition" => {
            let numbers: Vec<u64> = get(data, "numbers");
            numbers
                .iter()
                .permutations(numbers.len())
                .any(|order| order.chunks(3).map(|it| it[0] + it[1] + it[2]).all_equal())
                .into()
        }
        "ncl" | "bounded-2cl" => reverses(data, get(data, "edges"), 0, &mut Vec::new()).into(),
        _ => graph_solutions(problem, data),
    }
}

fn graph_solutions(problem: &str, data: &Value) -> usize {
    let (count, edges, k): (usize, Vec<(usize, usize)>, _) =
        (get(data, "vertices"), get(data, "edges"), data["k"].as_i64().unwrap_or(0));
    let joining = |from, to| {
        edges.iter().filter(|&&edge| edge == (from, to) || data["directed"] != true && edge == (to, from)).count()
    };
    let ways = |order: &[usize]| order.windows(2).map(|step| joining(step[0], step[1])).product::<usize>();
    let orders = (0..count).permutations(count).filter(|_| count > 0);
    match problem {
        "vertex-cover" => subsets(count, |has, size| size <= k && edges.iter().all(|&(u, v)| has(u) || has(v))),
        "independent-set" => subsets(count, |has, size| size >= k && edges.iter().all(|&(u, v)| !has(u) || !has(v))),
        "dominating-set" => subsets(count, |has, size| {
            size <= k && (0..count).all(|v| (0..count).any(|u| has(u) && (u == v || joining(u, v) > 0)))
        }),
        "colouring" => (0..count)
            .map(|_| 0..k)
            .multi_cartesian_product()
            .any(|it| edges.iter().all(|&(u, v)| it[u] != it[v]))
            .into(),
        "node-kayles" => takes_last(&edges, &(0..count).collect_vec()).into(),
        "ham-path" => {
            let fits = |key: &str, vertex: usize| data[key].is_null() || data[key] == vertex;
            orders.filter(|it| fits("start", it[0]) && fits("end", it[count - 1])).map(|it| ways(&it)).sum()
        }
        _ => {
            let tours: usize = orders.filter(|it| it[0] == 0).map(|it| ways(&[&it[..], &[0]].concat())).sum();
            if data["directed"] == true { tours } else { tours / 2 * usize::from(count >= 3) }
        }
    }
}

fn takes_last(edges: &[(usize, usize)], left: &[usize]) -> bool {
    left.iter().any(|&taken| {
        let stays =
            |&other: &usize| other != taken && !edges.contains(&(taken, other)) && !edges.contains(&(other, taken));
        !takes_last(edges, &left.iter().copied().filter(stays).collect_vec())
    })
}

fn claims(clauses: &[Vec<usize>], values: &mut [Option<bool>], is_first: bool) -> bool {
    let open = values.iter().positions(Option::is_none).collect_vec();
    if open.is_empty() {
        return clauses.iter().all(|clause| clause.iter().any(|variable| values[variable - 1] == Some(true)));
    }
    let mut wins = |variable: usize| {
        values[variable] = Some(is_first);
        let first_wins = claims(clauses, values, !is_first);
        values[variable] = None;
        first_wins == is_first
    };
    open.into_iter().any(&mut wins) == is_first
}

/// Whether the mover wins.
fn reverses(data: &Value, edges: Vec<Vec<usize>>, mover: usize, seen: &mut Vec<Vec<Vec<usize>>>) -> bool {
    let is_game = data["target"].is_null();
    (0..edges.len()).filter(|&edge| !is_game || edges[edge][3] == mover).any(|edge| {
        let mut next = edges.clone();
        next[edge].swap(0, 1);
        // In the game, an edge that has been reversed is nobody's.
        next[edge].iter_mut().skip(3).for_each(|owner| *owner = 2);
        let inflow = |vertex| next.iter().filter(|edge| edge[1] == vertex).map(|edge| edge[2]).sum::<usize>();
        let is_legal = (0..get(data, "vertices"))
            .all(|vertex| inflow(vertex) >= 2 || get::<Vec<usize>>(data, "free").contains(&vertex));
        if !is_legal || data["target"] == edge || data["targets"][mover] == edge {
            return is_legal;
        } else if is_game {
            return !reverses(data, next, 1 - mover, seen);
        }
        let is_new = !seen.contains(&next);
        seen.push(next.clone());
        is_new && reverses(data, next, 0, seen)
    })
}

/// A generated instance, or one of its steps or shrinks. Graphs also get what only readers make: loops, parallel edges
/// and odd values of `k`.
fn small(kind: &ProblemKind, random: &mut Random) -> Instance {
    let generator = kind.generator().unwrap();
    let size = random.within(1..=if kind.name == "three-partition" { 2 } else { 6 });
    let family = [Family::Degenerate, Family::Plain, Family::Swarm(Swarm::new(random, size))][random.below(3)];
    let instance = generator.generate(random, size, family, &Shapes::default());
    let instance = match random.below(3) {
        0 => generator.step(&instance, random),
        1 => generator.shrink(&instance).nth(random.below(12)).unwrap_or(instance.clone()),
        _ => instance,
    };
    let mut odd = data(&instance);
    match odd["vertices"].as_u64().filter(|&count| kind.extension == "col" && count > 0 && random.one_in(3)) {
        Some(count) => {
            odd["edges"].as_array_mut().unwrap().push(json!([(); 2].map(|()| random.below(count as usize))));
            if let Some(k) = odd.get_mut("k") {
                *k = json!(random.below(9) as i64 - 1);
            }
            read(&kind.name, &odd.to_string()).unwrap()
        }
        None => instance,
    }
}

#[test]
fn every_answer_and_count_is_that_of_brute_force_and_every_form_is_read_back() {
    // QBF has a naive solver of its own.
    for kind in kinds().filter(|kind| kind.name != "qbf") {
        let mut answers = [0; 2];
        for_all(
            400,
            |random| small(&kind, random),
            |instance, _| {
                let expected = solutions(&kind.name, &data(&instance));
                assert_eq!(answer(&instance), expected > 0, "{}", kind.name);
                assert_eq!(instance.guess(u64::MAX), Some((expected > 0).into()), "{}", kind.name);
                kind.counter
                    .into_iter()
                    .for_each(|count| assert_eq!(count(&instance, &mut unlimited()), Ok(expected.into())));
                answers[usize::from(expected > 0)] += 1;
                for text in
                    [Some(instance.text()), instance.written_as(Notation::Data), instance.written_as(Notation::Dot)]
                {
                    text.into_iter()
                        .for_each(|text| assert_eq!(data(&read(&kind.name, &text).unwrap()), data(&instance)));
                }
                instance.picture().to_svg();
            },
        );
        assert!(answers.iter().all(|&count| count >= 15), "{}: {answers:?}", kind.name);
    }
}

#[test]
fn no_certificate_proves_the_wrong_answer_of_a_neighbour() {
    for kind in kinds() {
        let mut rejected = 0;
        for_all(
            60,
            |random| small(&kind, random),
            |instance, _| {
                let decision = instance.decide(Goal::Answer, &Budget::default());
                for twin in kind.generator().unwrap().shrink(&instance).take(12) {
                    match twin.check(decision.certificate().unwrap(), &mut unlimited()) {
                        Ok(proven) => assert_eq!(proven, answer(&twin).into(), "{}", twin.text()),
                        Err(_) => rejected += 1,
                    }
                }
            },
        );
        assert!(rejected >= 10, "{}: {rejected}", kind.name);
    }
}

#[test]
fn every_shape_gives_both_answers_at_the_default_size() {
    for kind in super::kinds() {
        let generator = kind.generator().unwrap();
        for shape in generator.shapes().iter().map(|shape| shape.name) {
            let (shapes, mut random) = (kind.shapes(&[shape.to_owned()], "shape").unwrap(), Random::new(1));
            for wanted in [Answer::Yes, Answer::No] {
                // Only an empty clause makes a positive formula false.
                let family = if shape == "positive" && kind.name == "sat" { Family::Degenerate } else { Family::Plain };
                let mut draw = |_| {
                    shapes
                        .impose(generator.generate(&mut random, generator.default_size(), family, &shapes), &mut random)
                };
                let is_wanted =
                    |instance: Instance| shapes.hold(&instance) && Answer::from(answer(&instance)) == wanted;
                assert!(
                    (0..4).any(|_| is_wanted(draw_balanced(wanted, &shapes, &mut draw))),
                    "{} {shape} {wanted}",
                    kind.name
                );
            }
        }
    }
}

#[test]
fn a_drawing_joins_the_ends_of_each_edge_without_crossings_and_agrees_with_its_rotation() {
    let kind = kinds().find(|kind| kind.name == "colouring").unwrap();
    let (generator, shapes) = (kind.generator().unwrap(), kind.shapes(&["drawn".into(), "planar".into()], "").unwrap());
    for_all(
        150,
        |random| generator.generate(random, 14, Family::Plain, &shapes),
        |instance, _| {
            let data: Value = serde_json::from_str(&generator.data(&instance, &shapes).unwrap()).unwrap();
            let (points, routes): (Vec<Point>, Vec<Vec<Point>>) = (get(&data, "points"), get(&data, "routes"));
            for ((tail, head), route) in get::<Vec<(usize, usize)>>(&data, "edges").into_iter().zip_eq(&routes) {
                assert_eq!([route[0], route[route.len() - 1]], [points[tail], points[head]]);
                assert!(route.iter().tuple_windows().all(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1));
            }
            assert!(routes.iter().flat_map(|route| &route[1..route.len() - 1]).chain(&points).all_unique());
            assert!(crate::layout::is_plane(&get::<Vec<_>>(&data, "rotation")));
        },
    );
    assert!(!crate::layout::is_plane(&[vec![1, 2, 3], vec![0, 2, 3], vec![0, 1, 3], vec![0, 1, 2]]));
}

#[test]
fn the_standard_files_of_graphs_are_read() {
    // The Petersen graph has a Hamiltonian path, but no cycle.
    for petersen in ["IheA@GUAo\n", ">>graph6<<IheA@GUAo"] {
        let [cycle, path] = ["ham-cycle", "ham-path"].map(|problem| read(problem, petersen).unwrap());
        assert_eq!((answer(&cycle), answer(&path)), (false, true));
        assert_eq!(cycle.written_as(Notation::Graph6).unwrap(), "IheA@GUAo\n");
    }
    for (problem, text, is_yes) in [
        ("colouring", "c a triangle\np col 3 3\ne 1 2\ne 2 3\ne 3 1", true),
        ("colouring", "c k = 2\np edge 3 3\ne 1 2\ne 2 3\ne 3 1", false),
        ("vertex-cover", "strict graph { k=1; a -- {b c}; b -- a }", true),
        ("ham-cycle", "p arc 3 3\na 1 2\na 2 3\na 1 3", false),
        ("ham-path", "digraph { a -> b -> c; b [start=true] }", false),
        ("ham-path", "graph { a -- b -- c; end=a }", true),
        ("subset-sum", r#"{"numbers": [18446744073709551617, 2], "target": 18446744073709551619}"#, true),
        ("subset-sum", r#"{"numbers": [18446744073709551617, 2], "target": 18446744073709551618}"#, false),
    ] {
        assert_eq!(answer(&read(problem, text).unwrap()), is_yes, "{text}");
    }
}

#[test]
fn each_fault_of_a_file_is_named() {
    for (problem, text, fault) in [
        ("sat", r#"{"variables": 1, "clause": []}"#, "f:1:25: not the data form: unknown field `clause`"),
        ("sat", r#"{"variables": 1, "clauses": [[2]]}"#, "2 is not one of the 1 variables"),
        ("pos-cnf", "p cnf 2 1\n1 -2 0", "f:2:3: pos-cnf has no negated literals"),
        ("vertex-cover", "p edge 2 1\ne 1 2", "vertex-cover needs one; give it in the file, or as --k K"),
        ("vertex-cover", "digraph { k=1; a -> b }", "is asked of undirected graphs"),
        ("colouring", "p edge 2 1\ne 0 1", "f:2:3: a vertex is `0`, outside the limit of 1 to 2"),
        ("colouring", "graph { a -> b }", "a directed edge in a `graph`"),
        ("ham-cycle", r#"{"vertices": 2, "edges": [[0, 2]]}"#, "2 is not one of the 2 vertices"),
        ("ham-cycle", r#"{"vertices": 2, "edges": [], "k": 1}"#, "ham-cycle has none"),
        ("ham-cycle", r#"{"vertices": 99999999, "edges": []}"#, "past the limit"),
        ("ham-cycle", "Bw\nBw", "f:2:1: a second graph"),
        ("circuit-sat", r#"{"inputs": 1, "gates": [["and", 1]], "output": 1}"#, "wires before its gate"),
        ("circuit-sat", r#"{"inputs": 1, "gates": [["xor", 0]], "output": 1}"#, "unknown variant `xor`"),
        ("partition", r#"{"numbers": [1.0]}"#, "expected a positive whole number"),
        ("three-partition", r#"{"numbers": [1]}"#, "no multiple of 3"),
        ("exact-cover", r#"{"elements": 2, "sets": [[1, 1]]}"#, "lists an element twice"),
        ("ncl", r#"{"vertices": 2, "edges": [[0, 1, 2]], "target": 0}"#, "vertex 0 starts with an inflow below 2"),
    ] {
        assert_fails(read(problem, text), fault);
    }
}
