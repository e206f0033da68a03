// Answers a streamed simulation's requests for regions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

// Loads or evicts at most one region a frame.
class RegionStreamer {
  public:
    // A region's bytes, which have to last until `update` returns; or nothing, to be asked again
    // in a later frame.
    using Fetch = std::function<std::optional<de_bytes>(std::int64_t region)>;

    // The simulation has to outlive it.
    RegionStreamer(const Simulation &simulation, Fetch fetch)
        : simulation_(simulation), fetch_(std::move(fetch)) {}

    // How many regions it has yet to load or evict.
    std::size_t pending() const { return asked_.size(); }

    // Call this once a frame with the frame's events, as Mirror::events gives them.
    Result update(Rows<const de_event> events) {
        for (const de_event &event : events) {
            const bool is_wanted = event.kind == DE_EVENT_KIND_REGION_WANTED;
            if (event.has_region && (is_wanted || event.kind == DE_EVENT_KIND_REGION_UNWANTED)) {
                note({event.region, is_wanted});
            }
        }
        // Evictions come first, so that a new region takes the memory of an old one.
        turns_.clear();
        for (const bool is_wanted : {false, true}) {
            for (const Request &request : asked_) {
                if (request.is_wanted == is_wanted) {
                    turns_.push_back(request);
                }
            }
        }
        bool is_spent = false;
        for (std::size_t turn = 0; turn < turns_.size() && !is_spent; ++turn) {
            DRIVENGINE_TRY(answer(turns_[turn], is_spent));
        }
        return {};
    }

  private:
    struct Request {
        std::int64_t region;
        bool is_wanted;
    };

    std::vector<Request>::iterator find(std::int64_t region) {
        return std::find_if(asked_.begin(), asked_.end(),
                            [region](const Request &request) { return request.region == region; });
    }

    void note(Request request) {
        if (const auto found = find(request.region); found != asked_.end()) {
            *found = request;
        } else {
            asked_.push_back(request);
        }
    }

    // A load that has to wait, or that fails, goes to the back.
    Result answer(Request request, bool &is_spent) {
        de_region_state state{};
        Result known = simulation_.call(&Api::de_sim_region_state, request.region, &state);
        // Since the request, the simulation may have got a smaller manifest, or a whole network.
        if (!known && known.status != DE_UNKNOWN_ID && known.status != DE_BAD_ARGUMENT) {
            return known;
        }
        asked_.erase(find(request.region));
        if (!known || state.is_loaded == request.is_wanted) {
            return {};
        }
        if (!request.is_wanted) {
            is_spent = true;
            return simulation_.call(&Api::de_sim_evict_region, request.region);
        }
        asked_.push_back(request);
        const std::optional<de_bytes> bytes = fetch_(request.region);
        if (!bytes) {
            return {};
        }
        std::int64_t loaded = 0;
        DRIVENGINE_TRY(
            simulation_.call(&Api::de_sim_load_region, bytes->data, bytes->length, &loaded));
        if (loaded != request.region) {
            return {DE_BAD_ARGUMENT, "fetch(" + std::to_string(request.region) +
                                         ") returned the bytes of region " + std::to_string(loaded)};
        }
        asked_.pop_back();
        is_spent = true;
        return {};
    }

    const Simulation &simulation_;
    Fetch fetch_;
    std::vector<Request> asked_; // the oldest first
    std::vector<Request> turns_;
};

} // namespace drivengine
