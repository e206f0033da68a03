// Plays a script from standard input, and prints each call that the host gets.
// script_player.py does the same with the Python classes, and explains the verbs.
#include <iostream>
#include <sstream>

#include "drivengine/batch_keeper.hpp"
#include "drivengine/mirror.hpp"
#include "drivengine/region_streamer.hpp"
#include "drivengine/signal_director.hpp"
#include "drivengine/system_loader.hpp"
#include "toy_host.hpp"

using namespace drivengine;

namespace {

constexpr de_frame unreal = DE_FRAME_UNREAL;

class Player {
  public:
    explicit Player(const Api &table) : api(table) { host.is_logging = true; }

    void play(const std::string &line) {
        std::puts(line.c_str());
        std::istringstream words(line);
        std::string verb;
        std::int64_t a = 0, b = 0, c = 0;
        words >> verb >> a >> b >> c;
        const Result result = verb == "edit" ? edit(line.substr(5)) : obey(verb, a, b, c);
        if (!result) {
            host.log("failed", result.status);
            std::fprintf(stderr, "%s: %s\n", line.c_str(), result.message.c_str());
        }
        const bool is_shown = static_cast<bool>(director.update());
        host.log("counts", is_shown, director.unmatched(), director.calls(), streamer.pending());
    }

  private:
    Result obey(const std::string &verb, std::int64_t a, std::int64_t b, std::int64_t c) {
        if (verb == "town") {
            de_town_options town = DE_TOWN_OPTIONS;
            town.frame = unreal;
            town.blocks = static_cast<std::int32_t>(a);
            seed = town.seed = static_cast<std::uint64_t>(b);
            is_streamed = c != 0;
            DRIVENGINE_TRY(api.call(&Api::de_editor_grid_town, &town, editor.receive(api)));
            return bake();
        } else if (verb == "populate") {
            return simulation.call(&Api::de_sim_populate, a, b);
        } else if (verb == "warm_up") {
            return mirror.warm_up();
        } else if (verb == "sync") {
            return mirror.sync();
        } else if (verb == "save") {
            de_bytes lent{};
            DRIVENGINE_TRY(simulation.call(&Api::de_sim_snapshot, &lent));
            saved.assign(static_cast<const char *>(lent.data), lent.length);
        } else if (verb == "restore") {
            return restore(static_cast<std::size_t>(a), b);
        } else if (verb == "tick") {
            for (std::int64_t frame = 0; frame < a; ++frame) {
                DRIVENGINE_TRY(tick(static_cast<double>(b) / 1000));
            }
        } else if (verb == "spawn" || verb == "adopt" || verb == "stranger") {
            return add_car(verb, a, b, c);
        } else if (verb == "remove" || verb == "physical" || verb == "source") {
            return change_car(verb, a, b);
        } else if (verb == "refuse") {
            host.refusals = static_cast<int>(a);
        } else if (verb == "withhold") {
            withheld = a;
        } else if (verb == "mislead") {
            is_misleading = true;
        } else if (verb == "drop") {
            drop(static_cast<std::size_t>(a));
        } else if (verb == "viewer") {
            const de_vec3 at{static_cast<double>(a), static_cast<double>(b), 200};
            const de_viewer viewer{at, {}, {1, 0, 0}, 60, 5000};
            return simulation.call(&Api::de_sim_write_viewers, &viewer, 1);
        } else if (verb == "ranges") {
            auto ranges = sized<de_ranges>();
            ranges.inner = static_cast<double>(a);
            ranges.bodies = static_cast<double>(b);
            ranges.outer = static_cast<double>(c);
            return simulation.call(&Api::de_sim_set_ranges, &ranges);
        } else if (verb == "add_light") {
            director.add_light(a, [this, a, b](de_colour colour) { host.log("light", a, b, colour); });
        } else if (verb == "remove_lights") {
            director.remove_lights(a);
        } else if (verb == "clock") {
            return simulation.call(&Api::de_sim_set_clock, static_cast<double>(a));
        } else if (verb == "hash") {
            const char *hash = nullptr;
            DRIVENGINE_TRY(simulation.call(&Api::de_sim_state_hash, &hash));
            host.log(hash);
        } else {
            return {DE_INTERNAL_ERROR, "no such verb"};
        }
        return {};
    }

    Result tick(double dt) {
        DRIVENGINE_TRY(mirror.tick(dt));
        for (const de_event &event : mirror.events()) {
            host.log("event", event.kind, event.time, event.has_car ? event.car : 0);
        }
        host.move(dt);
        DRIVENGINE_TRY(streamer.update(mirror.events()));
        DRIVENGINE_TRY(keeper.update(network));
        return director.update();
    }

    Result restore(std::size_t bytes_lost, std::int64_t car) {
        std::map<std::int64_t, std::size_t> adopted;
        if (car != 0) {
            auto spec = sized<de_vehicle_spec>();
            DRIVENGINE_TRY(simulation.call(&Api::de_sim_standard_spec, DE_VEHICLE_CLASS_CAR, &spec));
            adopted.emplace(car, host.toys.size());
            host.toys.push_back({spec, {}, {}, 0, false});
        }
        return mirror.restore({saved.data(), saved.size() - bytes_lost}, adopted);
    }

    Result edit(const std::string &json) {
        Rows<const de_made> made;
        DRIVENGINE_TRY(editor.call(&Api::de_editor_run_script, json.data(), json.size(), &made.data,
                                   &made.count));
        return bake();
    }

    Result bake() {
        DRIVENGINE_TRY(editor.call(&Api::de_editor_bake, nullptr, network.receive(api)));
        de_sim_options options = DE_SIM_OPTIONS;
        options.frame = unreal;
        options.seed = seed;
        if (!is_streamed) {
            return simulation ? simulation.call(&Api::de_sim_set_network, network.get())
                              : network.call(&Api::de_sim_create, &options, simulation.receive(api));
        }
        Manifest manifest;
        const double size = 10000;
        DRIVENGINE_TRY(network.call(&Api::de_network_split, &size, manifest.receive(api),
                                    &regions.data, &regions.count));
        return simulation
                   ? simulation.call(&Api::de_sim_set_manifest, manifest.get())
                   : manifest.call(&Api::de_sim_create_streamed, &options, simulation.receive(api));
    }

    std::optional<de_bytes> fetch(std::int64_t region) {
        host.log("fetch", region);
        if (withheld > 0) {
            --withheld;
            return std::nullopt;
        }
        const auto row = static_cast<std::size_t>(region - 1 + std::exchange(is_misleading, false));
        return regions[row % regions.count].bytes;
    }

    Result add_car(const std::string &verb, std::int64_t where, std::int64_t kind,
                   std::int64_t longer) {
        const auto vehicle_class = static_cast<de_vehicle_class>(kind);
        auto spec = sized<de_vehicle_spec>();
        DRIVENGINE_TRY(simulation.call(&Api::de_sim_standard_spec, vehicle_class, &spec));
        spec.length += static_cast<double>(longer);
        bool found = false;
        de_lane_place place{};
        DRIVENGINE_TRY(simulation.call(&Api::de_sim_random_place, static_cast<std::uint64_t>(where),
                                       nullptr, vehicle_class, &found, &place));
        std::int64_t car = 0;
        if (!found) {
            return {};
        }
        if (verb == "spawn") {
            de_spawn_options options = DE_SPAWN_OPTIONS;
            options.physical = DE_PHYSICAL_ALWAYS;
            return simulation.call(&Api::de_sim_spawn, &place, &spec, &options, &found, &car);
        }
        de_pose pose{};
        DRIVENGINE_TRY(simulation.call(&Api::de_sim_pose_of, &place, &pose));
        const de_transform transform{pose.position, {0, 0, 0, 1}, {}, {}, true};
        if (verb == "stranger") {
            DRIVENGINE_TRY(simulation.call(&Api::de_sim_adopt, &transform, &spec, &car));
            Result noticed = mirror.tick(0.05);
            DRIVENGINE_TRY(simulation.call(&Api::de_sim_remove, car));
            return noticed;
        }
        host.toys.push_back({spec, transform, {}, 0, true});
        DRIVENGINE_TRY(mirror.adopt(host.toys.size() - 1, &spec, car));
        host.log("adopted", car);
        return {};
    }

    Result change_car(const std::string &verb, std::int64_t which, std::int64_t how) {
        std::vector<de_car_state> cars(500);
        std::size_t count = 0;
        DRIVENGINE_TRY(simulation.call(&Api::de_sim_read_cars, cars.data(), cars.size(), &count));
        if (count == 0) {
            return {};
        }
        const std::int64_t car = cars[static_cast<std::size_t>(which) % count].car;
        const auto value = static_cast<std::uint8_t>(how);
        return verb == "remove"     ? simulation.call(&Api::de_sim_remove, car)
               : verb == "physical" ? simulation.call(&Api::de_sim_set_physical, car, value)
                                    : simulation.call(&Api::de_sim_set_command_source, car, value);
    }

    void drop(std::size_t which) {
        if (const auto &bodies = mirror.bodies(); !bodies.empty()) {
            const auto steps = static_cast<std::ptrdiff_t>(which % bodies.size());
            de_transform &at = host.toys[std::next(bodies.begin(), steps)->second].transform;
            at.position.z -= 2000;
            at.velocity = {0, 0, -2000};
            at.grounded = false;
        }
    }

    const Api &api;
    Editor editor;
    Network network;
    Simulation simulation;
    Rows<const de_region_bytes> regions; // lent by `network`
    ToyHost host;
    Mirror<std::size_t> mirror{simulation, host};
    SignalDirector director{simulation};
    RegionStreamer streamer{simulation, [this](std::int64_t region) { return fetch(region); }};
    BatchKeeper keeper{[this](const Network &, std::int64_t batch) {
                           host.log("build", batch);
                           return Result{};
                       },
                       [this](std::int64_t batch) { host.log("discard", batch); }};
    std::string saved;
    std::uint64_t seed = 0;
    std::int64_t withheld = 0;
    bool is_streamed = false, is_misleading = false;
};

} // namespace

int main(int, char **arguments) {
    Api api;
    if (const Result loaded = load_from_sdk(api, arguments[1]); !loaded) {
        std::cerr << loaded.message << '\n';
        return 1;
    }
    std::optional<Player> player;
    for (std::string line; std::getline(std::cin, line);) {
        if (line.rfind("town", 0) == 0) {
            player.emplace(api);
        }
        player->play(line);
    }
    return 0;
}
