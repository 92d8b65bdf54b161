//! What witnesses and shrinkers do with lists.

use std::iter::successors;

use itertools::Itertools;

/// Which of `count` things a witness chooses.
pub(super) fn chosen(witness: &[usize], count: usize) -> Result<Vec<bool>, String> {
    let mut is_chosen = vec![false; count];
    for &index in witness {
        let slot = is_chosen.get_mut(index).ok_or_else(|| format!("{index} is not below {count}"))?;
        if std::mem::replace(slot, true) {
            return Err(format!("{index} is listed twice"));
        }
    }
    Ok(is_chosen)
}

pub(super) fn listed(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    Some(items.into_iter().join(" ")).filter(|text| !text.is_empty()).unwrap_or_else(|| "(none)".to_owned())
}

/// The list without each half, then without each quarter, and so on down to each item.
pub(super) fn shortened<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = successors(Some(items.len().div_ceil(2)), |length| Some(length / 2)).take_while(|&length| length > 0);
    lengths.flat_map(move |length| {
        let starts = (0..items.len()).step_by(length);
        starts.map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
    })
}

/// A number as it is once `gone` has been taken out of the count.
pub(super) fn renumbered(number: usize, gone: usize) -> usize {
    number - usize::from(number > gone)
}

pub(super) fn edited<T: Clone>(original: &T, edit: impl FnOnce(&mut T)) -> T {
    let mut copy = original.clone();
    edit(&mut copy);
    copy
}
