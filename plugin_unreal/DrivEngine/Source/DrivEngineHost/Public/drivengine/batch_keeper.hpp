// Keeps what a host has built from a network in step with the network.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

// Calls `build` for each new batch and `discard` for each that is gone. A batch that has changed
// is discarded and built again.
class BatchKeeper {
  public:
    using Build = std::function<Result(const Network &network, std::int64_t batch)>;
    using Discard = std::function<void(std::int64_t batch)>;

    BatchKeeper(Build build, Discard discard)
        : build_(std::move(build)), discard_(std::move(discard)) {}

    // It costs nothing while the handle is the same one. After a failure, it builds what is left.
    Result update(const Network &network) {
        if (network && network.get() == network_) {
            return {};
        }
        Rows<const de_batch> lent;
        DRIVENGINE_TRY(network.call(&Api::de_network_batches, &lent.data, &lent.count));
        const std::vector<de_batch> batches(lent.begin(), lent.end());
        std::map<std::int64_t, std::int64_t> unbuilt; // digests
        for (const de_batch &batch : batches) {
            unbuilt.emplace(batch.batch, batch.digest);
        }
        network_ = nullptr;
        for (const de_batch &batch : std::exchange(built_, {})) {
            const auto found = unbuilt.find(batch.batch);
            if (found != unbuilt.end() && found->second == batch.digest) {
                unbuilt.erase(found);
                built_.push_back(batch);
            } else {
                discard_(batch.batch);
            }
        }
        for (const de_batch &batch : batches) {
            if (unbuilt.count(batch.batch) != 0) {
                DRIVENGINE_TRY(build_(network, batch.batch));
                built_.push_back(batch);
            }
        }
        network_ = network.get();
        return {};
    }

  private:
    Build build_;
    Discard discard_;
    const de_network *network_ = nullptr; // only compared: a handle never names another object
    std::vector<de_batch> built_;         // the oldest first
};

} // namespace drivengine
