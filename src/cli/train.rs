//! `tabiya train`

use std::{
    fs,
    io::{self, Write},
    num::{NonZeroU32, NonZeroUsize},
    path::{Path, PathBuf},
    thread,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use tabiya::{
    engine::tuning::Parameter,
    toolkit::replace_file,
    train::{Bank, Contender, Match, SelfPlay, Sprt, Spsa, Tuning, WdlSamples},
};

use super::status::{Status, diagnose};

const PAIRS_PER_SAVE: u32 = 20;

/// Test and tune the engine by games against itself
#[derive(clap::Args)]
#[command(after_help = "\
A NETWORK is `built-in` or a file.

Examples:
  tabiya train match new.net built-in --sprt 0 10 --pairs 5000
  tabiya train spsa run.txt futility_base razoring_base --pairs 5000
  tabiya train play games.bin --positions 100000 --nodes 5000")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", global = true)]
    jobs: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Play two networks or settings against each other, and print the first one's score
    Match {
        #[arg(value_name = "NETWORK")]
        first: PathBuf,
        #[arg(value_name = "NETWORK")]
        second: PathBuf,
        /// The openings, each played with both colours
        #[arg(long, value_name = "N", default_value = "200")]
        pairs: NonZeroU32,
        /// Decides the openings
        #[arg(long, default_value_t = u32::MAX)]
        seed: u32,
        #[command(flatten)]
        clock: NodeClock,
        /// Stop once it is clear whether the first is ahead by LOW or by HIGH Elo
        #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
        sprt: Option<Vec<f64>>,
        /// Give a search constant another value for the first player
        #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
        set: Vec<(Parameter, i32)>,
    },
    /// Tune search constants by games, resuming from STATE if it exists
    Spsa {
        state: PathBuf,
        /// The constants to tune, as `train constants` lists them
        #[arg(value_name = "NAME", required = true, value_parser = parameter)]
        parameters: Vec<Parameter>,
        /// The openings, each played with both colours
        #[arg(long, value_name = "N", default_value = "6000")]
        pairs: NonZeroU32,
        #[command(flatten)]
        clock: NodeClock,
        /// Who plays
        #[arg(long, value_name = "NETWORK", default_value = "built-in")]
        evaluation: PathBuf,
    },
    /// List the search constants, each with its value and range
    Constants,
    /// Append self-play games to a sample file, resuming where it ends
    Play {
        file: PathBuf,
        /// Stop when the file holds this many positions
        #[arg(long, value_name = "N")]
        positions: u64,
        /// Decides the openings; give each machine its own
        #[arg(long, default_value_t = 0)]
        seed: u32,
        /// Start no further depth after this many nodes
        #[arg(long, value_name = "N", default_value_t = 1000)]
        nodes: u64,
        /// Who plays
        #[arg(long, value_name = "NETWORK", default_value = "built-in")]
        evaluation: PathBuf,
    },
    /// Fit the model behind UCI_ShowWDL to sample files, and print its two constants
    Wdl {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct NodeClock {
    /// The nodes that each move adds to a side's bank
    #[arg(long, value_name = "N", default_value = "2000")]
    nodes: NonZeroU32,
    /// The nodes in the bank at first [default: 100 times --nodes]
    #[arg(long, value_name = "N")]
    bank: Option<u32>,
}

impl NodeClock {
    fn bank(&self) -> Bank {
        Bank {
            start: self.bank.unwrap_or(self.nodes.get().saturating_mul(100)),
            increment: self.nodes,
        }
    }
}

fn contender(network: &Path) -> anyhow::Result<Contender> {
    match network.to_str() {
        Some("built-in") => Ok(Contender::default()),
        _ => Contender::with_network(network)
            .with_context(|| format!("cannot read {}", network.display())),
    }
}

fn parameter(name: &str) -> Result<Parameter, &'static str> {
    Parameter::named(name).ok_or("`tabiya train constants` lists the names")
}

fn setting(text: &str) -> Result<(Parameter, i32), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let parameter = parameter(name)?;
    let range = &parameter.definition().range;
    let value = value.parse().ok().filter(|value| range.contains(value));
    Ok((parameter, value.ok_or(format!("it must be from {} to {}", range.start(), range.end()))?))
}

fn sprt(bounds: &[f64]) -> anyhow::Result<Sprt> {
    match *bounds {
        [low, high] if low < high && (high - low).is_finite() => Ok(Sprt { low, high }),
        _ => anyhow::bail!("--sprt needs a low and a higher Elo difference, such as 0 10"),
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let threads =
        arguments.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    match arguments.action {
        Action::Match { first, second, pairs, seed, clock, sprt: bounds, set } => {
            let mut contenders = [contender(&first)?, contender(&second)?];
            for (parameter, value) in set {
                contenders[0].parameters.set(parameter, value);
            }
            let test = bounds.as_deref().map(sprt).transpose()?;
            let bar = progress_bar(pairs.get().into(), "pairs")?;
            let terms = Match { pairs: pairs.get(), seed, bank: clock.bank(), test, threads };
            let results = terms.run(&contenders, |results| {
                bar.set_message(results.to_string());
                bar.inc(1);
            })?;
            bar.finish_and_clear();
            writeln!(io::stdout(), "{results}")?;
            if let Some(test) = test {
                writeln!(io::stdout(), "{}", test.summary(results))?;
            }
        }
        Action::Spsa { state, parameters, pairs, clock, evaluation } => {
            let spsa = Spsa { pairs: pairs.get(), bank: clock.bank(), threads };
            tune(spsa, &contender(&evaluation)?, &parameters, &state)?;
        }
        Action::Constants => {
            for row in Parameter::all().map(Parameter::definition) {
                let (least, most) = (row.range.start(), row.range.end());
                writeln!(io::stdout(), "{}={} ({least} to {most})", row.name, row.value)?;
            }
        }
        Action::Play { file, positions, seed, nodes, evaluation } => {
            let bar = progress_bar(positions, "positions")?;
            SelfPlay { seed, nodes, positions, threads }
                .run(&contender(&evaluation)?, &file, |done| bar.set_position(done))
                .with_context(|| format!("cannot add to {}", file.display()))?;
            diagnose(format_args!("{} holds {} positions", file.display(), bar.position()));
        }
        Action::Wdl { mut files } => {
            super::wildcards::expand(&mut files)?;
            fit_wdl(&files)?;
        }
    }
    Ok(Status::Success)
}

fn tune(
    spsa: Spsa,
    contender: &Contender,
    parameters: &[Parameter],
    state: &Path,
) -> anyhow::Result<()> {
    let tuning = match fs::read_to_string(state) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Tuning::new(parameters)),
        text => text.and_then(|text| Tuning::resume(parameters, &text)),
    };
    let tuning = tuning.with_context(|| format!("cannot resume from {}", state.display()))?;
    let bar = progress_bar(spsa.pairs.into(), "pairs")?;
    let save = |tuning: &Tuning| {
        bar.set_position(tuning.pairs().into());
        let is_due = tuning.pairs().is_multiple_of(PAIRS_PER_SAVE) || tuning.pairs() == spsa.pairs;
        if is_due { replace_file(state, tuning.to_string().as_bytes()) } else { Ok(()) }
    };
    let tuning = spsa
        .run(contender, tuning, save)
        .with_context(|| format!("cannot tune into {}", state.display()))?;
    bar.finish_and_clear();
    for (parameter, value) in tuning.values() {
        writeln!(io::stdout(), "{}={value:.0}", parameter.definition().name)?;
    }
    Ok(())
}

fn fit_wdl(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut samples = WdlSamples::default();
    for path in files {
        let skipped = fs::read(path)
            .and_then(|bytes| samples.add_file(&bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        if skipped > 0 {
            diagnose(format_args!(
                "{}: skipped {skipped} bytes that belong to no whole game",
                path.display()
            ));
        }
    }
    let (model, positions) = (samples.fit(), samples.positions());
    let (even_odds, spread) = (model.even_odds, model.spread);
    Ok(writeln!(
        io::stdout(),
        "even odds {even_odds}, spread {spread}, from {positions} positions"
    )?)
}

fn progress_bar(total: u64, unit: &str) -> anyhow::Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    Ok(ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(&template).context("progress bar")?))
}
