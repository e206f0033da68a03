// What is shown: a simulation, or on a client the replica of its server's.
#pragma once

#include <cstdint>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

// Either converts to it, and has to outlive it. A read that fails leaves its vector empty.
class Source {
  public:
    Source(const Simulation &simulation) : simulation_(&simulation) {}
    Source(const Replica &replica) : replica_(&replica) {}

    // With an area, a simulation leaves out the cars beyond it. A replica has only near ones.
    Result read_cars(const de_area *area, std::vector<de_car_state> &cars) const {
        return replica_ ? copy(cars, *replica_, &Api::de_replica_cars)
               : area   ? fill(cars, &Api::de_sim_read_cars_in, area)
                        : fill(cars, &Api::de_sim_read_cars);
    }

    // Row for row with the cars of the same area.
    Result read_car_details(const de_area *area, std::vector<de_car_detail> &details) const {
        return replica_ ? copy(details, *replica_, &Api::de_replica_car_details)
               : area   ? copy(details, *simulation_, &Api::de_sim_car_details_in, area)
                        : copy(details, *simulation_, &Api::de_sim_car_details);
    }

    Result read_trailers(std::vector<de_car_state> &trailers) const {
        return replica_ ? copy(trailers, *replica_, &Api::de_replica_trailers)
                        : copy(trailers, *simulation_, &Api::de_sim_trailers);
    }

    Result read_people(std::vector<de_person_state> &people) const {
        return replica_ ? copy(people, *replica_, &Api::de_replica_people)
                        : fill(people, &Api::de_sim_read_people);
    }

    // In order of lane.
    Result read_signals(std::vector<de_signal_state> &signals) const {
        return replica_ ? copy(signals, *replica_, &Api::de_replica_signals)
                        : fill(signals, &Api::de_sim_read_signals);
    }

    // It changes with the roads, of which a replica has none.
    Result road_revision(std::int64_t &revision) const {
        revision = 0;
        return replica_ ? Result{} : simulation_->call(&Api::de_sim_road_revision, &revision);
    }

  private:
    // For a call that lends its rows.
    template <class Row, class Owner, class Call, class... Arguments>
    static Result copy(std::vector<Row> &rows, const Owner &owner, Call call, Arguments... first) {
        Rows<const Row> lent;
        const Result result = owner.call(call, first..., &lent.data, &lent.count);
        rows.assign(lent.begin(), result ? lent.end() : lent.begin());
        return result;
    }

    // For a call that fills a buffer.
    template <class Row, class Call, class... Arguments>
    Result fill(std::vector<Row> &rows, Call call, Arguments... first) const {
        constexpr std::size_t newcomers = 16; // more than these in a frame take a second read
        std::size_t count = rows.size();
        Result result;
        do {
            rows.resize(count + newcomers);
            result = simulation_->call(call, first..., rows.data(), rows.size(), &count);
        } while (result.status == DE_SHORT_BUFFER);
        rows.resize(result ? count : 0);
        return result;
    }

    const Simulation *simulation_ = nullptr;
    const Replica *replica_ = nullptr;
};

} // namespace drivengine
