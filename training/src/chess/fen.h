// Reads a position of standard chess into lanes.
#pragma once

#include <algorithm>
#include <array>
#include <sstream>
#include <string_view>

#include "man.h"

struct Setup {
    std::array<Man, LANES> men;
    Color turn;

    // The move counters may be left out.
    explicit Setup(const std::string& fen) {
        std::string board, side, castling, en_passant;
        std::istringstream(fen) >> board >> side >> castling >> en_passant;
        turn = side == "b" ? BLACK : WHITE;
        const char* fault = nullptr;
        if (en_passant.empty()) {
            fault = "it has fewer than four fields";
        } else if (!place_men(board)) {
            fault = "its board needs 8 ranks of 8 squares, one king and at most 16 men a side, "
                    "and no pawn on a back rank";
        } else if (side != "w" && side != "b") {
            fault = "the side to move is neither w nor b";
        } else if (castling != "-" && !allow_castling(castling)) {
            fault = "its castling rights do not fit its board";
        } else if (en_passant != "-" && !allow_en_passant(en_passant)) {
            fault = "its en passant square does not fit its board";
        }
        if (fault) fail("bad FEN '" + fen + "': " + fault);
    }

private:
    static Man man_at(Square square, Color color, Role role) {
        return square | role << ROLE_SHIFT | color << COLOR_SHIFT;
    }

    bool place_men(const std::string& board) {
        constexpr std::string_view LETTERS = "PNBRQKpnbrqk";
        men.fill(CAPTURED);
        int rank = 7, file = 0, counts[2] = {1, 1};
        for (char symbol : board) {
            size_t letter = LETTERS.find(symbol);
            if (symbol == '/' && file == 8 && rank > 0) {
                rank--;
                file = 0;
            } else if (symbol >= '1' && symbol <= '8') {
                file += symbol - '0';
            } else if (letter != LETTERS.npos && file < 8) {
                Color color = letter / NO_ROLE;
                Role role = letter % NO_ROLE;
                int index = role == KING ? 0 : counts[color]++;
                if (index == MEN_PER_SIDE || (role == PAWN && rank % 7 == 0)) return false;
                Man& man = men[MEN_PER_SIDE * color + index];
                if (man != CAPTURED) return false;
                man = man_at(8 * rank + file++, color, role);
            } else {
                return false;
            }
        }
        return rank == 0 && file == 8 && men[0] != CAPTURED && men[MEN_PER_SIDE] != CAPTURED;
    }

    // Returns whether there is such a man.
    bool mark_special(Man wanted) {
        for (Man& man : men) {
            if ((man & ~SPECIAL) != wanted) continue;
            man |= SPECIAL;
            return true;
        }
        return false;
    }

    bool allow_castling(const std::string& rights) {
        constexpr std::string_view LETTERS = "QKqk";
        constexpr Square A1 = 0, E1 = 4, H1 = 7;
        return std::all_of(rights.begin(), rights.end(), [&](char right) {
            size_t letter = LETTERS.find(right);
            Color color = letter / 2 % 2;
            Square flip = FLIP_RANKS * color, corner = letter % 2 ? H1 : A1;
            return letter != LETTERS.npos && mark_special(man_at(E1 ^ flip, color, KING))
                && mark_special(man_at(corner ^ flip, color, ROOK));
        });
    }

    bool allow_en_passant(const std::string& name) {
        char rank = turn == WHITE ? '6' : '3';
        if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] != rank) return false;
        Square square = 8 * (rank - '1') + (name[0] - 'a');
        return mark_special(man_at(square ^ BEHIND, !turn, PAWN));
    }
};
