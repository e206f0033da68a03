// Keeps a host's characters in step with a simulation's people.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "drivengine/rows.hpp"
#include "drivengine/source.hpp"

namespace drivengine {

// Reads everybody, and says who has come and who has gone since the last time.
class PeopleMirror {
  public:
    using OnCome = std::function<void(const de_person_state &)>;
    using OnGo = std::function<void(std::int64_t)>;

    explicit PeopleMirror(Source source, OnCome on_come = {}, OnGo on_go = {})
        : source_(source), on_come_(std::move(on_come)), on_go_(std::move(on_go)) {}

    // Call this once a frame, after the Mirror's tick. Those who have gone come first, so that
    // their characters can be used again.
    Result update() {
        DRIVENGINE_TRY(source_.read_people(people_));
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
    Rows<const de_person_state> people() const { return rows_of(people_); }

  private:
    void tell() const {
        for (const std::int64_t person : before_) {
            if (on_go_ && !std::binary_search(known_.begin(), known_.end(), person)) {
                on_go_(person);
            }
        }
        for (const de_person_state &person : people()) {
            if (on_come_ && !std::binary_search(before_.begin(), before_.end(), person.person)) {
                on_come_(person);
            }
        }
    }

    Source source_;
    OnCome on_come_;
    OnGo on_go_;
    std::vector<de_person_state> people_;
    std::vector<std::int64_t> known_, before_; // ascending
};

} // namespace drivengine
