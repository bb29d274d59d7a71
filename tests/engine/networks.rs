//! Network files of each version, whole and damaged.

use std::fs;

use tabiya::engine::Engine;

const FIRST: &[u8] = include_bytes!("../train/fixtures/network-v1.bin");
/// The first 64 neurons of a trained network, with three king zones.
const ZONED: &[u8] = include_bytes!("fixtures/network-v2.bin");

/// The kings stand in different zones, and on both halves.
const POSITIONS: [&str; 3] = [
    "r1bq1rk1/ppp2ppp/2n2n2/3pp3/8/2NP1NP1/PPP1PPBP/R2QK2R w KQ - 0 1",
    "8/1k3p2/8/3P4/5K2/8/1R6/6r1 b - - 0 1",
    "2kr4/ppp5/8/8/3q4/8/5PPP/2R1Q1K1 b - - 0 1",
];

/// The file format, followed to the letter and with nothing kept between positions.
fn by_the_manual(file: &[u8], fen: &str) -> i64 {
    let position: tabiya::Position = fen.parse().unwrap();
    let width = usize::from(u16::from_le_bytes([file[4], file[5]]));
    let (zones, body) =
        if file[3] == 1 { (&[0; 32][..], &file[6..]) } else { file[6..].split_at(32) };
    let number =
        |index: usize| i64::from(i16::from_le_bytes([body[2 * index], body[2 * index + 1]]));
    let bias_row = 768 * (usize::from(*zones.iter().max().unwrap()) + 1);
    let men = position.board().occupied();
    let (bucket, mut sum) = ((men.count() - 1) / 4, 0);
    for (side, us) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let flip = 56 * us.index() + if position.king(us).index() % 8 > 3 { 7 } else { 0 };
        let king = position.king(us).index() ^ flip;
        let zone = usize::from(zones[king / 8 * 4 + king % 8]);
        for neuron in 0..width {
            let inputs = men.into_iter().map(|square| {
                let piece = position.board().piece_at(square).unwrap();
                let kind = 6 * usize::from(piece.color != us) + piece.role.index();
                768 * zone + 64 * kind + (square.index() ^ flip)
            });
            let hidden: i64 =
                inputs.chain([bias_row]).map(|row| number(row * width + neuron)).sum();
            sum += hidden.clamp(0, 255).pow(2)
                * number((bias_row + 1 + 2 * bucket + side) * width + neuron);
        }
    }
    (sum / 255 + number((bias_row + 17) * width + bucket)) * 400 / (255 * 64)
}

#[test]
fn both_versions_and_the_built_in_network_evaluate_as_the_format_says() {
    for file in [FIRST, ZONED, include_bytes!("../../data/network.bin")] {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&path, file).unwrap();
        let commands = POSITIONS.map(|fen| format!("position fen {fen}\neval\n")).concat();
        let input = format!("setoption name EvalFile value {}\n{commands}", path.display());
        let mut output = Vec::new();
        tabiya::uci::serve(input.as_bytes(), &mut output).unwrap();
        let expected = POSITIONS
            .map(|fen| by_the_manual(file, fen))
            .map(|value| format!("Network: {value}\nEvaluation: {value}\n"));
        assert_eq!(String::from_utf8(output).unwrap(), expected.concat());
    }
}

#[test]
fn a_damaged_file_is_refused_whatever_its_zones_say() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let open = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Engine::new().set_network(Some(&path)).map_err(|cause| cause.to_string())
    };
    let changed = |at: usize, byte: u8| [&ZONED[..at], &[byte], &ZONED[at + 1..]].concat();
    let many_zones = [changed(6, 32), vec![0; 30 * 768 * 64 * 2]].concat();
    let no_zones = [&ZONED[..6], &[0; 32], &ZONED[38..]].concat();
    let longer = [ZONED, &[0]].concat();
    let cut = [6, 20, 38, ZONED.len() - 1].map(|length| ZONED[..length].to_vec());
    let headers = [
        changed(3, 1),
        changed(4, 0),
        changed(4, 65),
        changed(5, 255),
        changed(6, 3),
        changed(37, 255),
    ];
    for bytes in [many_zones, no_zones, longer].into_iter().chain(cut).chain(headers) {
        assert!(
            open(&bytes).unwrap_err().starts_with("its length does not fit"),
            "{:?}",
            &bytes[..6]
        );
    }
    assert_eq!(open(&changed(3, 3)).unwrap_err(), "it is not a network file of this version");
    assert!(open(ZONED).is_ok());
}
