// The cars that have no body, for a host to draw as instanced meshes.
#pragma once

#include <algorithm>
#include <vector>

#include "drivengine/rows.hpp"
#include "drivengine/source.hpp"

namespace drivengine {

class FarCars {
  public:
    explicit FarCars(Source source) : source_(source) {}

    // Call this once a frame, after the Mirror's tick. The rows last until the next call.
    // With an area, the cars outside it are left out, and cost next to nothing.
    Result update(const de_area *area = nullptr) {
        DRIVENGINE_TRY(source_.read_cars(area, cars_));
        DRIVENGINE_TRY(source_.read_car_details(area, details_));
        for (Group &group : by_class_) {
            group.cars.clear();
            group.details.clear();
        }
        for (std::size_t row = 0; row < cars_.size(); ++row) {
            const de_car_state &car = cars_[row];
            if (car.vehicle_class >= by_class_.size()) {
                by_class_.resize(car.vehicle_class + std::size_t{1});
            }
            // A pending car gets its body only in the next frame, and would flicker.
            if (car.body != DE_BODY_PHYSICAL) {
                by_class_[car.vehicle_class].cars.push_back(car);
                by_class_[car.vehicle_class].details.push_back(details_[row]);
            }
        }
        trailers_.clear();
        const bool has_lorries = std::any_of(cars_.begin(), cars_.end(), [](const auto &car) {
            return car.vehicle_class == DE_VEHICLE_CLASS_ARTICULATED;
        });
        return has_lorries ? source_.read_trailers(trailers_) : Result{};
    }

    // Whether or not their tractors have bodies. Some may lie outside the area.
    Rows<const de_car_state> trailers() const { return rows_of(trailers_); }

    Rows<const de_car_state> of_class(de_vehicle_class kind) const {
        return kind < by_class_.size() ? rows_of(by_class_[kind].cars) : Rows<const de_car_state>{};
    }

    // Row for row with `of_class`.
    Rows<const de_car_detail> details_of_class(de_vehicle_class kind) const {
        return kind < by_class_.size() ? rows_of(by_class_[kind].details) : Rows<const de_car_detail>{};
    }

    // The physical ones too: for indicators and brake lights.
    Rows<const de_car_state> all_cars() const { return rows_of(cars_); }

  private:
    struct Group {
        std::vector<de_car_state> cars;
        std::vector<de_car_detail> details;
    };

    Source source_;
    std::vector<de_car_state> cars_, trailers_;
    std::vector<de_car_detail> details_;
    std::vector<Group> by_class_;
};

} // namespace drivengine
