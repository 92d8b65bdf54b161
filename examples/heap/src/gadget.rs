//! One move of the heap game, as a path of Geography from `in` to `out`.

use reductio::Budget;
use reductio::gadgets::{Contract, Edge, Failure, Finding, Gadgets, Medium, Sheet};

const MOVE: &str = "# Hands the turn to the other player.\nedge in a\nedge a b\nedge b out\n";

pub struct Path(pub Vec<Edge>);

pub fn set() -> Gadgets<Path> {
    let read = |sheet: &Sheet| Ok(Path(sheet.edges(&["edge"])?.into_iter().map(|(edge, _)| edge.clone()).collect()));
    Gadgets::new("moves", Medium::Graph, &[("move", MOVE)], read).expect("the gadget is well formed")
}

impl Path {
    /// Play must be forced from `in` to `out`, along every edge, and in an odd number of steps.
    fn follow(&self) -> Result<(), Failure> {
        let mut line = vec!["in".to_owned()];
        for _ in &self.0 {
            let ways: Vec<_> = self.0.iter().filter(|edge| Some(&edge.tail) == line.last()).collect();
            match ways[..] {
                [only] if !line.contains(&only.head) => line.push(only.head.clone()),
                _ => return Err(Failure::refuted("there is not just one way on").via(&line)),
            }
        }
        match line[line.len() - 1] == "out" && self.0.len() % 2 == 1 {
            true => Ok(()),
            false => Err(Failure::refuted("the other player does not get to move from `out`").via(&line)),
        }
    }
}

impl Contract for Path {
    fn check(&self, _: &Budget) -> Vec<Finding> {
        vec![Finding::new("passes-the-turn", self.follow())]
    }
}
