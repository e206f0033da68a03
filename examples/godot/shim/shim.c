/* DrivEngine's calls for GDScript, on one town at a time and in Godot's frame.
 *
 * Each procedure takes an Array, and returns an Array of rows, or a String that says what failed.
 * The comments give the arguments, and after the arrow a row. */
#include <stdlib.h>

#include "variants.h"

#define PROCEDURE(name) EXPORTED variant shim_##name(__attribute__((unused)) const shared *given)
#define TRY(call) \
    if ((call) != DE_OK) return failure(de_error_message())
#define RESERVE(rows, count) \
    if (!((rows) = scratch_for((count) * sizeof *(rows)))) return failure("out of memory")

static de_network *network;
static de_sim *sim;
static void *scratch;
static size_t scratch_size;

/* Memory that lasts until the next procedure. */
static void *scratch_for(size_t size) {
    if (!scratch || size > scratch_size) {
        free(scratch);
        scratch = malloc(scratch_size = 2 * size + 1);
    }
    return scratch;
}

static variant nothing(void) { return success(row_of("")); }

static variant only(shared row) {
    shared rows = row_of("");
    add_row(&rows, row);
    return success(rows);
}

static int64_t car_in(const shared *given) {
    int64_t car;
    scan(given, "i", &car);
    return car;
}

static void close_town(void) {
    if (sim) de_sim_destroy(sim);
    if (network) de_network_destroy(network);
    free(scratch);
    sim = NULL, network = NULL, scratch = NULL;
}

EXPORTED void godot_gdnative_terminate(__attribute__((unused)) const void *options) { close_town(); }

/* ----- The town ----- */

/* seed, baked bytes */
PROCEDURE(open) {
    de_network_options for_network = DE_NETWORK_OPTIONS;
    de_sim_options for_sim = DE_SIM_OPTIONS;
    int64_t seed;
    size_t length;
    TRY(de_check_version(DE_API_VERSION));
    close_town();
    scan(given, "i", &seed);
    for_network.frame = for_sim.frame = (de_frame)DE_FRAME_GODOT;
    for_sim.seed = (uint64_t)seed;
    void *baked = bytes_at(given, 1, &length);
    if (!baked) return failure("out of memory");
    const de_status status = de_network_from_bytes(baked, length, &for_network, &network);
    free(baked);
    TRY(status);
    TRY(de_sim_create(network, &for_sim, &sim));
    return nothing();
}

/* cars, bodies */
PROCEDURE(populate) {
    int64_t cars, bodies;
    scan(given, "ii", &cars, &bodies);
    TRY(de_sim_populate(sim, cars, bodies));
    return nothing();
}

/* -> three corners, material */
PROCEDURE(surface) {
    const de_triangle *it;
    size_t count;
    TRY(de_network_surface(network, NULL, &it, &count));
    shared rows = row_of("");
    for (; count--; it++) {
        add_row(&rows, row_of("vvvi", it->corners[0], it->corners[1], it->corners[2], it->material));
    }
    return success(rows);
}

/* -> lane, position, yaw, turn */
PROCEDURE(lights) {
    const de_light *it;
    size_t count;
    TRY(de_network_lights(network, &it, &count));
    shared rows = row_of("");
    for (; count--; it++) {
        add_row(&rows, row_of("ivri", it->lane, it->position, it->yaw, (int64_t)it->turn));
    }
    return success(rows);
}

/* -> contacts, red light violations, recoveries, rematches */
PROCEDURE(stats) {
    de_stats it = {.size = sizeof it};
    TRY(de_sim_stats(sim, &it));
    return only(row_of("iiii", it.contacts, it.red_light_violations, it.recoveries, it.rematches));
}

/* ----- The frame ----- */

/* Rows of car, position, rotation, velocity, angular velocity, grounded */
PROCEDURE(write_transforms) {
    const size_t count = size_of(given);
    de_car_transform *rows;
    RESERVE(rows, count);
    for (size_t row = 0; row < count; row++) {
        de_transform *it = &rows[row].transform;
        scan_row(given, row, "ivqvvb", &rows[row].car, &it->position, &it->rotation, &it->velocity,
                 &it->angular_velocity, &it->grounded);
    }
    TRY(de_sim_write_transforms(sim, rows, count));
    return nothing();
}

/* Rows of car, other car */
PROCEDURE(write_contacts) {
    const size_t count = size_of(given);
    de_contact *rows;
    RESERVE(rows, count);
    for (size_t row = 0; row < count; row++) {
        scan_row(given, row, "ii", &rows[row].car, &rows[row].other_car);
        rows[row].has_other_car = true;
    }
    TRY(de_sim_write_contacts(sim, rows, count));
    return nothing();
}

/* seconds */
PROCEDURE(step) {
    double dt;
    scan(given, "r", &dt);
    TRY(de_sim_step(sim, dt));
    return nothing();
}

/* -> car, steering, throttle, brake */
PROCEDURE(read_controls) {
    de_capacities most = {.size = sizeof most};
    de_controls *it;
    size_t count;
    TRY(de_sim_capacities(sim, &most));
    RESERVE(it, most.controls);
    TRY(de_sim_read_controls(sim, it, most.controls, &count));
    shared rows = row_of("");
    for (; count--; it++) {
        add_row(&rows, row_of("irrr", it->car, it->steering, it->throttle, it->brake));
    }
    return success(rows);
}

/* -> lane, colour */
PROCEDURE(read_signals) {
    de_capacities most = {.size = sizeof most};
    de_signal_state *it;
    size_t count;
    TRY(de_sim_capacities(sim, &most));
    RESERVE(it, most.signals);
    TRY(de_sim_read_signals(sim, it, most.signals, &count));
    shared rows = row_of("");
    for (; count--; it++) add_row(&rows, row_of("ii", it->lane, (int64_t)it->colour));
    return success(rows);
}

/* -> kind, car. It takes all the events, and gives those that are about a car. */
PROCEDURE(read_events) {
    de_event it;
    de_status status;
    size_t count;
    shared rows = row_of("");
    while ((status = de_sim_read_events(sim, &it, 1, &count)) == DE_OK && count) {
        if (it.has_car) add_row(&rows, row_of("ii", (int64_t)it.kind, it.car));
    }
    if (status == DE_OK) return success(rows);
    discard(rows);
    return failure(de_error_message());
}

/* ----- Bodies ----- */

/* car -> position, rotation, velocity, angular velocity. No row: it wants no body any more. */
PROCEDURE(wanted_transform) {
    bool is_wanted;
    de_transform it;
    TRY(de_sim_wants_body(sim, car_in(given), &is_wanted));
    if (!is_wanted) return nothing();
    TRY(de_sim_transform_of(sim, car_in(given), &it));
    return only(row_of("vqvv", it.position, it.rotation, it.velocity, it.angular_velocity));
}

/* car -> class, length, width, wheelbase, axle offset, steering lock, steering exponent */
PROCEDURE(spec_of) {
    de_vehicle_spec it = {.size = sizeof it};
    TRY(de_sim_spec_of(sim, car_in(given), &it));
    return only(row_of("irrrrrr", (int64_t)it.vehicle_class, it.length, it.width, it.wheelbase,
                       it.axle_offset, it.steering_lock, it.steering_exponent));
}

/* car */
PROCEDURE(confirm_body) {
    TRY(de_sim_confirm_body(sim, car_in(given)));
    return nothing();
}
