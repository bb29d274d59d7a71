// King zones: which set of input weights a side uses, by where its own king stands.
#pragma once

#include <algorithm>
#include <array>

#include "layout.h"

struct Zones {
    static constexpr int FILES = 4, PLACES = 8 * FILES;

    // By 4 × rank + file, for a king that is seen as White's and mirrored to files a to d.
    std::array<u8, PLACES> by_place = {};

    // From a digit for each place. The last stands for all further places too.
    static Zones parse(const std::string& digits) {
        bool are_digits = digits.find_first_not_of("01234567") == digits.npos;
        if (!are_digits || digits.empty() || digits.size() > PLACES) {
            fail("the zones must be 1 to 32 digits from 0 to 7, not '" + digits + "'");
        }
        Zones zones;
        for (size_t place = 0; place < PLACES; place++) {
            zones.by_place[place] = digits[std::min(place, digits.size() - 1)] - '0';
        }
        for (int zone = 0; zone < zones.count(); zone++) {
            if (digits.find('0' + zone) != digits.npos) continue;
            fail("the zones '" + digits + "' leave out zone " + std::to_string(zone));
        }
        return zones;
    }

    int count() const { return *std::max_element(by_place.begin(), by_place.end()) + 1; }

    // `king` must be on the left half.
    int at(Square king) const { return by_place[king / 8 * FILES + king % 8]; }

    // A file may have a zone without any square, which gets a1.
    Square first_square(int zone) const {
        int place = (std::find(by_place.begin(), by_place.end(), zone) - by_place.begin()) % PLACES;
        return place / FILES * 8 + place % FILES;
    }

    View view(Color side, Square king) const {
        Square flip = FLIP_RANKS * side ^ (king % 8 < FILES ? 0 : FLIP_FILES);
        return at(king ^ flip) * ROWS_PER_ZONE | side << COLOR_SHIFT | flip;
    }
};
