// A network on the host, in 32-bit floats: its files, its change of shape, and its way to the card.
#pragma once

#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include "../files.h"
#include "zones.h"

class Model {
public:
    // In the rows of `Network`. A narrower network is padded with idle neurons.
    std::vector<float> weights = std::vector<float>(ROWS * WIDTH);
    Zones zones;

    explicit Model(const std::string& path) {
        InputFile file(path);
        Header header = {};
        if (file.size() >= sizeof header) file.read(&header, sizeof header);
        bool is_known = header.version == PLAIN || header.version == ZONED;
        if (memcmp(header.magic, MAGIC, sizeof header.magic) != 0 || !is_known) {
            file.refuse("it is not a network file of version 1 or 2");
        }
        width = header.width;
        if (width == 0) file.refuse("its width is 0");
        if (width > WIDTH) {
            file.refuse("it is " + std::to_string(width) + " wide, and this build holds only "
                        + std::to_string(WIDTH));
        }
        if (header.version == ZONED) file.read(&zones.by_place, sizeof zones.by_place);
        if (zones.count() > MOST_ZONES) {
            file.refuse("it has more than " + std::to_string(MOST_ZONES) + " king zones");
        }
        for_each_parameter([&](float& weight, float one) {
            i16 stored;
            file.read(&stored, sizeof stored);
            weight = stored / one;
        });
        file.expect_end();
    }

    void save(const OutputFile& file) {
        Header header = {{}, zones.count() > 1 ? ZONED : PLAIN, u16(width)};
        memcpy(header.magic, MAGIC, sizeof header.magic);
        std::vector<i16> stored;
        for_each_parameter(
            [&](float weight, float one) { stored.push_back(lrintf(weight * one)); });
        size_t zone_bytes = header.version == ZONED ? sizeof zones.by_place : 0;
        file.write({{&header, sizeof header},
                    {&zones.by_place, zone_bytes},
                    {stored.data(), stored.size() * sizeof(i16)}});
    }

    // Each new zone starts from the old zone of its first square. The king's own weights come from
    // the old zone of the square where it stands, the only one in which they were trained.
    void rezone(const Zones& wanted) {
        Model old = *this;
        zones = wanted;
        for (Row row = 0; row < ROWS_PER_ZONE; row++) {
            if (!is_input(row)) continue;
            bool is_own_king = row >> ROLE_SHIFT == KING && row % 8 < Zones::FILES;
            for (int zone = 0; zone < zones.count(); zone++) {
                Square king = is_own_king ? row % SQUARES : zones.first_square(zone);
                std::copy_n(&old.at(old.zones.at(king), row, 0), WIDTH, &at(zone, row, 0));
            }
        }
    }

    // Wakes the idle neurons. Their output weights stay 0, so that no value changes.
    void widen(std::mt19937 random) {
        for (Row row = 0; row < ROWS_PER_ZONE; row++) {
            for (int neuron = width; neuron < WIDTH; neuron++) {
                if (row == BIAS_ROW) {
                    at(0, row, neuron) = FRESH_BIAS;
                    continue;
                }
                // The standard's distributions differ from one library to the next.
                float fresh = random() / 0x1p32f * FRESH_SPREAD - FRESH_SPREAD / 2;
                if (!is_input(row)) continue;
                for (int zone = 0; zone < zones.count(); zone++) at(zone, row, neuron) = fresh;
            }
        }
        width = WIDTH;
    }

    void upload(Network* destination) const {
        auto network = std::make_unique<Network>();
        for (Row row = 0; row < zones.count() * ROWS_PER_ZONE; row++) {
            bool is_output = row >= FIRST_OUTPUT_ROW && row <= OUTPUT_BIAS_ROW;
            for (int neuron = 0; neuron < WIDTH; neuron++) {
                float weight = weights[row * WIDTH + neuron];
                network->rows[row][neuron] = half(is_output ? weight : rintf(HIDDEN_ONE * weight));
            }
        }
        for (Color side : {WHITE, BLACK}) {
            for (Square king = 0; king < SQUARES; king++) {
                network->views[side][king] = zones.view(side, king);
            }
        }
        transfer(destination, network.get(), sizeof(Network));
    }

private:
    struct Header {
        char magic[3];
        u8 version;
        u16 width;
    };

    static constexpr char MAGIC[] = "TBN";
    static constexpr u8 PLAIN = 1, ZONED = 2;
    static constexpr float FRESH_BIAS = 0.1f, FRESH_SPREAD = 0.1f;

    int width;

    static bool is_input(Row row) { return row % PLACEMENTS >> ROLE_SHIFT <= KING; }

    float& at(int zone, Row row, int neuron) {
        return weights[(zone * ROWS_PER_ZONE + row) * WIDTH + neuron];
    }

    // In the order of the file, each with what 1.0 is there.
    template <class Visit>
    void for_each_parameter(Visit visit) {
        auto visit_row = [&](int zone, Row row, int length, float one) {
            for (int neuron = 0; neuron < length; neuron++) visit(at(zone, row, neuron), one);
        };
        for (int zone = 0; zone < zones.count(); zone++) {
            for (Row row = 0; row < ROWS_PER_ZONE; row++) {
                if (is_input(row)) visit_row(zone, row, width, HIDDEN_ONE);
            }
        }
        visit_row(0, BIAS_ROW, width, HIDDEN_ONE);
        for (Row row = FIRST_OUTPUT_ROW; row < OUTPUT_BIAS_ROW; row++) {
            visit_row(0, row, width, OUTPUT_ONE);
        }
        visit_row(0, OUTPUT_BIAS_ROW, BUCKETS, HIDDEN_ONE * OUTPUT_ONE);
    }
};
