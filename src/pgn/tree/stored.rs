//! Trees, tags and their parts for serde.
//!
//! A tree is a flat list of nodes, so that no game is too deep for a serializer's stack.

use std::{borrow::Cow, fmt::Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    FenError, Move, San,
    pgn::{
        Annotations, GamePosition, GameResult, GameTree, Ply, Tags, Tree, Variant,
        syntax::token::{Token, token},
    },
    text::excerpt,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "GameTree")]
struct StoredTree<'a> {
    version: u32,
    tags: Cow<'a, Tags>,
    /// A FEN, in which Chess960 rights are file letters.
    start: String,
    annotations: Cow<'a, Annotations>,
    nodes: Vec<StoredNode<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Node")]
struct StoredNode<'a> {
    /// An earlier node's place in the list, from 1, or 0 for the start.
    parent: usize,
    /// `--` for a pass.
    san: String,
    #[serde(default)]
    annotations: Cow<'a, Annotations>,
}

/// The tags, the start and a list of nodes, each with its parent's number, its SAN and its
/// annotations. The main line comes first.
impl Serialize for GameTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start = self.start();
        let start = if start.needs_chess960() { start.shredder_fen() } else { start.to_string() };
        StoredTree::new(self, start).serialize(serializer)
    }
}

/// Plays every move, and refuses one that is illegal.
impl<'de> Deserialize<'de> for GameTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameTree, D::Error> {
        StoredTree::deserialize(deserializer)?.into_tree(str::parse).map_err(D::Error::custom)
    }
}

#[cfg(feature = "variants")]
mod variants {
    use super::{Deserialize, Deserializer, Error, Serialize, Serializer, StoredTree};
    use crate::{CastlingStyle, pgn::VariantTree, variant::VariantPosition};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "VariantTree")]
    struct Stored<'a> {
        rules: String,
        chess960: bool,
        tree: StoredTree<'a>,
    }

    /// The rules, the style of castling, and what a [`GameTree`](crate::pgn::GameTree) stores.
    impl Serialize for VariantTree {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let start = self.start();
            let chess960 = start.castling_style == CastlingStyle::Chess960;
            let tree = StoredTree::new(self, start.to_string());
            Stored { rules: start.rules.keyword().to_owned(), chess960, tree }.serialize(serializer)
        }
    }

    /// Plays every move, and refuses one that is illegal.
    impl<'de> Deserialize<'de> for VariantTree {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<VariantTree, D::Error> {
            let Stored { rules, chess960, tree } = Stored::deserialize(deserializer)?;
            let rules = rules.parse().map_err(D::Error::custom)?;
            let style = if chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
            tree.into_tree(|fen| VariantPosition::from_fen(fen, rules, Some(style)))
                .map_err(D::Error::custom)
        }
    }
}

impl<'a> StoredTree<'a> {
    fn new<P: GamePosition>(tree: &'a Tree<P>, start: String) -> StoredTree<'a> {
        let children =
            |node, number| tree[node].children().iter().rev().map(move |&it| (it, number));
        let (mut nodes, mut waiting) = (Vec::new(), Vec::from_iter(children(GameTree::ROOT, 0)));
        while let Some((node, parent)) = waiting.pop() {
            let Some((before, ply)) = tree[node].origin else { continue };
            let san = tree[before].position().ply_text(ply).to_str().to_string();
            let annotations = Cow::Borrowed(tree[node].annotations());
            nodes.push(StoredNode { parent, san, annotations });
            waiting.extend(children(node, nodes.len()));
        }
        let annotations = Cow::Borrowed(tree[GameTree::ROOT].annotations());
        StoredTree { version: VERSION, tags: Cow::Borrowed(&tree.tags), start, annotations, nodes }
    }

    fn into_tree<P: GamePosition>(
        self,
        read_fen: impl Fn(&str) -> Result<P, FenError>,
    ) -> Result<Tree<P>, String> {
        if self.version != VERSION {
            return Err(format!(
                "this game is of version {}; only {VERSION} is known",
                self.version
            ));
        }
        let start = read_fen(&self.start).map_err(|cause| format!("invalid FEN: {cause}"))?;
        let mut tree = Tree::new(start);
        tree.tags = self.tags.into_owned();
        *tree.annotations_mut(GameTree::ROOT) = self.annotations.into_owned();
        let mut added = vec![GameTree::ROOT];
        for StoredNode { parent, san, annotations } in self.nodes {
            let fault = |cause: &dyn Display| {
                format!("node {} ({:?}): {cause}", added.len(), excerpt(&san))
            };
            let &parent =
                added.get(parent).ok_or_else(|| fault(&"its parent does not come before it"))?;
            let before = tree[parent].position();
            let ply = match token(san.as_bytes()) {
                ([], Token::Null) => Ok(P::PASS),
                ([], Token::Drop(role, to)) => before.read_drop(role, to),
                _ => before.read_move(san.parse::<San>().map_err(|it| fault(&it))?),
            };
            let node = tree.add_ply(parent, ply.map_err(|it| fault(&it))?);
            let node = node.ok_or_else(|| fault(&"a player in check cannot pass"))?;
            *tree.annotations_mut(node) = annotations.into_owned();
            added.push(node);
        }
        Ok(tree)
    }
}

/// A list of pairs, which keeps their order and any repeated name.
impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tags, D::Error> {
        Vec::<(String, String)>::deserialize(deserializer).map(Tags::from_iter)
    }
}

/// The [`Move`], or none for a pass.
impl Serialize for Ply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_move().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ply {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ply, D::Error> {
        Ok(Option::<Move>::deserialize(deserializer)?.map_or(Ply::Null, Ply::Move))
    }
}

crate::notation::serde::as_text!(GameResult, Variant);
