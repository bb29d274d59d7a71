//! The streaming reader.

use std::{
    fmt,
    io::{self, Read},
    marker::PhantomData,
    str::FromStr,
};

use super::input::{
    chunk::{CHUNK_BYTES, Chunk, Chunker},
    location::Location,
};
#[cfg(feature = "variants")]
use crate::variant::VariantPosition;
use crate::{
    Language, Position,
    pgn::{Error, ErrorKind, GamePosition, RawGame, Tree, Visitor},
};

/// Reads games one after another, in memory that does not grow with the input.
///
/// It buffers for itself. The text is UTF-8, and any other byte in it is read as U+FFFD.
/// For other encodings and compressed files, give it a `toolkit::Input`.
///
/// ```
/// use tabiya::pgn::Reader;
///
/// let mut reader = Reader::new("1. e4 Ke7 *\n\n1. d4 d5 *".as_bytes());
/// let error = reader.next_game()?.unwrap().tree().unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 7));
/// assert_eq!(reader.next_game()?.unwrap().tree()?.mainline().count(), 2);
/// assert!(reader.next_game()?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    chunker: Chunker<R>,
    chunk: Chunk,
    language: Language,
    has_answered: bool,
    games_read: u64,
}

impl<R: Read> Reader<R> {
    /// A reader of a file, standard input, a byte slice or any other source.
    pub fn new(source: R) -> Reader<R> {
        let chunker = Chunker::new(source, CHUNK_BYTES);
        let (chunk, language) = Default::default();
        Reader { chunker, chunk, language, has_answered: false, games_read: 0 }
    }

    /// Reads moves with the piece letters of `language`.
    #[must_use]
    pub fn language(self, language: Language) -> Reader<R> {
        Reader { language, ..self }
    }

    /// The next game, good or bad, or `None` at the end.
    ///
    /// # Errors
    /// The source's own error, after the games that came before it. Input that is not empty but
    /// holds no game gives [`io::ErrorKind::InvalidData`], with what it seems to be instead.
    pub fn next_game(&mut self) -> io::Result<Option<RawGame<'_>>> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        while !self.chunk.advance() {
            if !self.chunker.next(&mut self.chunk)? {
                if is_first && self.chunker.has_text {
                    let cause = ErrorKind::NoGame.to_string();
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
                }
                return Ok(None);
            }
        }
        self.games_read += 1;
        Ok(Some(self.chunk.game().in_language(self.language)))
    }

    /// Takes `visitor` through each game in turn, until the input ends or it says [`Flow::Stop`].
    ///
    /// # Errors
    /// The first invalid game, or the source's error. Another call goes on with the next game.
    ///
    /// [`Flow::Stop`]: crate::pgn::Flow::Stop
    pub fn visit<V: Visitor + ?Sized>(&mut self, visitor: &mut V) -> Result<(), ReadError> {
        while self.read(|game| game.visit(visitor))?.is_some_and(|flow| flow.is_continue()) {}
        Ok(())
    }

    /// The remaining games as trees, which own their contents.
    pub fn games(self) -> Games<R> {
        Games { reader: self, warnings: Vec::new(), position: PhantomData }
    }

    /// [`Reader::visit`] for games of any rules.
    ///
    /// # Errors
    /// As for [`Reader::visit`].
    #[cfg(feature = "variants")]
    pub fn variant_visit<V: Visitor<VariantPosition> + ?Sized>(
        &mut self,
        visitor: &mut V,
    ) -> Result<(), ReadError> {
        while self.read(|game| game.variant_visit(visitor))?.is_some_and(|it| it.is_continue()) {}
        Ok(())
    }

    /// [`Reader::games`] for games of any rules.
    #[cfg(feature = "variants")]
    pub fn variant_games(self) -> Games<R, VariantPosition> {
        Games { reader: self, warnings: Vec::new(), position: PhantomData }
    }

    fn read<T>(
        &mut self,
        read: impl FnOnce(RawGame<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, ReadError> {
        let found = self.next_game().map_err(ReadError::Io)?.map(read).transpose();
        found.map_err(|error| ReadError::Game { number: self.games_read, error })
    }
}

impl Chunk {
    /// The game that [`Chunk::advance`] found.
    #[inline]
    pub(crate) fn game(&self) -> RawGame<'_> {
        let (text, frame, locator) = self.parts();
        RawGame::new(text, frame, locator)
    }
}

impl<P: GamePosition> FromStr for Tree<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tree<P>, Error> {
        match Reader::new(text.as_bytes()).next_game() {
            Ok(Some(game)) => game.build(&mut drop),
            _ => Err(Error::new(Location::default(), None, ErrorKind::NoGame)),
        }
    }
}

/// The games of a [`Reader`] as trees. It goes on after an invalid game.
///
/// ```
/// use tabiya::pgn::{ReadError, Reader};
///
/// let mut games = Reader::new("1. e4 Ke7 *\n\n1. d4 (1. d5) d5 *".as_bytes()).games();
/// assert!(matches!(games.next(), Some(Err(ReadError::Game { number: 1, .. }))));
/// assert_eq!(games.next().unwrap()?.mainline().count(), 2);
/// assert_eq!(games.warnings()[0].kind().name(), "illegal-move");
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Debug)]
pub struct Games<R, P = Position> {
    reader: Reader<R>,
    warnings: Vec<Error>,
    position: PhantomData<P>,
}

impl<R, P> Games<R, P> {
    /// The warnings about the game that came last.
    #[must_use]
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }
}

impl<R: Read, P: GamePosition> Iterator for Games<R, P> {
    type Item = Result<Tree<P>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        self.reader.read(|game| game.build(&mut |it| self.warnings.push(it))).transpose()
    }
}

/// Why a [`Reader`] could not give the next game whole.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, or holds no game. Nothing follows.
    Io(io::Error),
    /// One game is invalid.
    #[non_exhaustive]
    Game {
        /// Its place in the input, from 1.
        number: u64,
        /// Its first fault.
        error: Error,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::Game { number, error } => {
                write!(f, "{}:{}: game {number}: {}", error.line(), error.column(), error.message())
            }
        }
    }
}

impl std::error::Error for ReadError {}
