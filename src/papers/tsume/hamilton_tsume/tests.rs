use std::collections::HashMap;

use itertools::Itertools;

use super::*;
use crate::core::{Answer, Player, Problem, Solution, Square};
use crate::papers::tsume::game::{Kind, Piece};
use crate::testing::{
    agreed, assert_blames, assert_fails, certificate, certified, fixture, for_drawn, mixed, parse, snapshot, unlimited,
};

type Edit<'a> = &'a dyn Fn(&mut Setup);

fn game(name: &str) -> Hamilton {
    fixture(&format!("hamilton/{name}.ham"))
}

/// The certificate that `carry` gives for a won game, after its check.
fn carried(reduction: &HamiltonTsume, game: &Hamilton, board: &Tsume) -> Option<Strategy> {
    let strategy = certificate(game)?;
    let solution = Solution::new(certified(game, &strategy).unwrap()).with_certificate(&strategy);
    let mate = reduction.carry(Solved { instance: game, solution }, board, &mut unlimited()).unwrap()?;
    assert_eq!(board.certify(&mate, &mut unlimited()), Ok(Answer::Yes));
    assert_eq!(board::check_homecoming(board.position(), &mate), Ok(()));
    Some(mate)
}

#[test]
fn every_kind_of_evidence_gives_the_graphs_answer() {
    let (reduction, mut wins) = (HamiltonTsume::default(), 0);
    for_drawn(60, mixed(1..=19, 4), |game, _| {
        let board = agreed(&reduction, game).0.target;
        assert_eq!(reduction.read_back(game, &board, &mut unlimited()).map(drop), Ok(()));
        wins += usize::from(carried(&reduction, game, &board).is_some());
    });
    assert!((15..45).contains(&wins), "{wins}");
}

#[test]
fn a_strategy_that_copies_the_defender_is_carried() {
    let (reduction, game) = (HamiltonTsume::default(), game("copy-true"));
    assert!(carried(&reduction, &game, &reduction.reduce(&game).unwrap().target).is_some());
}

#[test]
fn a_shortfall_of_pawns_needs_all_its_roads_and_steps() {
    for (name, list, fault) in
        [("forall", "roads", "a move has no road"), ("crossing-wrong-carrier", "steps/0", "at the start")]
    {
        let board = HamiltonTsume::default().reduce(&game(name)).unwrap().target;
        let mut stored = serde_json::to_value(certificate(&board).unwrap()).unwrap();
        let check = |stored: &serde_json::Value| certified(&board, &serde_json::from_value(stored.clone()).unwrap());
        assert_eq!(check(&stored), Ok(Answer::No));
        stored.pointer_mut(&format!("/shortfall/{list}")).unwrap().as_array_mut().unwrap().pop();
        assert_fails(check(&stored), fault);
    }
}

#[test]
fn each_variant_breaks_a_global_condition() {
    let game = game("six-no-cycle");
    let conditions = ["has no guard pawn", "as many tolls, but the board has 5", "reaches into a promotion zone"];
    for (variant, condition) in faults::variants().zip(conditions) {
        let board = variant.reduce(&game).unwrap().target;
        assert_fails(variant.read_back(&game, &board, &mut unlimited()), condition);
    }
}

#[test]
fn each_variant_gives_a_false_mate_that_is_blamed() {
    let game = game("six-no-cycle");
    for (variant, cause) in faults::variants().zip([", but the", "as many tolls, but the board has 5", ", but the"]) {
        assert_blames(&variant, &game, cause);
    }
}

#[test]
fn a_broken_tile_is_blamed_whichever_way_the_answer_flips() {
    let sound = HamiltonTsume::default();
    for (name, graph, square, letter, cause) in [
        ("merge_WE_S", "four-attacker", (12, 15), '.', "merge_WE_S breaks the claim W>S+1"),
        ("wire_W_E", "four-defender", (2, 7), 'G', "claims W>E, but the king is mated here, after S-2,6"),
    ] {
        let (broken, game) = (HamiltonTsume { tiles: sound.tiles.painted(name, &[(square, letter)]) }, game(graph));
        assert_blames(&broken, &game, cause);
    }
}

#[test]
fn a_board_that_was_tampered_with_is_not_composed() {
    let (reduction, game) = (HamiltonTsume::default(), game("four-defender"));
    let sound = reduction.reduce(&game).unwrap().target;
    let reading = Reading::of(sound.position(), &reduction.tiles, &mut unlimited()).unwrap();
    let cell_of = |name: &str| *reading.tiles.iter().find(|(_, tile)| &*tile.name == name).unwrap().0;
    let put = |setup: &mut Setup, cell, name: Option<&str>| {
        let origin = reading.origin_of(cell);
        let pieces = name.into_iter().flat_map(|name| &reduction.tiles.get(name).pieces);
        setup.pieces.retain(|&(square, _)| reading.cell_of(square) != cell);
        setup.pieces.extend(pieces.map(|&(square, piece)| (origin + (square.x, square.y), piece)));
    };
    let add = |setup: &mut Setup, offset, letter| {
        setup.pieces.push((reading.origin_of((0, 0)) + offset, Piece::from_letter(letter).unwrap()));
    };
    let ring = [((0, -9), "wire_S_E"), ((1, -9), "wire_W_S"), ((1, -8), "wire_N_W"), ((0, -8), "wire_E_N")];
    let edits: [(Edit, &str); 8] = [
        (&|setup| add(setup, (0, 0), 'G'), "are no tile"),
        (&|setup| add(setup, (0, -900), 'G'), "are no tile"),
        (&|setup| add(setup, (5, -900), 'P'), "must be open"),
        (&|setup| add(setup, (5, 0), 'P'), "a pawn of the attacker stands in home_W_E"),
        (&|setup| setup.hands[Player::BLACK][Kind::Pawn] = 1, "an empty hand"),
        (&|setup| put(setup, cell_of("merge_WE_S"), None), "meets no other"),
        (&|setup| put(setup, cell_of("toll_W_E"), Some("wire_W_E")), "as many tolls, but the board has 3"),
        (
            &|setup| ring.iter().for_each(|&((x, y), name)| put(setup, (x - 1, y - 9), Some(name))),
            "a loop of their own",
        ),
    ];
    for (edit, cause) in edits {
        let mut setup = sound.position().setup();
        edit(&mut setup);
        assert_fails(reduction.read_back(&game, &Tsume::new(&setup).unwrap(), &mut unlimited()), cause);
    }
    assert_fails(reduction.read_back(&self::game("four-attacker"), &sound, &mut unlimited()), "another graph");
}

#[test]
fn tolls_must_stand_on_the_way_home_in_columns_of_their_own() {
    let (reduction, game) = (HamiltonTsume::default(), game("exists"));
    let sound = Plan::draw(&game, game.vertex_count()).unwrap();
    let mut causes = Vec::new();
    for wire in sound.tiles.iter().positions(|&(_, name)| name == "wire_W_E") {
        let mut plan = Plan { tiles: sound.tiles.clone(), ..sound };
        let toll = plan.tiles.iter().position(|&(_, name)| name == "toll_W_E").unwrap();
        (plan.tiles[toll].1, plan.tiles[wire].1) = ("wire_W_E", "toll_W_E");
        let board = Tsume::new(&board::assemble(&plan, &reduction.tiles).unwrap()).unwrap();
        let reading = Reading::of(board.position(), &reduction.tiles, &mut unlimited()).unwrap();
        causes.extend([reading.check_surroundings().err(), reading.graph().err()].into_iter().flatten());
    }
    for cause in ["shares its column with another toll", "is not on the way home"] {
        assert!(causes.iter().any(|found| found.to_string().contains(cause)), "{cause}");
    }
}

#[test]
fn a_board_without_a_promised_feature_is_rejected() {
    let sound = HamiltonTsume::default().reduce(&game("two")).unwrap().target.position().setup();
    let add = |setup: &mut Setup, kind| setup.pieces.push((Square::new(0, 9), Piece::new(Player::BLACK, kind)));
    let edits: [(Edit, &str); 6] = [
        (&|setup| add(setup, Kind::Rook), "a rook is on the board"),
        (&|setup| add(setup, Kind::Tokin), "a promoted pawn"),
        (&|setup| add(setup, Kind::King), "has a king"),
        (&|setup| add(setup, Kind::Knight), "knights, but the supply is"),
        (&|setup| setup.hands[Player::BLACK][Kind::Gold] = 1, "a gold in hand"),
        (&|setup| setup.pieces.iter_mut().for_each(|(square, _)| square.x += 1), "not at the centre"),
    ];
    for (edit, cause) in edits {
        let mut setup = sound.clone();
        edit(&mut setup);
        assert_fails(board::inspect(Tsume::new(&setup).unwrap().position()), cause);
    }
}

#[test]
fn a_graph_that_is_not_planar_is_refused() {
    let k33 = parse("digraph { a [start=true]; x->a; y->b; z->c; a->y; a->z; b->x; b->z; c->x; c->y }");
    let refusal = HamiltonTsume::default().reduce(&k33).unwrap_err();
    assert_eq!(refusal.0, "the graph is not planar: paths join a, x, y, b, z, c as in K3,3");
}

#[test]
fn small_layouts() {
    let map = |name| {
        let game = game(name);
        let plan = Plan::draw(&game, game.vertex_count()).unwrap();
        let names: HashMap<_, _> = plan.tiles.iter().copied().collect();
        let tile = |x, y| format!("{:11}", names.get(&(x, y)).unwrap_or(&"."));
        let row = |y| (0..plan.width as i64).map(|x| tile(x, y)).join(" ").trim_end().to_owned();
        format!("{name}\n{}\n", (0..plan.height as i64).map(row).join("\n"))
    };
    snapshot("hamilton-tsume", &["two", "four-defender", "six-no-cycle"].map(map).join("\n"));
    let board = HamiltonTsume::default().reduce(&game("two")).unwrap().target.write();
    snapshot("hamilton-tsume-board", &board.replace('/', "/\n").lines().dedup().join("\n"));
}
