// Loads the library with the system's own calls. An engine that has its own uses Api::load
// instead, and so keeps windows.h out.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#if defined(_WIN32)
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "drivengine/api.hpp"

namespace drivengine {

// `sdk` is a folder that `drivengine sdk` has made. The library stays loaded for good.
inline Result load_from_sdk(Api &api, const std::filesystem::path &sdk) {
    std::error_code ignored; // then the path is empty, and the library is not found
    const std::filesystem::path folder = std::filesystem::absolute(sdk, ignored);
#if defined(_WIN32)
    const std::filesystem::path file = (folder / "bin" / "drivengine.dll").make_preferred();
    const HMODULE library = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (library == nullptr) {
        const std::string code = std::to_string(GetLastError());
        const auto name = file.u8string();
        return {DE_NO_RUNTIME,
                "cannot load " + std::string(name.begin(), name.end()) + ": error " + code};
    }
    return api.load([library](const char *name) {
        return reinterpret_cast<void *>(GetProcAddress(library, name));
    });
#else
    const std::filesystem::path file = folder / "lib" / "libdrivengine.so";
    void *const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (library == nullptr) {
        return {DE_NO_RUNTIME, std::string("cannot load ") + dlerror()};
    }
    return api.load([library](const char *name) { return dlsym(library, name); });
#endif
}

} // namespace drivengine
