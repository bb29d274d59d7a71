//! The library's main jobs, timed beside its peers.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tabiya::Position;

fn perft(criterion: &mut Criterion) {
    criterion.bench_function("perft/tabiya", |bencher| {
        bencher.iter(|| tabiya::perft(black_box(&Position::default()), 4));
    });
}

criterion_group!(benches, perft);
criterion_main!(benches);
