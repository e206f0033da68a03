// A game with no window: the plugin's engine-free C++ on Bullet, in Unreal's frame.
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "bullet_host.hpp"
#include "drivengine/batch_keeper.hpp"
#include "drivengine/contact_gatherer.hpp"
#include "drivengine/mirror.hpp"
#include "drivengine/signal_director.hpp"
#include "drivengine/system_loader.hpp"
#include "files.hpp"
#include "options.hpp"

namespace native_host {
namespace {

using namespace drivengine;

constexpr int frames_a_second = 60;
constexpr int frames_between_traces = 12;
constexpr double dt = 1.0 / frames_a_second;
constexpr de_frame unreal = DE_FRAME_UNREAL;

// With no path, a grid town.
Result bake(const Api &api, const std::string &path, Network &network) {
    Editor editor;
    if (path.empty()) {
        de_town_options town = DE_TOWN_OPTIONS;
        town.frame = unreal;
        town.blocks = 4;
        DRIVENGINE_TRY(api.call(&Api::de_editor_grid_town, &town, editor.receive(api)));
    } else {
        std::string bytes;
        DRIVENGINE_TRY(read_file(path, bytes));
        de_import_options import_options = DE_IMPORT_OPTIONS;
        import_options.frame = unreal;
        DRIVENGINE_TRY(api.call(&Api::de_editor_from_bytes, bytes.data(), bytes.size(),
                                &import_options, editor.receive(api)));
    }
    return editor.call(&Api::de_editor_bake, nullptr, network.receive(api));
}

class Game {
  public:
    Result begin(const Api &api, const Options &options) {
        Network network, level;
        DRIVENGINE_TRY(bake(api, options.map, network));
        if (!options.level.empty()) {
            DRIVENGINE_TRY(bake(api, options.level, level));
        }
        de_sim_options sim_options = DE_SIM_OPTIONS;
        sim_options.frame = unreal;
        sim_options.seed = static_cast<std::uint64_t>(options.seed);
        DRIVENGINE_TRY(network.call(&Api::de_sim_create, &sim_options, simulation_.receive(api)));
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_populate, options.cars, options.cars));
        DRIVENGINE_TRY(ground_.update(network));
        // Only now, so that bad input leaves the files of an earlier run alone.
        DRIVENGINE_TRY(begin_csv(options.trace, "time,car,x,y,z,yaw,speed,length,width", trace_));
        DRIVENGINE_TRY(begin_csv(options.lights, "frame,lane,colour", light_log_));
        DRIVENGINE_TRY(put_up_lights(level ? level : network));
        DRIVENGINE_TRY(director_.update());
        return mirror_.warm_up();
    }

    Result run_frame() {
        ++frame_;
        DRIVENGINE_TRY(contacts_.write(dt));
        DRIVENGINE_TRY(mirror_.tick(dt));
        DRIVENGINE_TRY(director_.update());
        for (const BulletHost::Touch &touch : physics_.step(dt)) {
            ++touches_;
            contacts_.touch(*mirror_.car_of(touch.vehicle), mirror_.car_of(touch.other),
                            touch.speed);
        }
        if (trace_ && frame_ % frames_between_traces == 0) {
            write_trace();
        }
        return {};
    }

    Result end(const Options &options) const {
        DRIVENGINE_TRY(finish_csv(options.trace, trace_));
        DRIVENGINE_TRY(finish_csv(options.lights, light_log_));
        auto stats = sized<de_stats>();
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_stats, &stats));
        std::printf("{\"seconds\": %.1f, \"bodies\": %zu, \"touches\": %" PRId64
                    ", \"contacts\": %" PRId64 ", \"recoveries\": %" PRId64
                    ", \"red_light_violations\": %" PRId64 ", \"light_calls\": %" PRIu64
                    ", \"unmatched\": %zu}\n",
                    stats.time, mirror_.bodies().size(), touches_, stats.contacts, stats.recoveries,
                    stats.red_light_violations, director_.calls(), director_.unmatched());
        return {};
    }

  private:
    // A level keeps only the lane of each light.
    Result put_up_lights(const Network &baked_from) {
        Rows<const de_light> lights;
        DRIVENGINE_TRY(baked_from.call(&Api::de_network_lights, &lights.data, &lights.count));
        for (const de_light &light : lights) {
            director_.add_light(light.lane, [this, lane = light.lane](de_colour colour) {
                if (light_log_) {
                    std::fprintf(light_log_.get(), "%" PRId64 ",%" PRId64 ",%d\n", frame_, lane,
                                 colour);
                }
            });
        }
        return {};
    }

    void write_trace() const {
        for (const auto &[car, vehicle] : mirror_.bodies()) {
            const de_transform transform = vehicle->transform();
            const de_vec3 &at = transform.position;
            const btVector3 ahead = vehicle->getForwardVector();
            std::fprintf(trace_.get(), "%.2f,%" PRId64 ",%.1f,%.1f,%.1f,%.2f,%.1f,%.0f,%.0f\n",
                         static_cast<double>(frame_) * dt, car, at.x, at.y, at.z,
                         btDegrees(std::atan2(ahead.y(), ahead.x())),
                         ahead.dot(to_bullet(transform.velocity)), vehicle->spec().length,
                         vehicle->spec().width);
        }
    }

    Simulation simulation_;
    BulletHost physics_;
    Mirror<Vehicle *> mirror_{simulation_, physics_};
    ContactGatherer contacts_{simulation_};
    SignalDirector director_{simulation_};
    BatchKeeper ground_{[this](const Network &network, std::int64_t batch) {
                            return physics_.build_ground(network, batch);
                        },
                        [this](std::int64_t batch) { physics_.discard_ground(batch); }};
    File trace_, light_log_;
    std::int64_t frame_ = 0;
    std::int64_t touches_ = 0; // summed over the frames
};

Result play(const Options &options) {
    Api api;
    DRIVENGINE_TRY(load_from_sdk(api, options.sdk));
    Game game;
    DRIVENGINE_TRY(game.begin(api, options));
    for (std::int64_t left = std::int64_t{options.seconds} * frames_a_second; left > 0; --left) {
        DRIVENGINE_TRY(game.run_frame());
    }
    return game.end(options);
}

} // namespace
} // namespace native_host

int main(int count, char **arguments) {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (std::find(words.begin(), words.end(), "--help") != words.end()) {
        std::fputs(native_host::usage, stdout);
        return 0;
    }
    native_host::Options options;
    if (const drivengine::Result parsed = native_host::parse(words, options); !parsed) {
        std::fprintf(stderr, "native_host: %s\n\n%s", parsed.message.c_str(), native_host::usage);
        return 2;
    }
    if (const drivengine::Result played = native_host::play(options); !played) {
        std::fprintf(stderr, "native_host: %s\n", played.message.c_str());
        return 1;
    }
    return 0;
}
