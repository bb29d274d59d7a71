mod archives;
mod cases;
mod encodings;
