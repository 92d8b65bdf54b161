//! Hands, turns and moves in KIF, USI and CSA.

use encoding_rs::SHIFT_JIS;
use itertools::{Itertools, iproduct};
use shogi_core::{PartialPosition, ToUsi};
use shogi_legality_lite::all_legal_moves_partial;

use crate::core::{Problem, Random, Source};
use crate::papers::tsume::Tsume;
use crate::testing::{fixture, fixture_path, for_all, parse, read_error};

const REST: &str = "2r2b3g4s4n4l16p";

fn fault(name: &str) -> String {
    std::fs::read_to_string(fixture_path(&format!("faults/{name}"))).unwrap()
}

/// A diagram on lines 2 to 12, in which either player would mate with a gold.
fn kif(above: &str, below: &str) -> String {
    let rank = |middle| format!("| ・ ・ ・ ・{middle} ・ ・ ・ ・|\n");
    let ranks = ["v玉", " ・", " 歩", " ・", " ・", " ・", "v歩", " ・", " 玉"].map(rank).concat();
    format!("{above}\n+---------------------------+\n{ranks}+---------------------------+\n{below}\n")
}

#[track_caller]
fn assert_kif(above: &str, below: &str, turn_and_hands: &str) {
    let read = Tsume::read(&Source::new("test", kif(above, below))).map(|tsume| tsume.write());
    assert_eq!(read, Ok(format!("4k4/9/4P4/9/9/9/4p4/9/4K4 {turn_and_hands} 1\n")), "{above} / {below}");
}

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = Tsume::read(&Source::new("test", text)).expect_err(text);
    assert!(error.line == line && error.cause.contains(cause), "{error} in\n{text}");
}

#[test]
fn the_samples_give_their_positions() {
    for (name, sfen) in [
        ("kif-hand-spelling.kifu", "4k4/9/4P4/9/9/9/9/9/9 b G"),
        ("kif-role-labels.kifu", "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p"),
        ("kif-turn-header.kifu", "4k4/9/9/9/9/9/4p4/9/4K4 w g"),
        ("kif-turn-from-moves.kifu", "4k4/9/9/9/9/9/4pg3/9/4K4 w -"),
        ("usi-sfen-moves.sfen", "4k4/9/4P4/9/9/9/9/9/4K4 b G"),
        ("csa-rows.csa", "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p"),
        ("csa-rest-in-hand.csa", "8k/6G2/9/9/9/9/9/9/9 b L2r2b3g4s4n3l18p"),
    ] {
        assert_eq!(fixture::<Tsume>(&format!("faults/{name}")).write(), format!("{sfen} 1\n"), "{name}");
    }
    assert_refused(&fault("kif-two-diagrams.kifu"), 21, "a file holds one problem");
}

#[test]
fn a_kif_hand_is_read_under_every_label() {
    let owners =
        [("後手", "先手"), ("上手", "下手"), ("玉方", "攻方"), ("受方", "詰方"), ("受け方", "攻め方"), ("☖", "▲")];
    let labels = iproduct!(["の", "", "　"], ["持駒", "持ち駒", "手駒"], ["：", ":", " : ", "　", "＝", ""]);
    for ((white, black), (link, word, colon)) in iproduct!(owners, labels) {
        assert_kif(&format!("{white}{link}{word}{colon}銀"), &format!("{black}{link}{word}{colon}金"), "b Gs");
    }
    for below in [
        "持駒：金",
        "持駒　金",
        "攻方：金",
        "持駒（先手）：金",
        "先手の持駒：金\n攻方の持駒：金",
        "手数----指手--\n先手の持駒：金",
    ] {
        assert_kif("", below, "b G");
    }
}

#[test]
fn a_kif_hand_is_read_in_every_spelling() {
    for hand in ["金二　歩十二", "金２ 歩１２", "金2歩12", "金×2、歩×12", "金二枚・歩十二枚", "金金歩十歩二"]
    {
        assert_kif("", &format!("先手の持駒：{hand}"), "b 2G12P");
    }
    for nothing in ["なし", "無し", "ナシ", ""] {
        assert_kif(&format!("後手の持駒：{nothing}"), "", "b -");
    }
    for rest in ["残り全部", "残全部", "残り", "残り駒全部", "残りの駒すべて", "残り　全部"] {
        assert_kif(&format!("玉方の持駒：{rest}"), "攻方の持駒：金", &format!("b G{REST}"));
    }
}

#[test]
fn the_kif_turn_is_read_from_a_header_or_the_first_move() {
    let headers = [
        "後手番",
        "上手番",
        "手番：後手",
        "手番:後手番",
        "手番　後手",
        "後手の手番",
        "後手の番です",
        "△手番",
        "後手：攻方",
    ];
    let moves =
        ["手数＝1  ▲５三歩  まで", "△５八金　▲同　玉", "1 ５八歩成(57) ( 0:01/00:00:01)", "   1 ５八金打\n   2 詰み"];
    for below in headers.into_iter().chain(moves) {
        assert_kif("後手の持駒：金", &format!("先手の持駒：金\n{below}"), "w Gg");
    }
    for below in ["", "先手番", "手番：攻方", "手数＝0 まで", "▲５二金 △同　玉", "1 ５二金打\n2 ５八歩成(57)", "1 中断"]
    {
        assert_kif("後手の持駒：金", &format!("先手の持駒：金\n{below}"), "b Gg");
    }
    assert_kif("攻方の持駒：金", "玉方の持駒：銀\n後手番", "w Sg");
}

#[test]
fn ordinary_kif_headers_and_comments_change_nothing() {
    let above = "開始日時：2020/01/01 10:00:00\n持ち時間：各10分\n手合割：詰将棋\n作品名：金\n作品番号：第1番\n作者：桂三\n\
                 戦型：後手番一手損角換わり\n備考：持駒の使い方が主題\n手数：1\nHandicap: none\n私の詰将棋";
    let below = "先手の持駒：金\n先手：金\n後手：後手\n盤面反転\n手数----指手--\n*後手の持駒：飛\n&後手番\n\
                 1 ５二金打 (0:01/0:00:01)+\n2 詰み\nまで1手で先手の勝ち\n変化：1手\n1 ５二歩成(53)";
    assert_kif(above, below, "b G");
}

#[test]
fn a_kif_line_that_may_give_a_hand_or_the_turn_is_never_skipped() {
    for (above, below, line, cause) in [
        ("", "私の持駒：金", 13, "may give a hand"),
        ("", "先手の所持：金　銀", 13, "may give a hand"),
        ("", "Black hand: G", 13, "may give a hand"),
        ("", "先手：持駒 金", 13, "may give a hand"),
        ("", "先手の持駒：金\n銀　歩二", 14, "may give a hand"),
        ("", "先手：金", 13, "a name or a hand"),
        ("持駒：金", "", 1, "unclear whose hand"),
        ("玉方の持駒：銀", "攻方の持駒：金\n後手番", 1, "unclear whose hand"),
        ("先手の持駒：なし", "攻方の持駒：金", 13, "another hand"),
        ("", "先手の持駒：銀\n先手の持駒：金", 14, "another hand"),
        ("後手の持駒：残り全部（金を除く）", "", 1, "expected a piece in hand"),
        ("", "先手の持駒：残り全部", 13, "only the defender"),
        ("", "手番：私", 13, "may give the turn"),
        ("", "先後：後手", 13, "may give the turn"),
        ("", "備考：後手番", 13, "may give the turn"),
        ("", "White to move", 13, "may give the turn"),
        ("", "手番：玉方", 13, "the defender is to move"),
        ("先手番", "後手番", 13, "an earlier one has Black"),
        ("先手番", "1 ５八歩成(57)", 13, "an earlier one has Black"),
        ("後手の持駒：金", "1 １五金打", 13, "only White can make this move"),
    ] {
        assert_refused(&kif(above, below), line, cause);
    }
    assert_refused(&kif("", "").replacen("・|\n", "・|一　持駒 金\n", 1), 3, "a line of its own");
}

#[test]
fn usi_games_end_where_an_outside_library_ends_them() {
    let game = |random: &mut Random| {
        let (mut outside, mut moves) = (PartialPosition::startpos(), Vec::new());
        for _ in 0..random.below(150) {
            let Some(&chosen) = random.pick(&all_legal_moves_partial(&outside)) else { break };
            outside.make_move(chosen).unwrap();
            moves.push(chosen.to_usi_owned());
        }
        (format!("position startpos moves {}", moves.iter().join(" ")), outside.to_sfen_owned())
    };
    for_all(10, game, |(game, end), _| assert_eq!(parse::<Tsume>(&game).write(), parse::<Tsume>(&end).write()));
}

#[test]
fn every_spelling_of_a_usi_position_reads_alike() {
    for text in [
        "position sfen 1k1/3/G2 w - 1 moves 2a1a",
        "sfen 1k1/3/G2 w - moves 2a1a resign",
        "2k/3/G2 b - 1 moves",
        "1k1/3/1G1 b -\nmoves 2c3c\n2a1a",
    ] {
        assert_eq!(parse::<Tsume>(text).write(), "2k/3/G2 b - 1\n", "{text}");
    }
    assert_eq!(parse::<Tsume>("startpos").write(), parse::<Tsume>("position startpos moves").write());
}

#[test]
fn an_illegal_usi_move_is_refused() {
    assert_eq!(read_error::<Tsume>("startpos moves 7g7f 7f7e"), "test:1:21: move 2, `7f7e`, is not legal for White");
    for (text, cause) in [
        ("startpos moves 8h2b+", "move 1"),
        ("startpos moves 7g7f+", "move 1"),
        ("startpos moves P*5e", "move 1"),
        ("startpos moves 7g7j", "expected a move"),
        ("startpos moves resign 7g7f", "expected a move"),
        ("k4/2G2/1G3/5/4K b P moves P*5b", "move 1"),
        // The rook comes from the hand of the player who ends as the defender, and its check is ignored.
        ("k4/5/5/G4/4K w r moves R*1a 5d5c 5a4a", "move 2"),
        ("2k/3/G2 b - moves 3c3b", "Black has no king"),
    ] {
        assert_refused(text, 1, cause);
    }
    let endless = format!("startpos moves {}", "5i5h 5a5b 5h5i 5b5a ".repeat(250_001));
    assert_refused(&endless, 1, "limit of 1000000");
}

#[test]
fn every_spelling_of_a_csa_position_reads_alike() {
    let text = fault("csa-rows.csa");
    let spellings = [
        text.replace(" \n", "\r\n"),
        text.replace("  ", " "),
        text.replace('\n', ","),
        text.replace("V2.2", "'詰将棋, P+00HI\nV3.0\nN+O'Brien, 表\nN-\n$EVENT:a, b/c"),
        text.replace("V2.2\n", "") + "+0052KI,T3\n'* 30000\n%TSUMI\n/\n",
        text.replace("\n+\n", "\n+0052KI 'mate\n"),
        "P-51OU\nP-00AL\nP+53FU00KI\n+".to_owned(),
        "N+a,P-51OU00KI00AL,P+53FU,P+00KI,+".to_owned(),
    ];
    for spelling in spellings {
        for bytes in [spelling.as_bytes(), &SHIFT_JIS.encode(&spelling).0] {
            let read = Tsume::read(&Source::new("test", bytes)).map(|tsume| tsume.write());
            assert_eq!(read, Ok(parse::<Tsume>(&text).write()), "{spelling}");
        }
    }
    assert_eq!(
        parse::<Tsume>("PI82HI22KA\n-").write(),
        "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1\n"
    );
}

#[test]
fn a_faulty_csa_is_refused_with_place_and_cause() {
    let text = fault("csa-rows.csa");
    for (from, to, line, cause) in [
        ("-OU *", "-OU", 2, "8 squares"),
        ("-OU", "-OU *", 2, "more than 9"),
        ("+FU", "+XX", 4, "a piece's name"),
        ("P5", "'P5", 13, "no rank `P5`"),
        ("P5", "P4", 6, "rank 4 is given twice"),
        ("00KI", "00TO", 11, "cannot hold"),
        ("00KI", "00", 11, "a piece's name"),
        ("00KI", "53KI", 11, "one square"),
        ("00KI", "50KI", 11, "a square"),
        ("00KI", "54FU", 11, "two unpromoted pawns"),
        ("00KI", "00AL", 12, "only one player"),
        ("P+00KI", "p+00KI", 11, "a CSA statement"),
        ("\n+\n", "\n", 12, "who is to move"),
        ("\n+\n", "\n+\n-\n", 14, "twice"),
        ("\n+\n", "\n+\n-5141OU\n", 14, "the first move is White's"),
        ("\n+\n", "\n+\n+0052KI\nP+00HI\n", 15, "one problem"),
        ("\n+\n", "\n+\n/\nPI\n+\n", 14, "a second game"),
    ] {
        assert_refused(&text.replace(from, to), line, cause);
    }
    assert_refused("PI82KA\n-", 1, "no such piece");
    assert_refused("PI\n+\n+7776FU", 3, "a whole game");
    assert_refused(&format!("P+{}", "00FU".repeat(100)), 1, "limit of 99");
}
