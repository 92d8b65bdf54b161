//! Known-wrong variants: a choice that the paper leaves open, and its misprints taken literally.
//! All keep the literals in their written order, as the paper does.

use super::QbfHamilton;
use super::construction::{self, Lane, Wiring};
use crate::core::{Reduced, Reduction, Refusal, Unproven};
use crate::papers::tsume::hamilton::Hamilton;
use crate::sat::Qbf;

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    sound: QbfHamilton,
    fault: &'static str,
    summary: &'static str,
    wiring: Wiring,
    /// Whether only the graph's form is wrong. The other variants skip that check, so that their answers are compared.
    keeps_answers: bool,
}

pub(crate) fn variants() -> impl Iterator<Item = Variant> {
    let (sound, wiring) = (QbfHamilton::default(), Wiring { sorts_clauses: false, ..Wiring::SOUND });
    let variant =
        |fault, summary, wiring| Variant { sound: sound.clone(), fault, summary, wiring, keeps_answers: false };
    let inner_or = Wiring { or_lane: Lane::Inner, ..wiring };
    [
        variant(
            "wrong-carrier",
            "at a crossing the earlier variable's line carries, so the attacker commits too soon",
            Wiring { later_variable_carries: false, ..wiring },
        ),
        variant(
            "paper-names",
            "variable i takes z(2i-1) to z(2i+2), as printed, and shares a pair with the next",
            Wiring { stride: 1, ..wiring },
        ),
        variant(
            "paper-ring",
            "no edge leads from the last vertex back to the first",
            Wiring { closes_ring: false, ..wiring },
        ),
        variant(
            "paper-step1",
            "step 1 joins e(TR) with e(TL), as printed, and not with e(FR)",
            Wiring { opposite: (0, Lane::Inner), ..wiring },
        ),
        variant(
            "paper-step2",
            "step 2 reads f(RL) as f(L), so a negative literal's line ends on the outer edge",
            Wiring { negative_lane: Lane::Outer, ..wiring },
        ),
        Variant {
            keeps_answers: true,
            ..variant("paper-step3", "step 3 reads f(TL) as f(R), and the graph is not planar", inner_or)
        },
    ]
    .into_iter()
}

impl Reduction for Variant {
    type Source = Qbf;
    type Target = Hamilton;

    fn name(&self) -> String {
        format!("{}:{}", self.sound.name(), self.fault)
    }

    fn summary(&self) -> String {
        self.summary.to_owned()
    }

    fn reduce(&self, formula: &Qbf) -> Result<Reduced<Hamilton>, Refusal> {
        construction::build(formula, &self.sound.gadgets, self.wiring)
    }

    fn size_bound(&self, formula: &Qbf) -> u64 {
        self.sound.size_bound(formula)
    }

    fn default_cases(&self) -> u64 {
        self.sound.default_cases()
    }

    fn inspect(&self, formula: &Qbf, game: &Hamilton) -> Result<(), Unproven> {
        if self.keeps_answers { self.sound.inspect(formula, game) } else { Ok(()) }
    }
}
