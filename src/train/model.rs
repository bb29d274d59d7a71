//! The network in floating point, with its gradient.

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{CENTIPAWNS_PER_LOGIT, dataset::Sample, sigmoid};
use crate::{
    Color, Direction, Square,
    cpu::Cpu,
    engine::eval::network::{
        BUCKETS, CENTIPAWNS_PER_UNIT, HIDDEN_ONE, INPUTS, LANES, Network, OUTPUT_ONE, Viewpoint,
        Width, bucket,
    },
};

/// Keeps an output weight times an activation within sixteen bits once quantised.
pub(super) const WEIGHT_LIMIT: f32 = 1.98;
const LOGITS_PER_UNIT: f32 = CENTIPAWNS_PER_UNIT as f32 / CENTIPAWNS_PER_LOGIT;

type Block = [f32; LANES];
/// The rows that a position switches on, for one side. The bias is a row that is always on.
type Rows = ArrayVec<usize, 33>;

/// The parameters are in the order of the network file.
#[derive(Clone)]
pub(crate) struct Model {
    width: Width,
    pub(super) parameters: Vec<f32>,
}

/// What the forward pass leaves for the backward pass.
struct Trace {
    rows: [Rows; 2],
    /// Clipped but not yet squared: the side to move's half, then the other's.
    hidden: Vec<Block>,
}

impl Model {
    pub(crate) fn random(width: Width) -> Model {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut model = Model {
            width,
            parameters: (0..width.parameters()).map(|_| rng.random_range(-0.06..0.06)).collect(),
        };
        model.parameters[INPUTS * width.neurons()..][..width.neurons()].fill(0.15);
        model
    }

    /// A model of `width` that starts out as `network`. Its further neurons start without effect.
    pub(crate) fn from_network(network: &Network, width: Width) -> Model {
        let mut model = Model::random(width);
        let (old, new) = (network.width().neurons(), width.neurons());
        let stored: Vec<i16> = network.parameters().collect();
        let rows = INPUTS + 1 + 2 * BUCKETS;
        model.parameters[(INPUTS + 1) * new..].fill(0.0);
        for index in 0..model.parameters.len() {
            let source = match (index / new, index % new) {
                (row, _) if row >= rows => index - rows * new + rows * old,
                (row, neuron) if neuron < old => row * old + neuron,
                _ => continue,
            };
            model.parameters[index] = f32::from(stored[source]) / model.scale(index);
        }
        model
    }

    pub(crate) fn quantised(&self) -> Network {
        let rounded = self
            .parameters
            .iter()
            .enumerate()
            .map(|(index, parameter)| (parameter * self.scale(index)).round() as i16);
        Network::from_parameters(self.width, &rounded.collect::<Vec<_>>())
    }

    /// What 1.0 becomes in the quantised parameter at `index`.
    fn scale(&self, index: usize) -> f32 {
        match index / self.width.neurons() {
            ..=INPUTS => HIDDEN_ONE as f32,
            row if row <= INPUTS + 2 * BUCKETS => OUTPUT_ONE as f32,
            _ => (HIDDEN_ONE * OUTPUT_ONE) as f32,
        }
    }

    /// The number of input weights of one kind of piece, which lie together.
    pub(super) fn plane_length(&self) -> usize {
        Square::ALL.len() * self.width.neurons()
    }

    /// The summed loss of `samples`.
    pub(super) fn loss(&self, samples: &[Sample]) -> f64 {
        self.pass(samples, None)
    }

    /// Adds the gradient of the summed loss of `samples`, and returns that loss.
    pub(super) fn learn(&self, samples: &[Sample], gradient: &mut [f32]) -> f64 {
        self.pass(samples, Some(gradient))
    }

    fn pass(&self, samples: &[Sample], mut gradient: Option<&mut [f32]>) -> f64 {
        Cpu::detect().run(
            #[inline(always)]
            move || {
                let (mut trace, mut loss) = (self.new_trace(), 0.0);
                for sample in samples {
                    let expected = sigmoid(self.forward(sample, &mut trace) * LOGITS_PER_UNIT);
                    let error = expected - sample.target;
                    loss += f64::from(error * error);
                    if let Some(gradient) = &mut gradient {
                        let slope = 2.0 * error * expected * (1.0 - expected) * LOGITS_PER_UNIT;
                        self.backward(sample, &trace, slope, gradient);
                    }
                }
                loss
            },
        )
    }

    fn new_trace(&self) -> Trace {
        Trace { rows: Default::default(), hidden: vec![[0.0; LANES]; 2 * self.width.blocks()] }
    }

    /// The first block of the sample's output weights.
    #[inline(always)]
    fn output_start(&self, sample: &Sample) -> usize {
        (INPUTS + 1 + 2 * bucket(sample.men())) * self.width.blocks()
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample, trace: &mut Trace) -> f32 {
        let blocks = self.width.blocks();
        let (weights, output_biases) = self.parameters.as_chunks::<LANES>();
        let viewpoints = Color::ALL.map(|color| Viewpoint::new(color, sample.king(color)));
        for rows in &mut trace.rows {
            rows.clear();
            rows.push(INPUTS * blocks);
        }
        for (square, piece) in sample.pieces() {
            trace.rows[0].push(viewpoints[0].input(piece, square) * blocks);
            trace.rows[1].push(viewpoints[1].input(piece, square) * blocks);
        }
        let outputs = &weights[self.output_start(sample)..];
        let mut total = [0.0; LANES];
        for (side, rows) in trace.rows.iter().enumerate() {
            for block in 0..blocks {
                let mut sum = [0.0; LANES];
                for row in rows {
                    add_to(&mut sum, &weights[row + block]);
                }
                let (hidden, output) =
                    (&mut trace.hidden[side * blocks + block], &outputs[side * blocks + block]);
                for lane in 0..LANES {
                    let clipped = sum[lane].clamp(0.0, 1.0);
                    total[lane] += clipped * clipped * output[lane];
                    hidden[lane] = clipped;
                }
            }
        }
        let eighths: [f32; 8] = std::array::from_fn(|lane| total[lane..].iter().step_by(8).sum());
        eighths.iter().sum::<f32>() + output_biases[bucket(sample.men())]
    }

    /// `slope` is the derivative of the loss by the output.
    #[inline(always)]
    fn backward(&self, sample: &Sample, trace: &Trace, slope: f32, gradient: &mut [f32]) {
        let (blocks, output_start) = (self.width.blocks(), self.output_start(sample));
        let weights = self.parameters.as_chunks::<LANES>().0;
        let (slopes, bias_slopes) = gradient.as_chunks_mut::<LANES>();
        bias_slopes[bucket(sample.men())] += slope;
        for (side, rows) in trace.rows.iter().enumerate() {
            for block in 0..blocks {
                let at = side * blocks + block;
                let (hidden, output) = (trace.hidden[at], weights[output_start + at]);
                let (mut by_output, mut by_sum) = ([0.0; LANES], [0.0; LANES]);
                for lane in 0..LANES {
                    by_output[lane] = slope * hidden[lane] * hidden[lane];
                    let unclipped = if hidden[lane] < 1.0 { hidden[lane] } else { 0.0 };
                    by_sum[lane] = 2.0 * slope * output[lane] * unclipped;
                }
                add_to(&mut slopes[output_start + at], &by_output);
                for row in rows {
                    add_to(&mut slopes[row + block], &by_sum);
                }
            }
        }
    }
}

/// Draws one piece's weights on each square toward those on the neighbouring squares.
///
/// Rare placements then borrow from common ones, instead of memorising their few games.
#[inline(always)]
pub(super) fn smooth(plane: &mut [f32], share: f32) {
    let width = plane.len() / Square::ALL.len();
    for square in Square::ALL {
        for neighbour in
            [Direction::North, Direction::East].into_iter().filter_map(|way| square.step(way))
        {
            let (low, high) = plane.split_at_mut(neighbour.index() * width);
            for (here, there) in low[square.index() * width..][..width].iter_mut().zip(high) {
                let flow = share * (*there - *here);
                (*here, *there) = (*here + flow, *there - flow);
            }
        }
    }
}

#[inline(always)]
fn add_to(sum: &mut Block, block: &Block) {
    for lane in 0..LANES {
        sum[lane] += block[lane];
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Position, engine::eval::accumulator::Accumulators};

    const FENS: [&str; 3] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - - 0 1",
        "2kr3r/ppp2ppp/2n5/8/3P4/5N2/PP3PPP/R4RK1 b - - 0 14",
    ];

    fn model() -> Model {
        let mut model = Model::random(Width::new(64).unwrap());
        model.parameters.iter_mut().for_each(|parameter| *parameter *= 3.0);
        model
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), 0.8));
        let mut model = model();
        let mut gradient = vec![0.0; model.parameters.len()];
        model.learn(&samples, &mut gradient);
        let mut close = 0;
        let tested: Vec<usize> =
            (0..gradient.len()).filter(|&index| gradient[index].abs() > 1e-3).collect();
        for &index in &tested {
            let original = model.parameters[index];
            let [above, below] = [1e-3, -1e-3].map(|step| {
                model.parameters[index] = original + step;
                model.loss(&samples)
            });
            model.parameters[index] = original;
            let numeric = ((above - below) / 2e-3) as f32;
            close += usize::from((numeric - gradient[index]).abs() < 1e-4 + 0.02 * numeric.abs());
        }
        // A step across the corner of a clipped neuron is no fault of the gradient.
        assert!(
            tested.len() > 1000 && close * 100 >= tested.len() * 99,
            "{close} of {}",
            tested.len()
        );
    }

    #[test]
    fn the_quantised_network_agrees_with_the_float_one() {
        let model = model();
        let mut accumulators = Accumulators::new(Arc::new(model.quantised()));
        for fen in FENS {
            let position: Position = fen.parse().unwrap();
            let float = model.forward(&Sample::new(&position, 0.5), &mut model.new_trace())
                * CENTIPAWNS_PER_UNIT as f32;
            accumulators.reset(&position);
            let quantised = accumulators.evaluate(Cpu::detect(), &position) as f32;
            assert!((float - quantised).abs() < 20.0, "{float} against {quantised}");
        }
    }

    #[test]
    fn a_widened_model_starts_with_the_same_values() {
        let network = model().quantised();
        let sample = Sample::new(&FENS[0].parse().unwrap(), 0.5);
        let [same, wider] =
            [64, 128].map(|neurons| Model::from_network(&network, Width::new(neurons).unwrap()));
        assert_eq!(same.quantised().to_bytes(), network.to_bytes());
        assert_eq!(
            same.forward(&sample, &mut same.new_trace()),
            wider.forward(&sample, &mut wider.new_trace())
        );
    }
}
