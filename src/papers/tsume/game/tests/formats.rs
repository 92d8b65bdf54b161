use std::iter::successors;

use encoding_rs::SHIFT_JIS;

use super::crowded;
use crate::core::picture::Picture;
use crate::core::{Draw, Problem, Shrink, Source};
use crate::papers::tsume::Tsume;
use crate::testing::{certificate, fixture, fixture_path, for_drawn, for_instances, mixed, parse, read_error};

const KIF_AS_SFEN: &str = "6+Rnk/9/7+P+s/9/9/9/9/9/K8 b GN2b3g3s2n4l17p 1\n";

fn kif() -> String {
    std::fs::read_to_string(fixture_path("shogi/diagram.kifu")).unwrap()
}

#[test]
fn sfen_round_trips() {
    for_instances(200, crowded(&[2, 5, 9, 27, 120]), |tsume| {
        assert_eq!(parse::<Tsume>(&tsume.write()).position().setup(), tsume.position().setup());
    });
}

#[test]
fn every_spelling_of_an_sfen_reads_alike() {
    for text in
        ["sfen 2k/3/G2 b 2PGp", "Position SFEN 2k/3/G2 B 1pPGP 42", "# note\nZone: 1\n\n2k/3/G2\tb G2Pp 1 # note"]
    {
        assert_eq!(parse::<Tsume>(text).write(), "2k/3/G2 b G2Pp 1\n");
    }
}

#[test]
fn a_faulty_sfen_is_refused_with_place_and_cause() {
    for (text, error) in [
        ("", "1:1: the file has no position"),
        ("2k/3/3", "1:7: expected `b` or `w` for the player to move"),
        ("2k/3/3 b", "1:9: expected the pieces in hand, or `-`"),
        ("2k/2/3 b -", "1:4: rank 2 has 2 squares, but the board has 3 ranks"),
        ("2k/4GG/3 b -", "1:4: rank 2 has more than 3 squares, but the board has 3 ranks"),
        ("2k/99999999999/3 b -", "1:4: a run of empty squares is `99999999999`, outside the limit of 1 to 50000000"),
        ("2k/x2/3 b -", "1:4: expected a piece's letter, found `x`"),
        ("2k/+G2/3 b -", "1:4: a gold cannot promote"),
        ("2k/3/3 b K", "1:10: a hand cannot hold a king or a promoted piece"),
        ("2k/3/3 b 2", "1:11: expected a piece's letter"),
        ("2k/3/3 b 1000000000PP", "1:21: a hand holds more than the limit of 1000000000 pieces of one kind"),
        ("2k/3/3 b - 1 1a1b", "1:14: expected `moves` or the end of the position, found `1a1b`"),
        ("2k/3/3 b -\n2k/3/3 b -", "2:1: expected the end of the file after one position, found `2k/3/3 b -`"),
        ("zone: 4\n2k/3/3 b -", "1:7: the depth of the promotion zone is `4`, outside the limit of 0 to 3"),
        ("2k/P2/P2 b -", "1:7: Black has two unpromoted pawns on one file"),
        ("2k/N2/3 b -", "1:4: Black has a knight that could never move"),
        ("2k/3/l2 b -", "1:6: White has a lance that could never move"),
        ("k1k/3/3 b -", "1:3: White has two kings"),
        ("2k/3/3 w -", "1:8: Black has no king to be mated (the player to move attacks)"),
        ("2k/2G/3 b -", "1:2: White is in check, but it is the other player's move (the player to move attacks)"),
    ] {
        assert_eq!(read_error::<Tsume>(text), format!("test:{error}"));
    }
}

#[test]
fn kif_reads_alike_in_both_encodings_and_every_spelling() {
    let text = kif();
    let spellings = [
        text.replace('\n', "\u{3000}\r\n"),
        text.replace('龍', "竜").replace('玉', "王"),
        text.replace("先手", "下手").replace("後手", "上手"),
        text.replace('\u{3000}', ""),
        text.replace("歩十七", "歩17"),
        text.replace("角二　金三　銀三　桂二　香四　歩十七", "角二　金三　銀三　桂二　香四　歩十　歩七"),
    ];
    for spelling in spellings.iter().chain([&text]) {
        for bytes in [spelling.as_bytes(), &SHIFT_JIS.encode(spelling).0] {
            assert_eq!(Tsume::read(&Source::new("test", bytes)).unwrap().write(), KIF_AS_SFEN, "{spelling}");
        }
    }
}

#[test]
fn kif_can_name_the_turn_and_leave_the_rest_to_the_defender() {
    assert!(parse::<Tsume>(&kif().replace("先手：", "後手番\n先手：")).write().contains(" w "));
    let rest = kif().replace("角二　金三　銀三　桂二　香四　歩十七", "残り全部");
    assert_eq!(parse::<Tsume>(&rest).write(), KIF_AS_SFEN.replace("GN2b", "GNr2b"));
}

#[test]
fn a_faulty_kif_is_refused_with_place_and_cause() {
    for (from, to, error) in [
        ("v桂", "v象", "6:17: expected a piece or `・`, found `象`"),
        ("v桂", "", "6:1: this rank has 8 squares, not 9"),
        ("v桂", " 桂", "6:17: Black has a knight that could never move"),
        ("歩十七", "歩七七", "3:23: expected a count of at most 99"),
        ("金　桂", "金　馬", "16:9: expected a piece in hand, found `馬`"),
    ] {
        assert_eq!(read_error::<Tsume>(&kif().replace(from, to)), format!("test:{error}"));
    }
    assert_eq!(read_error::<Tsume>("手合割：平手"), "test:1:7: the KIF file has no board diagram");
    let mislabelled = SHIFT_JIS.encode(&format!("#KIF version=2.0 encoding=UTF-8\n{}", kif())).0.into_owned();
    assert_eq!(Tsume::read(&Source::new("test", mislabelled)).unwrap().write(), parse::<Tsume>(&kif()).write());
}

#[test]
fn shrinking_ends_at_a_lone_king() {
    for_drawn(29, mixed(1..=29, 2), |tsume: &Tsume, _| {
        let tsume = successors(Some(tsume.clone()), |tsume| tsume.shrink().last()).take(1001).last().unwrap();
        assert_eq!((tsume.size(), tsume.shrink().count()), (2, 0));
        assert!(tsume.write().ends_with(" - 1\n"));
    });
}

#[test]
fn a_huge_board_is_cropped_and_its_steps_end_in_the_picture() {
    let tsume: Tsume = fixture("shogi/ring.sfen");
    let Picture::Board(board) = tsume.draw() else { panic!("a position is drawn as a board") };
    assert_eq!((board.glyphs.len(), board.focus), (332, Some((249, 249))));
    assert!(board.width <= 64 && board.height <= 64);
    let strategy = certificate(&tsume).unwrap();
    let steps = tsume.steps(&strategy);
    assert_eq!(steps.len(), 205);
    assert_eq!(steps[203].changes[1].0, (249, 249));
    assert!(tsume.explain(&strategy).unwrap().contains("205 plies"));
}
