//! `tabiya train`

use std::{
    fs,
    io::{self, Write},
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    thread,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    output,
    status::{Status, diagnose},
};
use crate::{
    engine::{
        eval::network::Width,
        tuning::{Parameter, Parameters},
    },
    toolkit::{FileFormat, Output},
    train::{
        self,
        dataset::{Blend, Dataset},
        duel::Duel,
        model::Model,
        player::Player,
        self_play::SelfPlay,
        spsa::Spsa,
        statistics::Sprt,
        teacher,
        trainer::{Schedule, Trainer},
        wdl,
    },
};

/// Make the engine's evaluation from its own games
#[derive(clap::Args)]
#[command(after_help = "\
An EVALUATION is `built-in`, `teacher`, `material`, or a file that `fit` or `teacher` wrote.

Examples:
  tabiya train play games.bin --positions 10000000 --seed 1
  tabiya train fit games.bin -o new.net
  tabiya train match new.net built-in --sprt 0 10 --pairs 5000
  tabiya train spsa run.txt futility_base razoring_base --pairs 5000")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", global = true)]
    jobs: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Append self-play games to a sample file, resuming where it ends
    Play {
        file: PathBuf,
        /// Stop when the file holds this many positions
        #[arg(long, value_name = "N")]
        positions: u64,
        /// Decides the openings; give each machine and generation its own
        #[arg(long, default_value_t = 0)]
        seed: u32,
        /// Start no further depth after this many nodes
        #[arg(long, value_name = "N", default_value_t = 1000)]
        nodes: u64,
        /// Who plays
        #[arg(long, default_value = "built-in")]
        evaluation: PathBuf,
    },
    /// Train a network, resuming from OUTPUT.checkpoint if a run was cut short
    Fit {
        #[command(flatten)]
        lesson: Lesson,
        /// The hidden neurons for each side, a multiple of 64 [default: 256, or more if --from has]
        #[arg(long, value_parser = width)]
        width: Option<Width>,
        /// The first learning rate
        #[arg(long, default_value_t = 0.002, value_parser = share)]
        rate: f32,
        /// How fast the weights of neighbouring squares are drawn together; less for more data
        #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = share)]
        smoothing: f32,
        /// A network to start from, instead of random weights
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Fit the weights of the hand-written evaluation
    Teacher {
        #[command(flatten)]
        lesson: Lesson,
    },
    /// Play two evaluations against each other, and print the first one's score
    Match {
        #[arg(value_name = "EVALUATION")]
        first: PathBuf,
        #[arg(value_name = "EVALUATION")]
        second: PathBuf,
        /// The openings, each played with both colours
        #[arg(long, value_name = "N", default_value = "200")]
        pairs: NonZeroU32,
        /// Start no further depth after this many nodes
        #[arg(long, value_name = "N", default_value_t = 5000)]
        nodes: u64,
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
        /// Start no further depth after this many nodes
        #[arg(long, value_name = "N", default_value_t = 10_000)]
        nodes: u64,
        /// Who plays
        #[arg(long, default_value = "built-in")]
        evaluation: PathBuf,
    },
    /// List the search constants, each with its value and range
    Constants,
    /// Fit the model behind UCI_ShowWDL, and print its two constants
    Wdl {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Lesson {
    /// Sample files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the result
    #[arg(short, long)]
    output: PathBuf,
    /// The passes over the samples
    #[arg(long, value_name = "N", default_value_t = 10)]
    epochs: u32,
    /// How much of a position's target comes from the next position's, and not its own score
    #[arg(long, value_name = "SHARE", default_value_t = 0.6, value_parser = share)]
    lookahead: f32,
    /// How much of the target is then replaced by the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.05, value_parser = share)]
    result_share: f32,
}

fn width(text: &str) -> Result<Width, &'static str> {
    text.parse().ok().and_then(Width::new).ok_or("it must be a positive multiple of 64")
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be from 0 to 1")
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
        Action::Play { file, positions, seed, nodes, evaluation } => {
            let bar = progress_bar(positions, "positions")?;
            let self_play = SelfPlay {
                evaluator: train::evaluator(&evaluation)?,
                seed,
                nodes,
                positions,
                threads,
            };
            self_play.run(&file, |done| bar.set_position(done))?;
            diagnose(format_args!("{} holds {} positions", file.display(), bar.position()));
        }
        Action::Fit { lesson, width, rate, smoothing, from } => {
            let model = match from.as_deref().map(train::network).transpose()? {
                Some(start) => {
                    Model::from_network(&start, width.unwrap_or(start.width().max(Width::USUAL)))
                }
                None => Model::random(width.unwrap_or(Width::USUAL)),
            };
            let output = lesson.open_output()?;
            let schedule = Schedule { epochs: lesson.epochs, rate, smoothing, threads };
            let checkpoint = lesson.output.with_added_extension("checkpoint");
            let network =
                Trainer::new(model).run(&mut lesson.load()?, schedule, &checkpoint, |epoch| {
                    diagnose(format_args!(
                        "epoch {}: loss {:.6}, held out {:.6}",
                        epoch.number, epoch.training_loss, epoch.held_out_loss
                    ));
                })?;
            write(output, &network.to_bytes())?;
            let _ = fs::remove_file(checkpoint);
        }
        Action::Teacher { lesson } => {
            let output = lesson.open_output()?;
            let weights = teacher::fit(&mut lesson.load()?, lesson.epochs, |epoch, loss| {
                diagnose(format_args!("epoch {epoch}: held-out loss {loss:.6}"));
            });
            write(output, weights.to_string().as_bytes())?;
        }
        Action::Match { first, second, pairs, nodes, sprt: bounds, set } => {
            let evaluators = [train::evaluator(&first)?, train::evaluator(&second)?];
            let mut changed = Parameters::default();
            set.into_iter().for_each(|(parameter, value)| changed.set(parameter, value));
            let players = || {
                let mut players = evaluators.clone().map(|evaluator| Player::new(evaluator, nodes));
                players[0].set_parameters(changed);
                players
            };
            let test = bounds.as_deref().map(sprt).transpose()?;
            let bar = progress_bar(pairs.get().into(), "pairs")?;
            let results = Duel { pairs: pairs.get(), test, threads }.run(players, |results| {
                bar.set_message(results.to_string());
                bar.inc(1);
            });
            bar.finish_and_clear();
            writeln!(io::stdout(), "{results}")?;
            if let Some(test) = test {
                writeln!(io::stdout(), "{}", test.summary(results))?;
            }
        }
        Action::Spsa { state, parameters, pairs, nodes, evaluation } => {
            let evaluator = train::evaluator(&evaluation)?;
            let bar = progress_bar(pairs.get().into(), "pairs")?;
            let spsa = Spsa { evaluator, parameters, pairs: pairs.get(), nodes, threads };
            let tuning = spsa.run(&state, |done| bar.set_position(done.into()))?;
            bar.finish_and_clear();
            for (parameter, value) in tuning.values {
                writeln!(io::stdout(), "{}={value:.0}", parameter.definition().name)?;
            }
        }
        Action::Constants => {
            for row in Parameter::all().map(Parameter::definition) {
                let (least, most) = (row.range.start(), row.range.end());
                writeln!(io::stdout(), "{}={} ({least} to {most})", row.name, row.value)?;
            }
        }
        Action::Wdl { files } => {
            let model = wdl::fit(&files)?;
            writeln!(io::stdout(), "even odds {}, spread {}", model.even_odds, model.spread)?;
        }
    }
    Ok(Status::Success)
}

impl Lesson {
    fn open_output(&self) -> anyhow::Result<Output> {
        let is_output =
            |file: &PathBuf| same_file::is_same_file(file, &self.output).unwrap_or(false);
        anyhow::ensure!(
            !self.files.iter().any(is_output),
            "the output would replace a sample file"
        );
        Ok(output::open(Some(&self.output), &self.files, None, &[FileFormat::Binary])?.0)
    }

    fn load(&self) -> anyhow::Result<Dataset> {
        let blend = Blend { lookahead: self.lookahead, result_share: self.result_share };
        let dataset = Dataset::load(&self.files, blend)?;
        let calm = dataset.training.len() + dataset.held_out.len();
        diagnose(format_args!(
            "{} games, {} positions, {calm} of them calm",
            dataset.games, dataset.positions
        ));
        if dataset.damaged_bytes > 0 {
            diagnose(format_args!(
                "skipped {} bytes that belong to no whole game",
                dataset.damaged_bytes
            ));
        }
        Ok(dataset)
    }
}

fn write(mut output: Output, bytes: &[u8]) -> io::Result<()> {
    output.write_all(bytes)?;
    output.finish()
}

fn progress_bar(total: u64, unit: &str) -> anyhow::Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    Ok(ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(&template).context("progress bar")?))
}
