// A tape is what one warp writes: games, each a header and then its plies, and a 0 after the last.
// A file of games is little-endian words: the number of tapes, their length, and the tapes.
//
// A header has, from the lowest bit, the number of plies (10 bits), White's half points (2), and
// the seed of the shuffled back ranks or 0 (20). A ply has the move's target (6; for castling, the
// king's), the role that then stands there (3), its origin (6), `CALM`, and the mover's score (16).
#pragma once

#include <vector>

#include "../chess/position.h"
#include "../files.h"
#include "state.h"

using Word = u32;
// White's half points.
using Result = int;

constexpr Result BLACK_WINS = 0, DRAWN = 1, WHITE_WINS = 2;
constexpr int LONGEST_GAME = 400;
constexpr u32 MOST_TAPES = 1 << 20, LONGEST_TAPE = 1 << 24;
constexpr Word END_OF_TAPE = 0;
constexpr int RESULT_SHIFT = 10, ARRAY_SHIFT = 12, SCORE_SHIFT = 16;
// Marks a position to learn from.
constexpr Word CALM = 1 << 15;

ANYWHERE int plies_of(Word header) { return header % (1 << RESULT_SHIFT); }
ANYWHERE u32 result_of(Word header) { return header >> RESULT_SHIFT & 3; }
ANYWHERE Array array_of(Word header) { return header >> ARRAY_SHIFT; }
ANYWHERE Move move_played(Word ply) { return ply % MOVE_CODES; }
ANYWHERE Value score_of(Word ply) { return int(ply) >> SCORE_SHIFT; }

DEVICE Word ply_word(Move move, bool is_calm, Value score) {
    return move | is_calm * CALM | Word(score) << SCORE_SHIFT;
}

struct Tapes {
    struct Shape {
        u32 count, length;

        size_t words() const { return size_t(count) * length; }
    };

    Shape shape = {};
    std::vector<Word> words;
    // How many plies are calm. It is known only for tapes that have been read.
    u64 calm = 0;

    explicit Tapes(Shape shape) : shape(shape), words(shape.words()) {}

    explicit Tapes(const std::string& path) {
        InputFile file(path);
        if (file.size() >= sizeof shape) file.read(&shape, sizeof shape);
        u64 room = (file.size() - sizeof shape) / sizeof(Word);
        if (shape.words() == 0 || shape.words() != room) {
            file.refuse("it is not a file of games, or its length does not fit its header");
        }
        words.resize(shape.words());
        file.read(words.data(), bytes());
        file.expect_end();
        for (size_t tape = 0; tape < shape.count; tape++) {
            if (!survey(&words[tape * shape.length])) {
                file.refuse("tape " + std::to_string(tape + 1) + " is damaged");
            }
        }
    }

    size_t bytes() const { return words.size() * sizeof(Word); }

    void save(const OutputFile& file) const {
        file.write({{&shape, sizeof shape}, {words.data(), bytes()}});
    }

private:
    // Counts the calm plies. Returns whether the tape is well formed, which kernels take on trust.
    bool survey(const Word* tape) {
        for (size_t next = 0; tape[next] != END_OF_TAPE;) {
            Word header = tape[next++];
            size_t plies = plies_of(header), end = next + plies;
            if (plies == 0 || plies > LONGEST_GAME || end >= shape.length) return false;
            if (result_of(header) > WHITE_WINS) return false;
            for (; next < end; next++) {
                Move move = move_played(tape[next]);
                if (role_of(move) > KING || origin(move) == target(move)) return false;
                if (abs(score_of(tape[next])) > MATE) return false;
                calm += bool(tape[next] & CALM);
            }
        }
        return true;
    }
};
