use super::*;
use crate::papers::tsume::Tsume;
use crate::papers::tsume::game::solver::runs::run_search;
use crate::papers::tsume::game::solver::tests::damaged_corridors;
use crate::testing::{certified, for_instances, unlimited};

#[test]
fn it_agrees_with_the_search_by_runs_on_damaged_corridors_or_gives_way() {
    let boards = ["two", "ring-toll", "four-attacker", "four-defender", "six-defender", "six-no-cycle"];
    let (mut answers, mut unsuited) = ([0; 2], 0);
    for_instances(150, damaged_corridors(&boards), |tsume: &Tsume| match solve(tsume.position(), &mut unlimited()) {
        Ok(Solution { answer, certificate, .. }) => {
            assert_eq!(certified(tsume, &certificate.unwrap()), Ok(answer));
            let winner = run_search(tsume.position()).advance(&mut unlimited(), 1_000_000).unwrap();
            assert_eq!(winner, Some(Player::first_if(answer == Answer::Yes)));
            answers[usize::from(answer == Answer::Yes)] += 1;
        }
        Err(why) => {
            assert_eq!(why, Exhausted::Unsuited);
            unsuited += 1;
        }
    });
    assert!(answers[0] >= 30 && answers[1] >= 30 && unsuited >= 3, "{answers:?} {unsuited}");
}
