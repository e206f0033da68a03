// The cars that have no body, for a host to draw as instanced meshes.
#pragma once

#include <algorithm>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

class FarCars {
  public:
    // The simulation has to outlive it.
    explicit FarCars(const Simulation &simulation) : simulation_(simulation) {}

    // Call this once a frame, after the Mirror's tick. The rows last until the next call.
    // With an area, the cars outside it are left out, and cost next to nothing.
    Result update(const de_area *area = nullptr) {
        std::size_t count = 0;
        Result result = read_cars(area, count);
        if (result.status == DE_SHORT_BUFFER) {
            auto capacities = sized<de_capacities>();
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_capacities, &capacities));
            cars_.resize(capacities.cars);
            result = read_cars(area, count);
        }
        DRIVENGINE_TRY(result);
        Rows<const de_car_type> types;
        DRIVENGINE_TRY(
            area ? simulation_.call(&Api::de_sim_car_types_in, area, &types.data, &types.count)
                 : simulation_.call(&Api::de_sim_car_types, &types.data, &types.count));
        count_ = count;
        for (Group &group : by_class_) {
            group.cars.clear();
            group.types.clear();
        }
        for (std::size_t row = 0; row < count; ++row) {
            const de_car_state &car = cars_[row];
            if (car.vehicle_class >= by_class_.size()) {
                by_class_.resize(car.vehicle_class + std::size_t{1});
            }
            // A pending car gets its body only in the next frame, and would flicker.
            if (car.body != DE_BODY_PHYSICAL) {
                by_class_[car.vehicle_class].cars.push_back(car);
                by_class_[car.vehicle_class].types.push_back(types[row]);
            }
        }
        return read_trailers();
    }

    // Whether or not their tractors have bodies. Some may lie outside the area.
    Rows<const de_car_state> trailers() const { return rows_of(trailers_); }

    Rows<const de_car_state> of_class(de_vehicle_class kind) const {
        return kind < by_class_.size() ? rows_of(by_class_[kind].cars) : Rows<const de_car_state>{};
    }

    // Row for row with `of_class`.
    Rows<const de_car_type> types_of_class(de_vehicle_class kind) const {
        return kind < by_class_.size() ? rows_of(by_class_[kind].types) : Rows<const de_car_type>{};
    }

    // The physical ones too: for indicators and brake lights.
    Rows<const de_car_state> all_cars() const { return {cars_.data(), count_}; }

  private:
    struct Group {
        std::vector<de_car_state> cars;
        std::vector<de_car_type> types;
    };

    Result read_cars(const de_area *area, std::size_t &count) {
        if (area) {
            return simulation_.call(&Api::de_sim_read_cars_in, area, cars_.data(), cars_.size(),
                                    &count);
        }
        return simulation_.call(&Api::de_sim_read_cars, cars_.data(), cars_.size(), &count);
    }

    Result read_trailers() {
        Rows<const de_car_state> rows;
        const auto is_lorry = [](const de_car_state &car) {
            return car.vehicle_class == DE_VEHICLE_CLASS_ARTICULATED;
        };
        if (std::any_of(cars_.data(), cars_.data() + count_, is_lorry)) {
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_trailers, &rows.data, &rows.count));
        }
        trailers_.assign(rows.begin(), rows.end());
        return {};
    }

    const Simulation &simulation_;
    std::vector<de_car_state> cars_, trailers_;
    std::size_t count_ = 0;
    std::vector<Group> by_class_;
};

} // namespace drivengine
