use itertools::{Itertools, iproduct};
use shogi_core::{Color, PartialPosition, ToUsi};
use shogi_legality_lite::{all_legal_moves_partial, prelegality};
use shogi_usi_parser::FromUsi;

use super::{SHORT_RANGE, crowded, describe, for_lines, of_few_kinds, options, without_shortcuts};
use crate::core::{Budget, Exhausted, Player, Problem, Random, Settings, Square};
use crate::papers::tsume::game::generate::Scatter;
use crate::papers::tsume::game::{FILL_HAND, Kind, Move, Piece, Position, Setup, Tsume, ZONE, sfen};
use crate::testing::parse;

fn names(position: &mut Position) -> Vec<String> {
    options(position).into_iter().map(|option| option.usi(position.side())).sorted().collect()
}

fn checks(text: &str) -> Vec<String> {
    names(&mut parse::<Tsume>(text).position().clone())
}

/// The options according to shogi_legality_lite.
fn outside_options(position: &Position) -> Vec<String> {
    let text = sfen::write(&Setup { attacker: position.turn(), ..position.setup() });
    let outside = PartialPosition::from_usi(&format!("sfen {}", text.trim())).unwrap();
    let defender = if position.attacker() == Player::BLACK { Color::White } else { Color::Black };
    let gives_check = |candidate: &shogi_core::Move| {
        let mut after = outside.clone();
        after.make_move(*candidate).unwrap();
        after.side_to_move_set(defender.flip());
        prelegality::will_king_be_captured(&after) == Some(true)
    };
    let legal = all_legal_moves_partial(&outside).into_iter();
    let wanted = legal.filter(|candidate| position.turn() != position.attacker() || gives_check(candidate));
    wanted.map(|candidate| candidate.to_usi_owned()).sorted().collect()
}

#[test]
fn options_on_nine_by_nine_equal_those_of_an_outside_library() {
    let standard =
        |random: &mut Random| Tsume::new(&Setup { zone: 3, ..crowded(&[9])(random).position().setup() }).unwrap();
    let mut compared = 0;
    for_lines(500, standard, |position| {
        assert_eq!(names(position), outside_options(position), "{}", describe(position));
        compared += 1;
    });
    assert!(compared >= 2500, "{compared}");
}

#[test]
fn no_legal_option_is_missed_on_any_board() {
    for_lines(60, crowded(&[2, 3, 5, 12, 33, 40]), |position| {
        let side = position.side();
        let squares = || iproduct!(0..side, 0..side).map(|(x, y)| Square::new(x, y));
        let origins = position.pieces().map(|(square, _)| square).collect_vec();
        let shifts =
            iproduct!(origins, squares(), [false, true]).map(|(from, to, promote)| Move::Shift { from, to, promote });
        let drops = iproduct!(Kind::IN_HAND, squares()).map(|(kind, to)| Move::Drop { kind, to });
        let attacking = position.turn() == position.attacker();
        let legal = |&tried: &Move| if attacking { position.is_legal_check(tried) } else { position.is_legal(tried) };
        let every = shifts.chain(drops).filter(legal).sorted().collect_vec();
        assert_eq!(options(position), every, "{}", describe(position));
    });
}

#[test]
fn captures_and_drops_bring_no_option_that_the_first_position_ruled_out() {
    for_lines(3000, of_few_kinds, |position| {
        assert_eq!(options(position), options(&mut without_shortcuts(position)), "{}", describe(position));
    });
}

#[test]
fn the_index_of_lines_finds_what_a_walk_finds() {
    for_lines(30, crowded(&[40]), |position| {
        for ((from, _), direction) in iproduct!(position.pieces(), super::super::square::DIRECTIONS) {
            let walked = from.ray(direction).take(40).find_map(|square| Some((square, position.piece_at(square)?)));
            assert_eq!(position.grid.first_piece(from, direction), walked);
        }
    });
}

#[test]
fn unmaking_a_move_restores_the_position() {
    for_lines(100, crowded(&[9]), |position| {
        let before = (position.setup(), position.fingerprint(), options(position));
        for &option in &before.2 {
            let foreseen = position.fingerprint_after(option);
            let played = position.make(option);
            assert!(position.fingerprint() == foreseen && foreseen != before.1);
            position.unmake(played);
        }
        assert_eq!((position.setup(), position.fingerprint(), options(position)), before);
    });
}

#[test]
fn pieces_out_of_sight_change_no_option() {
    let far_from_the_edge = |random: &mut Random| {
        let scatter = Scatter { side: 13, kinds: &SHORT_RANGE, radius: 6, pieces: 70, most_in_hand: 3 };
        let mut setup = scatter.build(random).position().setup();
        // Away from the edge, the whole of the sight is on the board.
        setup.side = 30;
        setup.pieces.iter_mut().for_each(|(square, _)| *square = *square + (8, 8));
        Tsume::new(&setup).unwrap()
    };
    for_lines(400, far_from_the_edge, |position| {
        let (sight, king) = (position.sight().unwrap(), position.king());
        let front = king + (0, -position.attacker().forward());
        let bars_drop = |square: Square, piece| {
            square.x == king.x
                && piece == Piece::new(position.attacker(), Kind::Pawn)
                && position.piece_at(front).is_none()
        };
        let mut blinkered = position.clone();
        for (square, piece) in position.pieces() {
            if !sight.squares().contains(&square) && !bars_drop(square, piece) {
                blinkered.take(square);
            }
        }
        assert_eq!(options(&mut blinkered), options(position), "{}", describe(position));
    });
}

#[test]
fn a_pawn_may_mate_by_a_move_but_not_by_a_drop() {
    assert!(!checks("k4/2G2/1G3/5/5 b P").contains(&"P*5b".into()));
    assert!(checks("k4/5/1G3/5/5 b P").contains(&"P*5b".into()));
    assert!(checks("k4/2G2/PG3/5/5 b -").contains(&"5c5b".into()));
}

#[test]
fn a_pawn_drop_that_gives_no_check_is_legal() {
    let mut position = parse::<Tsume>("2k2/5/5/5/5 b P").position().clone();
    assert!(position.is_legal(Move::from_usi("P*1d", 5).unwrap()));
}

#[test]
fn the_zone_is_a_third_of_the_board_unless_it_is_set() {
    let text = "6/2k3/6/2P3/6/6 b -";
    assert_eq!(checks(text), ["4d4c"]);
    let wider = parse::<Tsume>(text).configure(&Settings::default().with(&ZONE, 3)).unwrap();
    assert_eq!(checks(&wider.write()), ["4d4c", "4d4c+"]);
    assert!(wider.configure(&Settings::default().with(&ZONE, 7)).is_err());
}

#[test]
fn filling_the_hand_uses_up_the_supply() {
    let tsume =
        parse::<Tsume>("8k/9/+R8/9/9/9/9/9/9 b G2p").configure(&Settings::default().with_switch(&FILL_HAND)).unwrap();
    assert!(tsume.write().ends_with(" b Gr2b3g4s4n4l18p 1\n"));
}

#[test]
fn a_far_rook_checks_on_a_board_of_millions_and_its_interpositions_are_metered() {
    let mut setup = Setup::new(30_000_000);
    let king = (Square::new(15_000_000, 15_000_000), Piece::new(Player::WHITE, Kind::King));
    setup.pieces = vec![king, (Square::new(3, 29_000_000), Piece::new(Player::BLACK, Kind::Rook))];
    setup.fill_defender_hand();
    let mut position = Tsume::new(&setup).unwrap().position().clone();
    let checks = options(&mut position);
    assert_eq!(
        checks.iter().map(|check| check.to()).collect_vec(),
        [Square::new(3, 15_000_000), Square::new(15_000_000, 29_000_000)]
    );
    position.make(checks[0]);
    assert_eq!(position.options(&mut Budget::default().start(100)), Err(Exhausted::Nodes));
}
