//! Random and smaller lists of numbers.

use itertools::{Itertools, chain};
use num_bigint::BigUint;

use super::rivals;
use super::sums::{Asks, Numbers};
use super::walk::Smallest;
use crate::core::walk::Growth;
use crate::core::{AnyShape, Family, Generator, Instance, Neighbours, Random, Rivals, Shapes, Swarm, Walk, hash};
use crate::problems::lists::{edited, shortened};
use crate::problems::question::asked;

impl Generator for Asks {
    fn default_size(&self) -> usize {
        if *self == Self::Triples { 3 } else { 6 }
    }

    fn max_size(&self) -> usize {
        10_000
    }

    fn stretch_size(&self) -> usize {
        if *self == Self::Triples { 5 } else { 14 }
    }

    fn shapes(&self) -> Vec<AnyShape> {
        let is_strict = |list: &Numbers| {
            list.share().is_some_and(|share| list.numbers.iter().all(|it| it * 4_u8 > share && it * 2_u8 < share))
        };
        let summary =
            "a triple's sum is a whole number, and each number lies strictly between a quarter and a half of it";
        let strict = AnyShape::built(("strict", summary, None), move |instance, _| is_strict(asked(instance)));
        if *self == Self::Triples { vec![strict] } else { Vec::new() }
    }

    fn generate(&self, random: &mut Random, size: usize, family: Family, shapes: &Shapes) -> Instance {
        let size = if family == Family::Degenerate { random.within(0..=size) } else { size };
        // Proofs may write the numbers in unary, so they grow large only beyond the default size.
        let swarm = if let Family::Swarm(swarm) = family { Some(swarm) } else { None };
        let is_small = size <= self.default_size();
        let numbers = match (self, swarm) {
            (Self::Triples, Some(swarm)) if !is_small => {
                let count = random.within(2..=size).min(random.within(2..=size));
                triples(random, count, 8 << (swarm.bits % 8), shapes.has("strict"), family)
            }
            (Self::Triples, _) => triples(random, size, 0, shapes.has("strict"), family),
            (_, Some(swarm)) => from_swarm(random, size, &swarm, if is_small { swarm.bits.min(5) } else { swarm.bits }),
            _ if family == Family::Large && random.one_in(2) => huge(random, size.min(6)),
            _ => {
                let largest = if family == Family::Degenerate { 3 } else { 3 * size + 2 };
                (0..size).map(|_| random.within(1..=largest).into()).collect()
            }
        };
        let mut list = Numbers { asks: *self, numbers, target: None };
        let subset: BigUint = list.numbers.iter().filter(|_| random.one_in(2)).sum();
        match self {
            Self::Target => list.target = Some(subset + random.below(3)),
            // The last number makes up the difference, or nearly. An odd total is too plain a NO to be the usual one.
            Self::Halves if size > 1 && family != Family::Degenerate => {
                list.numbers.pop();
                let subset: BigUint = list.numbers.iter().filter(|_| random.one_in(2)).sum();
                let (twice, total) = (subset * 2_u8, list.total());
                let difference = if twice > total { twice - total } else { total - twice };
                list.numbers.push((difference + [0_u8, 0, 0, 1, 2, 2, 4, 6][random.below(8)]).max(1_u8.into()));
                random.shuffle(&mut list.numbers);
            }
            _ => {}
        }
        list.into()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    /// One passes from a number to another, which keeps the total; or the target moves by one.
    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        let mut list = asked::<Numbers>(instance).clone();
        let [giver, taker] = [(); 2].map(|()| random.below(list.numbers.len()));
        match &mut list.target {
            Some(target) if *target == BigUint::ZERO || random.one_in(2) => *target += 1_u8,
            Some(target) => *target -= 1_u8,
            None if list.numbers.get(giver).is_some_and(|number| number.bits() > 1) => {
                list.numbers[giver] -= 1_u8;
                list.numbers[taker] += 1_u8;
            }
            None => {}
        }
        list.into()
    }

    fn walk(&self, size: usize, shapes: &Shapes) -> Option<Walk> {
        let most = if *self == Self::Triples { 3 * size } else { size };
        Some(Smallest { asks: *self, most, is_strict: shapes.has("strict") }.walk(6 * most, shapes))
    }

    /// Outside `three-partition`, each part mostly gets digits of its own.
    fn joined(&self, parts: &[&Instance], _: &Shapes, random: &mut Random) -> Option<Instance> {
        let is_scaled = *self != Self::Triples && !random.one_in(3);
        let mut whole =
            Numbers { asks: *self, numbers: Vec::new(), target: (*self == Self::Target).then(BigUint::default) };
        for part in parts.iter().map(|part| asked::<Numbers>(part)) {
            let scale = if is_scaled { whole.total() + 1_u8 } else { 1_u8.into() };
            whole.numbers.extend(part.numbers.iter().map(|number| number * &scale));
            whole.target = whole.target.zip(part.target.as_ref()).map(|(target, own)| target + own * &scale);
        }
        random.shuffle(&mut whole.numbers);
        Some(whole.into())
    }

    fn rivalry(&self) -> Option<Rivals> {
        Some(rivals::of(*self))
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let list: &Numbers = asked(instance);
        let with = |numbers: Vec<BigUint>| Numbers { numbers, ..list.clone() };
        let (places, parts) = (0..list.numbers.len(), if *self == Self::Triples { list.numbers.len() / 3 } else { 2 });
        let lowered = move |number: &BigUint| {
            let steps = [number / 2_u8, number / 8_u8, parts.into(), 1_u8.into()];
            steps.into_iter().filter(|step| *step > BigUint::ZERO && step < number).unique().collect_vec()
        };
        let all_lower = list.numbers.iter().min().into_iter().flat_map(lowered);
        let all_lower = all_lower.map(move |step| with(list.numbers.iter().map(|number| number - &step).collect()));
        let one_lower = places
            .clone()
            .flat_map(move |place| lowered(&list.numbers[place]).into_iter().map(move |step| (place, step)));
        let one_lower = one_lower.flat_map(move |(place, step)| {
            let lower = edited(list, |it| it.numbers[place] -= &step);
            let along = lower.target.as_ref().filter(|target| **target >= step).map(|target| target - &step);
            chain(along.map(|target| Numbers { target: Some(target), ..lower.clone() }), [lower])
        });
        if *self == Self::Triples {
            let without = move |gone: Vec<usize>| {
                with(
                    (0..list.numbers.len())
                        .filter(|at| !gone.contains(at))
                        .map(|at| list.numbers[at].clone())
                        .collect(),
                )
            };
            // A total that m divides stays so, since most proofs take that for granted.
            let is_alike = move |smaller: &Numbers| smaller.share().is_some() || list.share().is_none();
            return Box::new(
                chain!(places.combinations(3).map(without), all_lower, one_lower).filter(is_alike).map_into(),
            );
        }
        let taken = places.filter_map(move |place| {
            let target = list.target.as_ref().filter(|target| **target >= list.numbers[place])?;
            Some(edited(list, |it| it.target = Some(target - it.numbers.remove(place))))
        });
        let halved = edited(list, |it| {
            chain(&mut it.numbers, &mut it.target).for_each(|number| *number = (&*number + 1_u8) / 2_u8)
        });
        let halved = Some(halved).filter(|halved| halved.numbers != list.numbers);
        let targets = list
            .target
            .iter()
            .flat_map(move |target| lowered(&(target + 1_u8)).into_iter().map(move |step| target - step));
        let nearer = targets.map(|target| Numbers { target: Some(target), ..list.clone() });
        Box::new(chain!(shortened(&list.numbers).map(with), taken, halved, all_lower, one_lower, nearer).map_into())
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        let list: &Numbers = asked(instance);
        hash::digest((list.numbers.iter().sorted().collect_vec(), &list.target))
    }
}

/// With a skew the numbers differ much in length, and with a reach they crowd below the largest.
fn from_swarm(random: &mut Random, count: usize, swarm: &Swarm, bits: usize) -> Vec<BigUint> {
    let (mut numbers, factor) =
        (Vec::<BigUint>::new(), if bits > 5 && random.one_in(4) { random.within(2..=10) } else { 1 });
    for _ in 0..if bits > 12 { count.min(8) } else { count } {
        let own_bits = if swarm.skew > 0 { 1 + swarm.index(random, bits) } else { bits };
        let drawn = ((BigUint::from(random.bits()) << 64) + random.bits()) >> (128 - own_bits);
        let number = match swarm.reach {
            Some(reach) => (BigUint::from(1_u8) << bits) - (drawn >> reach),
            None => drawn + 1_u8,
        };
        let repeated = random.pick(&numbers).filter(|_| swarm.has_repeats && random.one_in(2)).cloned();
        numbers.push(repeated.unwrap_or(number * factor));
    }
    if swarm.is_sorted {
        numbers.sort_unstable();
    }
    numbers
}

/// Past what a float or a machine word holds exactly.
fn huge(random: &mut Random, count: usize) -> Vec<BigUint> {
    (0..count).map(|_| (BigUint::from(random.within(1..=64)) << 64) + random.bits()).collect()
}

/// Triples of one sum, of which some then trade a little. That sum is small, but for up to `extra`.
fn triples(random: &mut Random, count: usize, extra: usize, is_strict: bool, family: Family) -> Vec<BigUint> {
    let share = if is_strict { random.within(13..=4 * count + 13) } else { random.within(6..=3 * count + 9) };
    let share = share + random.below(extra);
    let stride = if let Family::Swarm(swarm) = family { swarm.amount(1..=share / 2) } else { 1 };
    let range = if is_strict { share / 4 + 1..=(share - 1) / 2 } else { 1..=share - 2 };
    let mut numbers = [share / 3, (share + 1) / 3, share.div_ceil(3)].repeat(count);
    let trades = random.below(2 * count + 1);
    for turn in (0..12 * count + trades).rev() {
        let giver = random.below(3 * count);
        let taker = if turn < trades { random.below(3 * count) } else { giver / 3 * 3 + random.below(3) };
        let amount = random.within(1..=stride.min(numbers[giver]));
        if range.contains(&(numbers[giver] - amount)) && range.contains(&(numbers[taker] + amount)) {
            numbers[giver] -= amount;
            numbers[taker] += amount;
        }
    }
    if family == Family::Degenerate && !is_strict && random.one_in(3) {
        numbers.iter_mut().take(1).for_each(|number| *number += 1);
    }
    random.shuffle(&mut numbers);
    numbers.into_iter().map_into().collect()
}
