mod squares;
mod structure;
