// Joins the simulation's signals to the host's lights.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "drivengine/rows.hpp"
#include "drivengine/source.hpp"

namespace drivengine {

// Calls each light when its colour changes, and only then. A light may add and remove lights.
class SignalDirector {
  public:
    using Light = std::function<void(de_colour)>;
    // The lane, and a number that is never used again. `LightId{}` names no light.
    using LightId = std::pair<std::int64_t, std::uint64_t>;

    explicit SignalDirector(Source source) : source_(source) {}

    // Readings of the last update that no light took, or ever will. Not 0: the level has another
    // bake.
    std::size_t unmatched() const { return unmatched_; }
    // Those whose light is baked into the level, but is not loaded.
    std::size_t unloaded() const { return unloaded_; }
    // How many calls the lights have had.
    std::uint64_t calls() const { return calls_; }

    // Say which lanes have a light somewhere in the level, loaded or not.
    void set_baked_lanes(Rows<const std::int64_t> lanes) {
        baked_ = std::set<std::int64_t>(lanes.begin(), lanes.end());
        is_stale_ = true;
    }

    // Tie a light to the connector that it governs. If that has a signal, the light gets its
    // colour before this returns.
    LightId add_light(std::int64_t lane, Light light) {
        const LightId id{lane, ++lights_added_};
        lamps_.emplace(id, Lamp{std::make_shared<Light>(std::move(light)), std::nullopt});
        is_stale_ = true;
        bool is_new = false;
        // The next update reports a failure, or makes up for it.
        if (follow_roads(is_new) && (!is_new || read_signals())) {
            if (const std::optional<de_signal_state> reading = reading_of(lane)) {
                show(id, id, reading->colour);
            }
        }
        return id;
    }

    void remove_light(const LightId &id) {
        lamps_.erase(id);
        is_stale_ = true;
    }

    // Untie all the lights of a connector.
    void remove_lights(std::int64_t lane) {
        lamps_.erase(lamps_.lower_bound({lane, 0}), lamps_.upper_bound({lane, lights_added_}));
        is_stale_ = true;
    }

    // All that the last update read about a light, such as its brightness.
    std::optional<de_signal_state> reading_of(std::int64_t lane) const {
        const auto found = std::partition_point(
            readings_.begin(), readings_.end(),
            [lane](const de_signal_state &reading) { return reading.lane < lane; });
        if (found == readings_.end() || found->lane != lane) {
            return std::nullopt;
        }
        return *found;
    }

    // Call this once a frame, after the step.
    Result update() {
        bool is_new = false;
        DRIVENGINE_TRY(follow_roads(is_new));
        DRIVENGINE_TRY(read_signals());
        if (is_stale_) {
            count_missing_lights();
            seen_.assign(readings_.size(), de_colour{});
            is_stale_ = false;
        }
        for (std::size_t row = 0; row < seen_.size(); ++row) {
            if (const de_signal_state reading = readings_[row]; reading.colour != seen_[row]) {
                seen_[row] = reading.colour;
                show({reading.lane, 0}, {reading.lane, lights_added_}, reading.colour);
            }
        }
        return {};
    }

  private:
    struct Lamp {
        std::shared_ptr<Light> light; // shared, so that it may remove itself while it runs
        std::optional<de_colour> shown;
    };

    Result follow_roads(bool &is_new) {
        std::int64_t revision = 0;
        DRIVENGINE_TRY(source_.road_revision(revision));
        is_new = std::exchange(revision_, revision) != revision;
        return {};
    }

    // The lanes change with the roads, and on a client as it moves.
    Result read_signals() {
        DRIVENGINE_TRY(source_.read_signals(newest_));
        const auto same_lane = [](const auto &a, const auto &b) { return a.lane == b.lane; };
        if (!std::equal(readings_.begin(), readings_.end(), newest_.begin(), newest_.end(),
                        same_lane)) {
            seen_.clear();
            is_stale_ = true;
        }
        readings_.swap(newest_);
        return {};
    }

    void count_missing_lights() {
        unmatched_ = unloaded_ = 0;
        for (const de_signal_state &reading : readings_) {
            const auto lamp = lamps_.lower_bound({reading.lane, 0});
            if (lamp == lamps_.end() || lamp->first.first != reading.lane) {
                ++(baked_.count(reading.lane) != 0 ? unloaded_ : unmatched_);
            }
        }
    }

    // No iterator is kept across a light's call.
    void show(LightId next, const LightId &last, de_colour colour) {
        for (;;) {
            const auto found = lamps_.lower_bound(next);
            if (found == lamps_.end() || found->first > last) {
                return;
            }
            next = {found->first.first, found->first.second + 1};
            if (Lamp &lamp = found->second; lamp.shown != colour && *lamp.light) {
                const std::shared_ptr<Light> light = lamp.light;
                lamp.shown = colour;
                ++calls_;
                (*light)(colour);
            }
        }
    }

    Source source_;
    std::map<LightId, Lamp> lamps_;
    std::set<std::int64_t> baked_;
    std::optional<std::int64_t> revision_;
    std::vector<de_signal_state> readings_, newest_; // in order of lane
    std::vector<de_colour> seen_; // 0 where the lights have to be looked at again
    bool is_stale_ = true;
    std::size_t unmatched_ = 0, unloaded_ = 0;
    std::uint64_t calls_ = 0, lights_added_ = 0;
};

} // namespace drivengine
