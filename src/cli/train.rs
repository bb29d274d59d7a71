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

use super::status::{Status, diagnose};
use crate::{
    engine::eval::network::Width,
    train::{
        self,
        dataset::{Blend, Dataset},
        duel::duel,
        model::Model,
        self_play::SelfPlay,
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
  tabiya train match new.net built-in")]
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
        /// The hidden neurons for each side, a multiple of 64
        #[arg(long, default_value = "256", value_parser = width)]
        width: Width,
        /// The first learning rate
        #[arg(long, default_value_t = 0.002, value_parser = share)]
        rate: f32,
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
    },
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
        Action::Fit { lesson, width, rate, from } => {
            let model = match from {
                Some(path) => Model::from_network(&train::network(&path)?, width),
                None => Model::random(width),
            };
            let schedule = Schedule { epochs: lesson.epochs, rate, threads };
            let checkpoint = lesson.output.with_added_extension("checkpoint");
            let network =
                Trainer::new(model).run(&mut lesson.load()?, schedule, &checkpoint, |epoch| {
                    diagnose(format_args!(
                        "epoch {}: loss {:.6}, held out {:.6}",
                        epoch.number, epoch.training_loss, epoch.held_out_loss
                    ));
                })?;
            train::write_atomically(&lesson.output, &network.to_bytes())?;
            let _ = fs::remove_file(checkpoint);
        }
        Action::Teacher { lesson } => {
            let weights = teacher::fit(&mut lesson.load()?, lesson.epochs, |epoch, loss| {
                diagnose(format_args!("epoch {epoch}: held-out loss {loss:.6}"));
            });
            train::write_atomically(&lesson.output, weights.to_string().as_bytes())?;
        }
        Action::Match { first, second, pairs, nodes } => {
            let evaluators = [train::evaluator(&first)?, train::evaluator(&second)?];
            let bar = progress_bar(pairs.get().into(), "pairs")?;
            let standing = duel(&evaluators, nodes, pairs.get(), threads, || bar.inc(1));
            bar.finish_and_clear();
            writeln!(io::stdout(), "{standing}")?;
        }
        Action::Wdl { files } => {
            let model = wdl::fit(&files)?;
            writeln!(io::stdout(), "even odds {}, spread {}", model.even_odds, model.spread)?;
        }
    }
    Ok(Status::Success)
}

impl Lesson {
    fn load(&self) -> anyhow::Result<Dataset> {
        let is_output =
            |file: &PathBuf| same_file::is_same_file(file, &self.output).unwrap_or(false);
        anyhow::ensure!(
            !self.files.iter().any(is_output),
            "the output would replace a sample file"
        );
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

fn progress_bar(total: u64, unit: &str) -> anyhow::Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    Ok(ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(&template).context("progress bar")?))
}
