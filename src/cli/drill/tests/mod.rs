mod exercises;
mod screen;
