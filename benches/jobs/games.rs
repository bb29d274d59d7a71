//! Files of random games from a seed, ordinary and unusual.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tabiya::{
    CastlingStyle, Color, Language, Position,
    pgn::{RawGame, Reader},
    variant::{Rules, VariantPosition},
};

pub const GAMES: usize = 500;
const PLIES: usize = 80;
const VARIATION_PLIES: usize = 8;
/// Until this move there are only two choices, so that games share their openings as real ones do.
const FIRST_FREE_MOVE: u32 = 5;

/// What sets the games of a file apart.
#[derive(Clone, Copy)]
pub struct Kind {
    rules: Rules,
    is_chess960: bool,
    /// After every move.
    comment: &'static str,
    /// How deep variations go.
    nesting: u8,
    language: Language,
}

pub const ORDINARY: Kind = Kind {
    rules: Rules::Standard,
    is_chess960: false,
    comment: "",
    nesting: 0,
    language: Language::English,
};

const LONG_COMMENT: &str = "{ The knight stands better on this square, from which it watches both \
    wings. White keeps a small but lasting edge once the queens are off, since the bishop has no \
    good diagonal and the pawns on the queenside can be fixed on its colour. } ";

pub const KINDS: [(&str, Kind); 8] = [
    ("ordinary", ORDINARY),
    ("clocks", Kind { comment: "{ [%eval 0.31] [%clk 0:02:58] } ", ..ORDINARY }),
    ("long comments", Kind { comment: LONG_COMMENT, ..ORDINARY }),
    ("deep variations", Kind { nesting: 6, ..ORDINARY }),
    ("French letters", Kind { language: Language::French, ..ORDINARY }),
    ("chess960", Kind { is_chess960: true, ..ORDINARY }),
    ("crazyhouse", Kind { rules: Rules::Crazyhouse, ..ORDINARY }),
    ("atomic", Kind { rules: Rules::Atomic, ..ORDINARY }),
];

pub struct Games {
    pub text: String,
    pub language: Language,
}

impl Games {
    pub fn new(kind: Kind) -> Games {
        let mut rng = StdRng::seed_from_u64(1);
        let text = (0..GAMES).map(|number| kind.game(number, &mut rng)).collect();
        Games { text, language: kind.language }
    }

    pub fn for_each(&self, mut work: impl FnMut(&RawGame<'_>)) {
        let mut reader = Reader::new(self.text.as_bytes()).language(self.language);
        while let Some(game) = reader.next_game().unwrap() {
            work(&game);
        }
    }
}

impl Kind {
    fn game(self, number: usize, rng: &mut StdRng) -> String {
        let result = ["1-0", "1/2-1/2", "0-1"][number % 3];
        let (event, round) = (number / 90, 1 + number % 9);
        let mut text = format!(
            "[Event \"Open {event}\"]\n[Site \"?\"]\n[Date \"2024.03.0{round}\"]\n\
             [Round \"{round}\"]\n[Result \"{result}\"]\n[TimeControl \"180+2\"]\n"
        );
        for side in ["White", "Black"] {
            let (initial, rating) = (rng.random_range('A'..='Z'), rng.random_range(1500..2500));
            text += &format!("[{side} \"{initial}ander, Ada\"]\n[{side}Elo \"{rating}\"]\n");
        }
        let mut start = self.rules.start();
        if self.is_chess960 {
            let fen = Position::chess960(rng.random_range(0..960)).unwrap().fen();
            text += &format!("[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n");
            let style = Some(CastlingStyle::Chess960);
            start = VariantPosition::from_fen(&fen, self.rules, style).unwrap();
        } else if self.rules != Rules::Standard {
            text += &format!("[Variant \"{}\"]\n", self.rules.keyword());
        }
        format!("{text}\n{}{result}\n\n", self.line(start, PLIES, rng))
    }

    fn line(self, mut position: VariantPosition, plies: usize, rng: &mut StdRng) -> String {
        let mut text = String::new();
        for _ in 0..plies {
            let (mut moves, number) = (position.legal_moves(), position.setup.fullmove_number);
            if number < FIRST_FREE_MOVE {
                moves.truncate(2);
            }
            let Some(&mv) = moves.choose(rng) else { break };
            if position.turn() == Color::White {
                text += &format!("{number}. ");
            } else if text.is_empty() || text.ends_with("} ") || text.ends_with(") ") {
                text += &format!("{number}... ");
            }
            let san = self.language.translate(&position.san(mv).to_string());
            text.extend([&san, " ", self.comment]);
            if self.nesting > 0 && rng.random_ratio(1, 10) {
                let inner = Kind { nesting: self.nesting - 1, ..self };
                text += &format!("({}) ", inner.line(position, VARIATION_PLIES, rng).trim_end());
            }
            position.play_unchecked(mv);
        }
        text
    }
}
