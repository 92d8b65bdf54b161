//! The certificate of a NO: lower bounds on what the captures cost, each checked on the cells of the board.
//!
//! Seen from the cubes, a mark drifts one cell right each turn. So without advantage cubes a capture *costs* the
//! distance from the marked cell to the cube, and as there is one mark, a plan lasts at least the sum of its costs.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lower_bound::{Clause, LowerBound, Step};
use super::{Cube, Iq, Site};
use crate::core::{Exhausted, Meter, Unproven};

/// Looking at this many cells costs one node.
const CELLS_A_NODE: u64 = 256;

/// Why a board cannot be cleared in time. Where the character is walled in, it may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    /// Cubes, each with rising costs. It costs at least the first. Each later one is a variable, counted from 1
    /// through the whole list, which says that the cube costs at least that much.
    pub(super) prices: Vec<((i64, i64), Vec<u32>)>,
    /// Variables of which one holds in every plan that clears the board.
    pub(super) landmarks: Vec<Clause>,
    /// The proof that the landmarks cost more than the turns allowed.
    pub(super) steps: Vec<Step>,
}

impl Refutation {
    pub(super) fn check(&self, board: &Iq, meter: &mut Meter) -> Result<(), Unproven> {
        if board.targets().next().is_some() && is_walled_in(board) {
            return Ok(());
        } else if board.cubes().any(|(_, cube)| cube == Cube::Advantage) {
            return Err(Unproven::rejected("costs prove nothing on a board with advantage cubes"));
        }
        let ground = Ground::new(board, meter)?;
        let (mut bound, mut claims) = (LowerBound::default(), Vec::new());
        let mut unpriced = vec![true; ground.cubes.len()];
        for &((x, y), ref costs) in &self.prices {
            let fault = |cause| Unproven::rejected(format!("the cube on ({x},{y}) {cause}"));
            let cube = ground.cubes.binary_search_by_key(&(y, x), |cell| (cell.y, cell.x)).ok();
            let cube = cube.filter(|&cube| std::mem::take(&mut unpriced[cube]));
            let cube = cube.ok_or_else(|| fault("is not one to capture, or is listed twice"))?;
            let &least = costs.first().filter(|_| costs.is_sorted()).ok_or_else(|| fault("has no rising costs"))?;
            let has_spot =
                (1..least).any(|turns| board.at(Site { x: x - i64::from(turns), y }) != Some(Cube::Forbidden));
            if has_spot && ground.is_cleared_below(&[(cube, least)], meter)? {
                return Err(fault("can cost less"));
            }
            bound.add_price(costs);
            claims.extend(costs[1..].iter().map(|&cost| (cube, cost)));
        }
        for (number, landmark) in (1..).zip(&self.landmarks) {
            let fault = |cause| Unproven::rejected(format!("landmark {number} {cause}"));
            let claim = |&variable| claims.get(usize::try_from(variable).ok()?.checked_sub(1)?).copied();
            let caps: Option<Vec<_>> = landmark.iter().map(claim).collect();
            if ground.is_cleared_below(&caps.ok_or_else(|| fault("names no price"))?, meter)? {
                return Err(fault("is not needed to clear the board"));
            } else if landmark.is_empty() {
                return Ok(());
            }
            bound.add_clause(landmark.clone());
        }
        match bound.after(&self.steps, meter)? {
            turns if board.turns.is_some_and(|limit| turns > limit) => Ok(()),
            turns => Err(Unproven::rejected(format!("it shows only that {turns} turns are needed"))),
        }
    }
}

/// Whether the character can walk only up and down, with a cube on its right all the way. The first roll then ends the
/// game, and nothing can be captured before it.
fn is_walled_in(board: &Iq) -> bool {
    [-1, 1].into_iter().all(|way| {
        let cells = (0..).map(|steps| board.character().shifted(0, way * steps));
        cells
            .take_while(|&cell| (0..board.height() as i64).contains(&cell.y) && board.at(cell).is_none())
            .all(|cell| board.at(cell.shifted(-1, 0)).and(board.at(cell.shifted(1, 0))).is_some())
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Blocked,
    Free,
    Reached,
}

/// The board, row by row, with a free column on each side for the endless stage, and a wall round it all.
struct Ground {
    spots: Vec<Spot>,
    width: usize,
    start: Site,
    /// The cubes to capture, row by row.
    cubes: Vec<Site>,
}

impl Ground {
    fn new(board: &Iq, meter: &Meter) -> Result<Self, Exhausted> {
        let (width, height) = (board.width() as i64, board.height() as i64);
        meter.reserve(2 * board.squares.len() as u64)?;
        let is_free = |(y, x)| (0..height).contains(&y) && x <= width && board.at(Site { x, y }).is_none();
        let cells = (-1..=height).cartesian_product(-1..=width + 1);
        let spots = cells.map(|cell| if is_free(cell) { Spot::Free } else { Spot::Blocked }).collect();
        Ok(Self { spots, width: board.width() + 3, start: board.character(), cubes: board.targets().collect() })
    }

    fn index(&self, cell: Site) -> usize {
        (cell.y + 1) as usize * self.width + (cell.x + 1) as usize
    }

    /// Whether all cubes can be captured, with each of the listed ones at less than its listed cost. A capture takes
    /// nothing out of reach, so it is enough to make every one that is possible.
    fn is_cleared_below(&self, caps: &[(usize, u32)], meter: &mut Meter) -> Result<bool, Exhausted> {
        let mut limits = vec![usize::MAX; self.cubes.len()];
        caps.iter().for_each(|&(cube, cost)| limits[cube] = cost as usize);
        // For each row, the cubes that still stand, with their limits.
        let mut rows = vec![Vec::new(); self.spots.len() / self.width];
        for (&cube, limit) in self.cubes.iter().zip(limits) {
            rows[cube.y as usize + 1].push((self.index(cube), limit));
        }
        let (mut spots, mut frontier) = (self.spots.clone(), vec![self.index(self.start)]);
        let around = |at: usize| [at - 1, at + 1, at - self.width, at + self.width];
        meter.charge(1 + spots.len() as u64 / CELLS_A_NODE)?;
        while let Some(at) = frontier.pop() {
            if std::mem::replace(&mut spots[at], Spot::Reached) == Spot::Reached {
                continue;
            }
            frontier.extend(around(at).into_iter().filter(|&next| spots[next] == Spot::Free));
            // If the next cell is not blocked, it is the better one to mark.
            if spots[at + 1] == Spot::Blocked {
                let row = &mut rows[at / self.width];
                meter.charge(row.len() as u64 / CELLS_A_NODE)?;
                for (cube, _) in row.extract_if(.., |&mut (cube, limit)| cube > at && cube - at < limit) {
                    spots[cube] = Spot::Free;
                    frontier.extend(around(cube).iter().any(|&next| spots[next] == Spot::Reached).then_some(cube));
                }
            }
        }
        Ok(rows.iter().all(Vec::is_empty))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Answer;
    use crate::testing::{certificate, certified, for_instances, parse, plain, shortest, unlimited};

    fn check(board: &str, prices: &str, landmarks: &str, steps: &str) -> Result<(), String> {
        let json = format!(r#"{{"prices": {prices}, "landmarks": {landmarks}, "steps": {steps}}}"#);
        let refutation: Refutation = serde_json::from_str(&json).unwrap();
        refutation.check(&parse(board), &mut unlimited()).map_err(|fault| fault.to_string())
    }

    #[test]
    fn wrong_refutations_are_rejected_for_their_fault() {
        // The first cube costs 3 from outside, and opens the way to where the other costs 1.
        let board = "turns: 3\n@FFFF\n.F.N.\n.F.F.\n.F.N.\n.FFF.\n.....";
        let (prices, core) = ("[[[3,1],[1,3]], [[3,3],[1,3]]]", r#"[{"core": [1,2]}]"#);
        assert_eq!(check(board, prices, "[[1,2]]", core), Ok(()));
        assert_eq!(check("F@N", "[]", "[]", "[]"), Ok(()));
        assert_eq!(
            check("@NF\nFFF", "[]", "[[]]", "[]"),
            Err("landmark 1 is not needed to clear the board".to_owned())
        );
        for (board, prices, landmarks, steps, fault) in [
            (&*board.replace('3', "4"), prices, "[[1,2]]", core, "only that 4 turns are needed"),
            (&*board.replace("turns: 3", ""), prices, "[[1,2]]", core, "only that 4 turns"),
            (&*board.replace('N', "A"), prices, "[[1,2]]", core, "advantage cubes"),
            ("F@N\n..F", "[]", "[]", "[]", "only that 0 turns"),
            ("F@F", "[]", "[]", "[]", "only that 0 turns"),
            (board, "[[[3,1],[3]], [[3,3],[3]]]", "[]", "[]", "(3,1) can cost less"),
            (board, "[[[3,1],[1,3]], [[3,1],[1,3]]]", "[]", "[]", "listed twice"),
            ("turns: 1\n@.NF", "[[[2,0],[2]]]", "[]", "[]", "(2,0) can cost less"),
            (board, "[[[3,2],[4]]]", "[]", "[]", "not one to capture"),
            (board, "[[[3,1],[1,3,2]]]", "[]", "[]", "no rising costs"),
            (board, "[[[3,1],[1,4]], [[3,3],[1,3]]]", "[[1,2]]", core, "landmark 1 is not needed"),
            (board, prices, "[[1]]", core, "landmark 1 is not needed"),
            (board, prices, "[[1,-2]]", core, "landmark 1 names no price"),
            (board, prices, "[]", core, "step 1 does not follow"),
            (board, "[[[3,1],[1,2,3,4,5,6]]]", "[]", r#"[{"lemma": [-5,1]}, {"lemma": [5,-1]}]"#, "step 2 does not"),
            (board, prices, "[[1,2]]", r#"[{"core": [1,2]}, {"lemma": [-1,-2,5]}, {"core": [5]}]"#, "step 3 does not"),
            (board, prices, "[[1,2]]", "[]", "only that 2 turns"),
            (board, prices, "[[1,2]]", r#"[{"lemma": [1]}]"#, "step 1 does not follow"),
            (board, prices, "[[1,2]]", r#"[{"core": [1,2,2]}]"#, "repeated variable"),
            (board, prices, "[[1,2]]", r#"[{"core": [1,2,3]}]"#, "unknown or repeated"),
            (board, prices, "[[1,2]]", r#"[{"core": [1,2,-1]}]"#, "step 1 has a negated variable"),
            (&*board.replace('3', "4"), prices, "[[1,2]]", r#"[{"core": [1,2]}, {"core": [1,2]}]"#, "only that 4"),
            (board, prices, "[[1,2]]", r#"[{"core": [1,2]}, {"core": [5]}]"#, "step 2 does not follow"),
        ] {
            let outcome = check(board, prices, landmarks, steps).unwrap_err();
            assert!(outcome.contains(fault), "{outcome} lacks {fault}");
        }
    }

    #[test]
    fn both_answers_are_certified_and_one_turn_more_spoils_a_refutation() {
        for_instances(500, plain(1..=11), |board: &Iq| {
            let mut board = board.clone();
            board.squares.iter_mut().flatten().filter(|it| **it == Cube::Advantage).for_each(|it| *it = Cube::Normal);
            let within = |turns| Iq { turns, ..board.clone() };
            assert!(certificate(&within(None)).is_some());
            if let Some(least) = shortest(&within(None)).filter(|&least| least > 0) {
                let refutation = certificate(&within(Some(least - 1))).unwrap();
                assert_eq!(certified(&within(Some(least - 1)), &refutation), Ok(Answer::No));
                assert!(certified(&within(Some(least)), &refutation).is_err());
                let plan = certificate(&within(Some(least))).unwrap();
                assert!(certified(&within(Some(least - 1)), &plan).is_err());
            }
        });
    }
}
