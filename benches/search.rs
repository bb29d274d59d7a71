//! The node count of `tabiya bench` at any depth, for a machine that has only the library built:
//! `cargo bench --bench search -- DEPTH`.

#[path = "../src/cli/engine/bench.rs"]
mod bench;

fn main() {
    let depth = std::env::args().find_map(|argument| argument.parse().ok());
    println!("{} nodes", bench::bench(depth.unwrap_or(bench::DEPTH)).nodes);
}
