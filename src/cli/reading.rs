//! The flags that say how a file of games is written.

use crate::{
    Language,
    analysis::Indexer,
    toolkit::{Encoding, Pipeline},
};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Reading {
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    pub(super) encoding: Option<Encoding>,
    /// The language of the piece letters in the games, such as de for Sf3
    #[arg(long, value_name = "CODE", default_value_t)]
    pub(super) language: Language,
}

impl Reading {
    pub(super) fn pipeline(self, pipeline: Pipeline) -> Pipeline {
        self.encoding.into_iter().fold(pipeline.language(self.language), Pipeline::encoding)
    }

    pub(super) fn indexer(self, indexer: Indexer) -> Indexer {
        self.encoding.into_iter().fold(indexer.language(self.language), Indexer::encoding)
    }
}
