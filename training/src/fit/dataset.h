// The samples of some files of games, in the card's memory.
#pragma once

#include "samples.h"

class Dataset {
public:
    // The first `held_out_tapes` of the first file are kept for validation.
    Dataset(const std::vector<std::string>& paths, u32 held_out_tapes, Blend blend)
        : Dataset(read_all(paths, held_out_tapes), held_out_tapes, blend) {}

    const Sample* held_out() const { return samples.data(); }
    u64 held_out_count() const { return held; }
    const Sample* training() const { return samples.data() + held; }
    u64 training_count() const { return total - held; }

private:
    u64 total, held = 0;
    OnCard<Sample> samples;

    Dataset(const std::vector<Tapes>& files, u32 held_out_tapes, Blend blend)
        : total(count_calm(files)), samples(total) {
        OnCard<u64> count;
        for (const Tapes& file : files) {
            OnCard<Word> words(file.words.size());
            transfer(words.data(), file.words.data(), file.bytes());
            auto unpack_tapes = [&](size_t first, size_t end) {
                if (first == end) return;
                launch(unpack, end - first, words.data() + first * file.shape.length,
                       int(file.shape.length), blend, samples.data(), count.data(), total);
            };
            u32 apart = &file == &files.front() ? held_out_tapes : 0;
            unpack_tapes(0, apart);
            if (apart) held = count.fetch();
            unpack_tapes(apart, file.shape.count);
        }
        if (held < WARPS_PER_BLOCK) fail("the held-out tapes have too few calm positions");
        if (held == total) fail("all calm positions are held out");
    }

    static std::vector<Tapes> read_all(const std::vector<std::string>& paths, u32 held_out_tapes) {
        std::vector<Tapes> files;
        for (const std::string& path : paths) {
            u32 tapes = files.emplace_back(path).shape.count;
            std::string has = path + " has " + std::to_string(tapes) + " tapes";
            if (tapes % WARPS_PER_BLOCK) {
                fail(has + ", and a card needs a multiple of " + std::to_string(WARPS_PER_BLOCK));
            }
            if (files.size() == 1 && tapes < held_out_tapes) {
                fail(has + ", too few for --held-out " + std::to_string(held_out_tapes));
            }
        }
        return files;
    }

    static u64 count_calm(const std::vector<Tapes>& files) {
        u64 calm = 0;
        for (const Tapes& file : files) calm += file.calm;
        if (calm == 0) fail("the games have no calm position");
        return calm;
    }
};
