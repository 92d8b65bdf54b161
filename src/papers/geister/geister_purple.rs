//! `geister-purple`: the claim that one board of purple pieces stands for all colourings (Ishii et al., 4.2).
//!
//! The board stays as it is; only the rules change. The answers must agree, and so must the lengths.

use super::game::{Geister, Purple, Reading};
use crate::core::{Generate, Goal, Meter, Problem, Random, Reduced, Reduction, Refusal, Solved, Unproven};

/// The equivalence, and the equivalence without each of its two side conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GeisterPurple {
    Sound,
    Literal,
    NoHiddenBlue,
}

impl Reduction for GeisterPurple {
    type Source = Geister;
    type Target = Purple;

    const GOAL: Goal = Goal::Shortest;

    fn name(&self) -> String {
        let fault = match self {
            Self::Sound => "",
            Self::Literal => ":literal",
            Self::NoHiddenBlue => ":no-hidden-blue",
        };
        format!("geister-purple{fault}")
    }

    fn summary(&self) -> String {
        let summary = match self {
            Self::Sound => "hidden colours to purple pieces, in result and length (Ishii et al.)",
            Self::Literal => "every taken hidden piece is red, even when no hidden red is left",
            Self::NoHiddenBlue => "purple pieces even where every hidden piece must be red",
        };
        summary.to_owned()
    }

    fn reduce(&self, &puzzle: &Geister) -> Result<Reduced<Purple>, Refusal> {
        if puzzle.position.hides_only_reds() && *self != Self::NoHiddenBlue {
            return Err(Refusal(
                "no blue is hidden, which the paper rules out; write the hidden pieces as `r`".to_owned(),
            ));
        }
        Ok(Purple { puzzle, reading: if *self == Self::Literal { Reading::Literal } else { Reading::Purple } }.into())
    }

    fn size_bound(&self, puzzle: &Geister) -> u64 {
        puzzle.size()
    }

    fn generate(&self, random: &mut Random, size: usize) -> Geister {
        let puzzle = Geister::generate(random, size);
        match self {
            Self::NoHiddenBlue => Geister { position: puzzle.position.with_blues_revealed(), ..puzzle },
            _ => puzzle,
        }
    }

    fn examine(&self, source: Solved<Geister>, target: Solved<Purple>, _: &mut Meter) -> Result<(), Unproven> {
        match source.solution.value.zip(target.solution.value) {
            Some((real, purple)) if real != purple => {
                Err(Unproven::rejected(format!("the win takes {real} plies, but {purple} against purple pieces")))
            }
            _ => Ok(()),
        }
    }
}
