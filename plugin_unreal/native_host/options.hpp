// The command line.
#pragma once

#include <charconv>
#include <map>
#include <string>
#include <vector>

#include "drivengine/result.hpp"

namespace native_host {

inline constexpr const char *usage = R"(Usage: native_host SDK [OPTION VALUE]...

Drives physical cars on Bullet, in Unreal's frame and with no window, and prints a JSON object.
SDK is a folder that `drivengine sdk` has made.

  --map FILE     The roads (default: a grid town of 4 by 4 blocks)
  --level FILE   The map from which the level's lights were baked (default: the same)
  --cars N       How many cars, all of them physical (default: 100)
  --seconds N    For how long (default: 300)
  --seed N       (default: 1)
  --trace CSV    Write where Bullet has each body, five times a second
  --lights CSV   Write each call that a light gets
)";

struct Options {
    std::string sdk, map, level, trace, lights;
    int cars = 100, seconds = 300, seed = 1;
};

inline drivengine::Result parse(const std::vector<std::string> &words, Options &options) {
    const std::map<std::string, std::string *> paths{{"--map", &options.map},
                                                     {"--level", &options.level},
                                                     {"--trace", &options.trace},
                                                     {"--lights", &options.lights}};
    const std::map<std::string, int *> numbers{
        {"--cars", &options.cars}, {"--seconds", &options.seconds}, {"--seed", &options.seed}};
    if (words.empty() || words[0].rfind("--", 0) == 0) {
        return {DE_BAD_ARGUMENT, "the SDK's folder has to come first"};
    }
    options.sdk = words[0];
    for (std::size_t index = 1; index < words.size(); index += 2) {
        const std::string &name = words[index];
        if (paths.count(name) + numbers.count(name) == 0) {
            return {DE_BAD_ARGUMENT, "there is no option " + name};
        }
        if (index + 1 == words.size()) {
            return {DE_BAD_ARGUMENT, name + " needs a value"};
        }
        const std::string &value = words[index + 1];
        if (paths.count(name) != 0) {
            *paths.at(name) = value;
            continue;
        }
        int &number = *numbers.at(name);
        const char *const end = value.data() + value.size();
        const auto [stop, error] = std::from_chars(value.data(), end, number);
        if (error != std::errc{} || stop != end || number < 0) {
            return {DE_BAD_ARGUMENT, name + " needs a whole number from 0, not " + value};
        }
    }
    return {};
}

} // namespace native_host
