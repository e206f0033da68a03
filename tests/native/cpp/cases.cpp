// What the C++ layer does beyond the Python one, and how the native host's cars behave.
// Each case prints its name and "passed", or the line that failed.
#include <cstdlib>
#include <cstring>
#include <new>

#include "bullet_host.hpp"
#include "drivengine/batch_keeper.hpp"
#include "drivengine/contact_gatherer.hpp"
#include "drivengine/far_cars.hpp"
#include "drivengine/mirror.hpp"
#include "drivengine/people_mirror.hpp"
#include "drivengine/signal_director.hpp"
#include "drivengine/system_loader.hpp"
#include "toy_host.hpp"

using namespace drivengine;
using native_host::BulletHost;
using native_host::Vehicle;

namespace {

std::size_t allocations = 0;
Api api;
Network town; // a flat grid
void *library = nullptr;
constexpr double dt = 1.0 / 60;

#define EXPECT(...)                                                                  \
    if (!(__VA_ARGS__)) {                                                            \
        return {DE_INTERNAL_ERROR, "line " + std::to_string(__LINE__) + ": " #__VA_ARGS__}; \
    }
#define MUST DRIVENGINE_TRY

Result start(Simulation &simulation, std::int64_t cars = 0, std::int64_t physical = 0) {
    de_sim_options options = DE_SIM_OPTIONS;
    options.frame = DE_FRAME_UNREAL;
    MUST(town.call(&Api::de_sim_create, &options, simulation.receive(api)));
    return simulation.call(&Api::de_sim_populate, cars, physical);
}

std::int64_t contacts_of(const Simulation &simulation) {
    auto stats = sized<de_stats>();
    return simulation.call(&Api::de_sim_stats, &stats) ? stats.contacts : -1;
}

#include "layer_cases.inc"
#include "physics_cases.inc"

Result set_up(const std::string &sdk) {
    MUST(load_from_sdk(api, sdk));
    library = dlopen((sdk + "/lib/libdrivengine.so").c_str(), RTLD_NOW | RTLD_NOLOAD);
    de_town_options options = DE_TOWN_OPTIONS;
    options.frame = DE_FRAME_UNREAL;
    options.blocks = 2;
    Editor editor;
    MUST(api.call(&Api::de_editor_grid_town, &options, editor.receive(api)));
    return editor.call(&Api::de_editor_bake, nullptr, town.receive(api));
}

void report(const char *name, const Result &result) {
    std::printf("%s %s\n", name, result ? "passed" : result.message.c_str());
}

} // namespace

void *operator new(std::size_t size) { return ++allocations, std::malloc(size); }
void *operator new(std::size_t size, const std::nothrow_t &) noexcept { return operator new(size); }
void operator delete(void *block) noexcept { std::free(block); }
void operator delete(void *block, std::size_t) noexcept { std::free(block); }

#define RUN(name) report(#name, name())

int main(int count, char **arguments) {
    report("set_up", set_up(arguments[1]));
    if (count > 2) { // for the test that the sanitizer would notice
        (void)new Simulation[3];
        return 0;
    }
    RUN(a_bad_library_is_named_and_leaves_the_table_empty);
    RUN(a_handle_owns_its_object);
    RUN(a_steady_frame_allocates_nothing);
    RUN(a_destroyed_body_is_never_named_again);
    RUN(the_mirror_refuses_a_call_from_its_own_host);
    RUN(every_car_is_either_a_body_or_a_far_car);
    RUN(lights_come_and_go_singly);
    RUN(a_light_may_remove_itself_and_add_another);
    RUN(only_a_touch_that_begins_is_written);
    RUN(the_pool_and_the_far_cars_know_vehicle_types);
    RUN(people_are_announced_as_they_come_and_go);
    RUN(a_failed_batch_is_built_again);
    RUN(a_placed_car_does_not_bounce);
    RUN(positive_steering_turns_towards_plus_y);
    RUN(a_braked_car_stands_on_a_hill);
    RUN(bullet_reports_a_crash);
    town.reset();
    return 0;
}
