mod epd;
mod fen;
