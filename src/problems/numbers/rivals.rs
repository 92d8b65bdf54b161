//! The rivals of the questions about numbers.

use itertools::Itertools;

use super::bins::{Bins, MOST_NUMBERS};
use super::sums::{Asks, Numbers};
use crate::core::{Answer, Instance, Rival, Rivals, cores};
use crate::problems::question::asked;

pub(super) fn of(asks: Asks) -> Rivals {
    let cores = match asks {
        Asks::Halves => cores!("partition"),
        Asks::Target => cores!("subset-sum"),
        Asks::Triples => cores!("three-partition"),
    };
    let all = vec![
        Rival { name: "sums and parity", decide: |it| with_bins(it, |bins| Some(bins.pass_parity())) },
        Rival {
            name: "greedy, into the first bin",
            decide: |it| with_bins(it, |bins| Some(bins.fill_greedily(false))),
        },
        Rival {
            name: "greedy, into the emptiest bin",
            decide: |it| with_bins(it, |bins| Some(bins.fill_greedily(true))),
        },
        Rival { name: "groups of any size", decide: |it| with_bins(it, |bins| bins.with_room(0, MOST_NUMBERS).fill()) },
        Rival { name: "sums that are off by one", decide: |it| with_bins(it, |bins| bins.with_room(1, 0).fill()) },
        Rival { name: "each number is in some triple", decide: is_each_in_a_triple },
    ];
    Rivals { cores, read: Box::new(move |source| Ok(Numbers::read(asks, source)?.into())), all }
}

/// NO where the sum does not divide.
fn with_bins(instance: &Instance, test: impl Fn(Bins) -> Option<bool>) -> Option<Answer> {
    let list: &Numbers = asked(instance);
    if list.share().is_none() { Some(Answer::No) } else { test(list.bins()?).map(Answer::from) }
}

fn is_each_in_a_triple(instance: &Instance) -> Option<Answer> {
    if asked::<Numbers>(instance).asks != Asks::Triples {
        return None;
    }
    with_bins(instance, |Bins { numbers, rooms }| {
        let triples = (0..numbers.len()).combinations(3);
        let right = triples.filter(|triple| triple.iter().map(|&at| numbers[at]).sum::<u128>() == rooms[0].0);
        Some(right.flatten().unique().count() == numbers.len())
    })
}
