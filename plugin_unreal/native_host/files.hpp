// What the host reads and writes. The library itself opens no file.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "drivengine/result.hpp"

namespace native_host {

struct CloseFile {
    void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline drivengine::Result file_error(const std::string &path) {
    return {DE_BAD_ARGUMENT, path + ": " + std::strerror(errno)};
}

inline drivengine::Result read_file(const std::string &path, std::string &bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        return file_error(path);
    }
    char block[1 << 14];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
        bytes.append(block, count);
    }
    return std::ferror(file.get()) != 0 ? file_error(path) : drivengine::Result{};
}

// With no path, the file stays null.
inline drivengine::Result begin_csv(const std::string &path, const char *columns, File &file) {
    if (path.empty()) {
        return {};
    }
    file.reset(std::fopen(path.c_str(), "w"));
    if (!file) {
        return file_error(path);
    }
    std::fprintf(file.get(), "%s\n", columns);
    return {};
}

inline drivengine::Result finish_csv(const std::string &path, const File &file) {
    const bool has_failed = file && (std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0);
    return has_failed ? file_error(path) : drivengine::Result{};
}

} // namespace native_host
