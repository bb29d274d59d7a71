//! Trees, tags and their parts for serde.
//!
//! A tree is a flat list of nodes, so that no game is too deep for a serializer's stack.

use std::{borrow::Cow, fmt::Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Move, Position, San,
    pgn::{Annotations, GameResult, GameTree, Nag, Ply, Tags, Variant},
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
        let children =
            |node, number| self[node].children().iter().rev().map(move |&it| (it, number));
        let (mut nodes, mut waiting) = (Vec::new(), Vec::from_iter(children(GameTree::ROOT, 0)));
        while let Some((node, parent)) = waiting.pop() {
            let Some((before, ply)) = self[node].origin else { continue };
            let san = ply.san(self[before].position()).to_string();
            nodes.push(StoredNode {
                parent,
                san,
                annotations: Cow::Borrowed(self[node].annotations()),
            });
            waiting.extend(children(node, nodes.len()));
        }
        let start = self.start();
        let start = if start.needs_chess960() { start.shredder_fen() } else { start.to_string() };
        let annotations = Cow::Borrowed(self[GameTree::ROOT].annotations());
        StoredTree { version: VERSION, tags: Cow::Borrowed(&self.tags), start, annotations, nodes }
            .serialize(serializer)
    }
}

/// Plays every move, and refuses one that is illegal.
impl<'de> Deserialize<'de> for GameTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameTree, D::Error> {
        StoredTree::deserialize(deserializer)?.into_tree().map_err(D::Error::custom)
    }
}

impl StoredTree<'_> {
    fn into_tree(self) -> Result<GameTree, String> {
        if self.version != VERSION {
            return Err(format!(
                "this game is of version {}; only {VERSION} is known",
                self.version
            ));
        }
        let start: Position =
            self.start.parse().map_err(|cause| format!("invalid FEN: {cause}"))?;
        let mut tree = GameTree::new(start);
        tree.tags = self.tags.into_owned();
        *tree.annotations_mut(GameTree::ROOT) = self.annotations.into_owned();
        let mut added = vec![GameTree::ROOT];
        for StoredNode { parent, san, annotations } in self.nodes {
            let fault = |cause: &dyn Display| {
                format!("node {} ({:?}): {cause}", added.len(), excerpt(&san))
            };
            let &parent =
                added.get(parent).ok_or_else(|| fault(&"its parent does not come before it"))?;
            let node = if san == "--" {
                tree.add_ply(parent, Ply::Null)
                    .ok_or_else(|| fault(&"a player in check cannot pass"))?
            } else {
                let mv =
                    san.parse::<San>().map_err(|it| fault(&it))?.to_move(tree[parent].position());
                mv.and_then(|mv| tree.add_move(parent, mv)).map_err(|it| fault(&it))?
            };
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

/// The number.
impl Serialize for Nag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Nag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Nag, D::Error> {
        u8::deserialize(deserializer).map(Nag)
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
