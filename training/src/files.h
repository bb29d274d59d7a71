// Reading and writing files. Numbers are stored as the host has them, which is little-endian.
#pragma once

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <unistd.h>

#include "basics.h"

class InputFile {
public:
    explicit InputFile(const std::string& path) : path(path) {
        std::error_code error;
        auto status = std::filesystem::status(path, error);
        if (error) refuse(error.message());
        // Opening a pipe would wait for a writer.
        if (!std::filesystem::is_regular_file(status)) refuse("it is not a plain file");
        stream.open(path, std::ios::binary);
        if (!stream) refuse(strerror(errno));
    }

    u64 size() const { return std::filesystem::file_size(path); }

    void read(void* to, size_t bytes) {
        if (!stream.read(static_cast<char*>(to), bytes)) refuse("it is cut short");
    }

    void expect_end() {
        if (stream.peek() != EOF) refuse("it is longer than its header says");
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        fail("cannot read " + path + ": " + cause);
    }

private:
    std::string path;
    std::ifstream stream;
};

// A new file, which appears whole or not at all. It never replaces anything, an input least of all.
class OutputFile {
public:
    struct Bytes {
        const void* first;
        size_t count;
    };

    // Finds out now, and not after the work, whether the file can be written.
    explicit OutputFile(const std::string& path) : path(path) {
        if (path.empty()) fail("the output's name is empty");
        if (is_taken()) refuse("it exists already");
        fclose(create_draft());
        remove(draft().c_str());
    }

    void write(std::initializer_list<Bytes> pieces) const {
        FILE* file = create_draft();
        for (Bytes piece : pieces) fwrite(piece.first, 1, piece.count, file);
        if (ferror(file) || fclose(file) != 0) {
            std::string cause = strerror(errno);
            remove(draft().c_str());
            refuse(cause);
        }
        if (is_taken()) refuse("it has appeared meanwhile, so the result is in " + draft());
        if (rename(draft().c_str(), path.c_str()) != 0) {
            refuse(strerror(errno) + (", so the result is in " + draft()));
        }
    }

private:
    std::string path;

    std::string draft() const { return path + "." + std::to_string(getpid()) + ".part"; }

    bool is_taken() const {
        std::error_code ignored;
        return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
    }

    FILE* create_draft() const {
        FILE* file = fopen(draft().c_str(), "wbx");
        if (!file) refuse(strerror(errno));
        return file;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        fail("cannot write " + path + ": " + cause);
    }
};
