// Keeps a host's characters in step with a simulation's people.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

// Reads everybody, and says who has come and who has gone since the last time.
class PeopleMirror {
  public:
    // The simulation has to outlive it.
    PeopleMirror(const Simulation &simulation, std::function<void(const de_person_state &)> on_come,
                 std::function<void(std::int64_t)> on_go)
        : simulation_(simulation), on_come_(std::move(on_come)), on_go_(std::move(on_go)) {}

    // Call this once a frame, after the Mirror's tick. Those who have gone come first, so that
    // their characters can be used again.
    Result update() {
        std::size_t count = 0;
        Result result = read(count);
        if (result.status == DE_SHORT_BUFFER) {
            people_.resize(2 * count);
            result = read(count);
        }
        DRIVENGINE_TRY(result);
        count_ = count;
        known_.swap(before_);
        known_.clear();
        for (const de_person_state &person : people()) {
            known_.push_back(person.person);
        }
        std::sort(known_.begin(), known_.end());
        if (known_ != before_) {
            tell();
        }
        return {};
    }

    // They last until the next update.
    Rows<const de_person_state> people() const { return {people_.data(), count_}; }

  private:
    Result read(std::size_t &count) {
        return simulation_.call(&Api::de_sim_read_people, people_.data(), people_.size(), &count);
    }

    void tell() const {
        for (const std::int64_t person : before_) {
            if (!std::binary_search(known_.begin(), known_.end(), person)) {
                on_go_(person);
            }
        }
        for (const de_person_state &person : people()) {
            if (!std::binary_search(before_.begin(), before_.end(), person.person)) {
                on_come_(person);
            }
        }
    }

    const Simulation &simulation_;
    std::function<void(const de_person_state &)> on_come_;
    std::function<void(std::int64_t)> on_go_;
    std::vector<de_person_state> people_;
    std::size_t count_ = 0;
    std::vector<std::int64_t> known_, before_; // ascending
};

} // namespace drivengine
