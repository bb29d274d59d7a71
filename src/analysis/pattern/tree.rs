//! A pattern as operations on bitboards.

use std::cmp::Ordering;

use crate::{Bitboard, Color, Role, sort};

/// A set of squares in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Set {
    Squares(Bitboard),
    /// The men of a colour and a role, or of any.
    Men(Option<Color>, Option<Role>),
    Empty,
    Pinned,
    Passed,
    Isolated,
    Doubled,
    OpenFiles,
    /// Cheap operands come first, since each spares the next the positions that it rules out.
    Intersection(Vec<Set>),
    Union(Vec<Set>),
    Attacks(Box<[Set; 2]>),
    AttackedBy(Box<[Set; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Constant(u32),
    Ply,
    Size(Set),
}

/// The orderings of two numbers for which a comparison holds.
pub(super) type Comparison = &'static [Ordering];

/// What holds in one position, or does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Any(Set),
    Compare(Number, Comparison, Number),
    Turn(Color),
    Check,
    Mate,
    Stalemate,
    Last,
    Move(Set, Set),
    Plays(MoveClass),
    Not(Box<Test>),
    And(Vec<Test>),
    Or(Vec<Test>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveClass {
    Capture,
    Castling,
    EnPassant,
    Promotion,
    Underpromotion,
}

/// What holds from one position to the same or a later one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sequence {
    Once(Test),
    For(Test, u32),
    Next(Box<[Sequence; 2]>),
    Then(Box<[Sequence; 2]>),
    Or(Vec<Sequence>),
}

impl Set {
    pub(super) fn intersection(self, other: Set) -> Set {
        let operands = |set| if let Set::Intersection(sets) = set { sets } else { vec![set] };
        let mut sets: Vec<Set> = [self, other].into_iter().flat_map(operands).collect();
        sort::by_key(&mut sets, Set::is_costly);
        Set::Intersection(sets)
    }

    pub(super) fn union(self, other: Set) -> Set {
        let operands = |set| if let Set::Union(sets) = set { sets } else { vec![set] };
        Set::Union([self, other].into_iter().flat_map(operands).collect())
    }

    fn is_costly(&self) -> bool {
        match self {
            Set::Squares(_) | Set::Men(..) | Set::Empty => false,
            Set::Intersection(sets) | Set::Union(sets) => sets.iter().any(Set::is_costly),
            _ => true,
        }
    }

    fn mirror(&mut self) {
        match self {
            Set::Squares(squares) => *squares = squares.flip_vertical(),
            Set::Men(color, _) => *color = color.map(|color| !color),
            Set::Intersection(sets) | Set::Union(sets) => sets.iter_mut().for_each(Set::mirror),
            Set::Attacks(sets) | Set::AttackedBy(sets) => sets.iter_mut().for_each(Set::mirror),
            Set::Empty | Set::OpenFiles => {}
            Set::Pinned | Set::Passed | Set::Isolated | Set::Doubled => {}
        }
    }
}

impl Test {
    pub(super) fn and(self, other: Test) -> Test {
        let operands = |test| if let Test::And(tests) = test { tests } else { vec![test] };
        Test::And([self, other].into_iter().flat_map(operands).collect())
    }

    fn or(self, other: Test) -> Test {
        let operands = |test| if let Test::Or(tests) = test { tests } else { vec![test] };
        Test::Or([self, other].into_iter().flat_map(operands).collect())
    }

    fn mirror(&mut self) {
        match self {
            Test::Any(set) => set.mirror(),
            Test::Compare(left, _, right) => {
                for number in [left, right] {
                    if let Number::Size(set) = number {
                        set.mirror();
                    }
                }
            }
            Test::Turn(color) => *color = !*color,
            Test::Move(from, to) => [from, to].into_iter().for_each(Set::mirror),
            Test::Not(test) => test.mirror(),
            Test::And(tests) | Test::Or(tests) => tests.iter_mut().for_each(Test::mirror),
            Test::Check | Test::Mate | Test::Stalemate | Test::Last | Test::Plays(_) => {}
        }
    }
}

impl Sequence {
    /// Two tests of one position make another, which `and`, `not` and `for` can take.
    pub(super) fn or(self, other: Sequence) -> Sequence {
        let operands = |it| if let Sequence::Or(all) = it { all } else { vec![it] };
        match (self, other) {
            (Sequence::Once(one), Sequence::Once(other)) => Sequence::Once(one.or(other)),
            (one, other) => Sequence::Or([one, other].into_iter().flat_map(operands).collect()),
        }
    }

    /// This, or the same with the colours swapped and the ranks reversed.
    pub(super) fn for_either_color(self) -> Sequence {
        let mut mirrored = self.clone();
        mirrored.mirror();
        if mirrored == self { self } else { self.or(mirrored) }
    }

    fn mirror(&mut self) {
        match self {
            Sequence::Once(test) | Sequence::For(test, _) => test.mirror(),
            Sequence::Next(parts) | Sequence::Then(parts) => {
                parts.iter_mut().for_each(Sequence::mirror);
            }
            Sequence::Or(parts) => parts.iter_mut().for_each(Sequence::mirror),
        }
    }
}
