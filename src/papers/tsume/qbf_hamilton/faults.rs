//! Known-wrong variants: a choice that the paper leaves open, and its misprints taken literally.
//! All keep the literals in their written order, as the paper does.

use super::QbfHamilton;
use super::construction::{self, Lane, Wiring};
use crate::papers::known_wrong::KnownWrong;

pub(in crate::papers) fn variants() -> impl Iterator<Item = KnownWrong<QbfHamilton>> {
    let (sound, wiring) = (QbfHamilton::default(), Wiring { sorts_clauses: false, ..Wiring::SOUND });
    let variant = |fault, summary, wiring| {
        KnownWrong::new(sound.clone(), (fault, summary), move |it, formula| {
            construction::build(formula, &it.gadgets, wiring)
        })
    };
    let early = Wiring { later_variable_carries: false, ..wiring };
    let shared = Wiring { stride: 1, ..wiring };
    let open = Wiring { closes_ring: false, ..wiring };
    let step1 = Wiring { opposite: (0, Lane::Inner), ..wiring };
    let step2 = Wiring { negative_lane: Lane::Outer, ..wiring };
    let step3 = Wiring { or_lane: Lane::Inner, ..wiring };
    let too_soon = "at a crossing the earlier variable's line carries, so the attacker commits too soon";
    let names = "variable i takes z(2i-1) to z(2i+2), as printed, and shares a pair with the next";
    let outer = "step 2 reads f(RL) as f(L), so a negative literal's line ends on the outer edge";
    [
        variant("wrong-carrier", too_soon, early),
        variant("paper-names", names, shared),
        variant("paper-ring", "no edge leads from the last vertex back to the first", open),
        variant("paper-step1", "step 1 joins e(TR) with e(TL), as printed, and not with e(FR)", step1),
        variant("paper-step2", outer, step2),
        // Only the form of this graph is wrong.
        KnownWrong {
            inspects: true,
            ..variant("paper-step3", "step 3 reads f(TL) as f(R), and the graph is not planar", step3)
        },
    ]
    .into_iter()
}
