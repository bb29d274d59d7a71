//! The moves of a user's subclass that makes a variant by overriding methods.
//!
//! Each answer is put together from the methods that python-chess asks for it.

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyCFunction, PyString},
};
use tabiya::{
    Bitboard, Role, Square,
    variant::{Rules, VariantPosition},
};

use super::{
    Move,
    board::Board,
    generate::{Between, Moves},
    play,
    state::AnyBoard,
    values::Mask,
};

/// A subclass that overrides none of these keeps the built-in rules, and their speed.
const RULES: [&str; 16] = [
    "attacks_mask",
    "find_move",
    "generate_castling_moves",
    "generate_legal_ep",
    "generate_legal_moves",
    "generate_pseudo_legal_captures",
    "generate_pseudo_legal_ep",
    "generate_pseudo_legal_moves",
    "is_check",
    "is_checkmate",
    "is_into_check",
    "is_legal",
    "is_pseudo_legal",
    "is_variant_end",
    "is_variant_loss",
    "is_variant_win",
];

pub fn is_overridden(board: &Bound<'_, PyAny>, method: &Bound<'_, PyString>) -> PyResult<bool> {
    Ok(!board.getattr(method)?.is_instance_of::<PyCFunction>())
}

/// Answers with `own`, unless the board's class has rules of its own.
#[inline]
pub fn by_rules<'py, T>(
    this: &Bound<'py, Board>,
    own: impl FnOnce(&VariantPosition) -> PyResult<T>,
    asked: impl FnOnce(&Overrides<'py>) -> PyResult<T>,
) -> PyResult<T> {
    let position = this.position();
    if !this.traits().is_subclass {
        return own(&position);
    }
    let overrides = Overrides { board: this.clone().into_any(), position };
    if overrides.change_rules()? { asked(&overrides) } else { own(&position) }
}

/// A board whose methods are asked, and the position that it had before.
pub struct Overrides<'py> {
    pub board: Bound<'py, PyAny>,
    pub position: VariantPosition,
}

impl Overrides<'_> {
    fn change_rules(&self) -> PyResult<bool> {
        static NAMES: PyOnceLock<[Py<PyString>; RULES.len()]> = PyOnceLock::new();
        let py = self.board.py();
        for name in NAMES.get_or_init(py, || RULES.map(|it| PyString::intern(py, it).unbind())) {
            if is_overridden(&self.board, name.bind(py))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn says(&self, method: &str) -> PyResult<bool> {
        self.board.call_method0(method)?.is_truthy()
    }

    pub fn says_of(&self, method: &str, mv: Move) -> PyResult<bool> {
        self.board.call_method1(method, (mv,))?.is_truthy()
    }

    pub fn generated(&self, method: &str, Between(from, to): Between) -> PyResult<Vec<Move>> {
        listed(&self.board.call_method1(method, (from.0, to.0))?)
    }

    /// What `ask` finds between the board's `push` and its `pop`.
    pub fn after<T>(&self, mv: Move, ask: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        self.board.call_method1("push", (mv,))?;
        let answer = ask();
        self.board.call_method0("pop").and(answer)
    }

    fn targets(&self, from: Square) -> PyResult<Bitboard> {
        let attacks: Mask = self.board.call_method1("attacks_mask", (from.index(),))?.extract()?;
        Ok(attacks.0 & !self.position.board().by_color(self.position.turn()))
    }

    fn ours(&self, role: Role) -> Bitboard {
        self.position.board().pieces(self.position.turn(), role)
    }

    pub fn pseudo_legal(&self, wanted: Between) -> PyResult<Vec<Move>> {
        let (position, pawns, mut list) = (&self.position, self.ours(Role::Pawn), Vec::new());
        let pieces = position.board().by_color(position.turn()) & !pawns & wanted.0;
        for from in pieces.into_iter().rev() {
            let targets = self.targets(from)? & wanted.1;
            list.extend(targets.into_iter().rev().map(|to| Move::plain(from, to)));
        }
        if (wanted.0 & position.board().by_role(Role::King)).any() {
            list.extend(self.generated("generate_castling_moves", wanted)?);
        }
        let steps = Moves::pseudo_legal(position).on_board(Between(wanted.0 & pawns, wanted.1));
        list.extend(steps.into_iter().filter(|&mv| !play::is_en_passant(position, mv)));
        if position.setup.en_passant.is_some() && (wanted.0 & pawns).any() {
            list.extend(self.generated("generate_pseudo_legal_ep", wanted)?);
        }
        Ok(list)
    }

    pub fn castlings(&self, wanted: Between) -> PyResult<Vec<Move>> {
        if self.says("is_variant_end")? {
            return Ok(Vec::new());
        }
        Ok(Moves::unending(&self.position).castlings(wanted))
    }

    pub fn legal(&self, wanted: Between) -> PyResult<Vec<Move>> {
        let position = &self.position;
        if position.rules == Rules::Atomic {
            let candidates = self.generated("generate_pseudo_legal_moves", wanted)?;
            return retained(candidates, |mv| self.says_of("is_legal", mv));
        }
        let mut list = Vec::new();
        if !self.says("is_variant_end")? {
            // A king in check moves first, and python-chess asks nobody how.
            let king: Bitboard = position
                .king(position.turn())
                .filter(|_| position.is_check())
                .into_iter()
                .collect();
            list = Moves::pseudo_legal(position).on_board(Between(wanted.0 & king, wanted.1));
            let others = Between(wanted.0 & !king, wanted.1);
            list.extend(self.generated("generate_pseudo_legal_moves", others)?);
            let must_capture = self.must_capture()?;
            list.retain(|&mv| {
                self.suits_variant(mv, must_capture) && !play::is_into_check(position, mv)
            });
        }
        if position.rules == Rules::Crazyhouse {
            let squares = (wanted.0 & wanted.1).0;
            list.extend(listed(&self.board.call_method1("generate_legal_drops", (squares,))?)?);
        }
        Ok(list)
    }

    pub fn legal_en_passant(&self, wanted: Between) -> PyResult<Vec<Move>> {
        if self.says("is_variant_end")? {
            return Ok(Vec::new());
        }
        let candidates = self.generated("generate_pseudo_legal_ep", wanted)?;
        retained(candidates, |mv| Ok(!self.says_of("is_into_check", mv)?))
    }

    /// Those of the method `moves` that land on the other side's men, and all of `en_passant`.
    pub fn captures(&self, moves: &str, en_passant: &str, wanted: Between) -> PyResult<Vec<Move>> {
        let theirs = self.position.board().by_color(!self.position.turn());
        let mut list = self.generated(moves, Between(wanted.0, wanted.1 & theirs))?;
        list.extend(self.generated(en_passant, wanted)?);
        Ok(list)
    }

    pub fn is_pseudo_legal(&self, mv: Move) -> PyResult<bool> {
        let position = &self.position;
        if mv.is_null() || mv.drop.is_some() {
            return Ok(play::is_pseudo_legal(position, mv));
        }
        if self.ours(Role::Pawn).contains(mv.from) {
            return self.is_generated(mv);
        }
        if self.ours(Role::King).contains(mv.from) {
            let castlings = listed(&self.board.call_method0("generate_castling_moves")?)?;
            if castlings.contains(&play::respelled(position, mv, position.castling_style)) {
                return Ok(true);
            }
        }
        Ok(mv.promotion.is_none()
            && position.board().by_color(position.turn()).contains(mv.from)
            && self.targets(mv.from)?.contains(mv.to))
    }

    /// In check, only a king's move or one that the board generates is an answer.
    pub fn is_into_check(&self, mv: Move) -> PyResult<bool> {
        let position = &self.position;
        let is_asked = position.is_check()
            && position.rules != Rules::Atomic
            && mv.drop.is_none()
            && position.king(position.turn()) != Some(mv.from);
        Ok(play::is_into_check(position, mv) || is_asked && !self.is_generated(mv)?)
    }

    fn is_generated(&self, mv: Move) -> PyResult<bool> {
        let wanted = Between(mv.from.into(), mv.to.into());
        Ok(self.generated("generate_pseudo_legal_moves", wanted)?.contains(&mv))
    }

    pub fn is_legal(&self, mv: Move) -> PyResult<bool> {
        Ok(!self.says("is_variant_end")?
            && self.says_of("is_pseudo_legal", mv)?
            && !self.says_of("is_into_check", mv)?
            && self.suits_variant(mv, self.must_capture()?))
    }

    fn must_capture(&self) -> PyResult<bool> {
        Ok(self.position.rules.is_antichess()
            && !self.generated("generate_pseudo_legal_captures", Between::ANY)?.is_empty())
    }

    /// Whether the move keeps the rules that the subclass has inherited from a variant.
    fn suits_variant(&self, mv: Move, must_capture: bool) -> bool {
        let (position, us) = (&self.position, self.position.turn());
        let leads_to = |holds: &dyn Fn(&VariantPosition) -> bool| {
            play::after(position, mv).is_ok_and(|next| holds(&next))
        };
        match position.rules {
            Rules::Atomic => {
                leads_to(&|next| next.king(us).is_some() == position.king(us).is_some())
            }
            Rules::RacingKings => leads_to(&|next| !next.is_check()),
            _ => !must_capture || play::is_capture(position, mv),
        }
    }
}

pub fn listed(moves: &Bound<'_, PyAny>) -> PyResult<Vec<Move>> {
    moves.try_iter()?.map(|mv| mv?.extract()).collect()
}

fn retained(moves: Vec<Move>, holds: impl Fn(Move) -> PyResult<bool>) -> PyResult<Vec<Move>> {
    let kept = |mv| holds(mv).map(|is_kept| is_kept.then_some(mv)).transpose();
    moves.into_iter().filter_map(kept).collect()
}
