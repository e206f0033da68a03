// Parked bodies, kept apart by the spec that they were made for.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <vector>

#include "drivengine.h"

namespace drivengine {

// A spec as its bytes, so that new members count too. Start the spec with `sized`, which zeroes
// its padding.
using SpecKey = std::array<unsigned char, sizeof(de_vehicle_spec)>;

inline SpecKey key_of(const de_vehicle_spec &spec) {
    SpecKey key;
    std::memcpy(key.data(), &spec, sizeof spec);
    return key;
}

template <class Body>
class BodyPool {
  public:
    std::size_t count(const SpecKey &spec) { return parked_[spec].size(); }

    void put(const SpecKey &spec, const Body &body) { parked_[spec].push_back(body); }

    // The one that was put last.
    std::optional<Body> take(const SpecKey &spec) {
        std::vector<Body> &bodies = parked_[spec];
        if (bodies.empty()) {
            return std::nullopt;
        }
        const Body body = bodies.back();
        bodies.pop_back();
        return body;
    }

    void forget(const Body &body) {
        for (auto &entry : parked_) {
            std::vector<Body> &bodies = entry.second;
            bodies.erase(std::remove(bodies.begin(), bodies.end(), body), bodies.end());
        }
    }

  private:
    std::map<SpecKey, std::vector<Body>> parked_;
};

} // namespace drivengine
