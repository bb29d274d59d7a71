//! A shared sort for lists that no hot loop sorts.
//!
//! The standard library's is compiled again for each call, to about 10 kB of code.

use std::{cmp::Ordering, mem};

/// As [`slice::sort_by_key`].
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let mut order = order(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    // Each cycle of the permutation is followed once, and its places are marked as settled.
    for start in 0..order.len() {
        let mut place = start;
        while let from = mem::replace(&mut order[place], place)
            && from != start
        {
            items.swap(place, from);
            place = from;
        }
    }
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[test]
fn it_agrees_with_the_standard_sort_and_is_as_stable() {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    let mut rng = StdRng::seed_from_u64(1);
    for count in 0..100 {
        let mut items: Vec<_> = (0..count).map(|place| (rng.random_range(0..9), place)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
