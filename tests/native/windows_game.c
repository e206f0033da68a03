/* The game of windows_game.py, in a host whose arithmetic and SIGINT have to stay its own. */
#include <drivengine.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <xmmintrin.h>

enum { CARS = 300, PEOPLE = 200, MINUTES = 5, THREADS = 2, MOST_PEOPLE = 4096 };
/* Rounding upward, with small numbers as zero and every trap masked */
enum { HOSTS_ARITHMETIC = 0xDFC0, RAISED_FLAGS = 0x3F };

#define EXPECT(truth) expect(truth, #truth)
#define OK(call) EXPECT((call) == DE_OK)

typedef void (*handler)(int);

static void expect(bool is_true, const char *text) {
    if (is_true) return;
    fprintf(stderr, "%s: %s\n", text, de_error_message());
    exit(EXIT_FAILURE);
}

static de_network *load(const char *path) {
    static char data[1 << 25];
    FILE *file = fopen(path, "rb");
    de_network *network;
    EXPECT(file != NULL);
    OK(de_network_from_bytes(data, fread(data, 1, sizeof data, file), NULL, &network));
    fclose(file);
    return network;
}

static de_vec3 somewhere(de_sim *sim, uint64_t seed) {
    de_lane_place place;
    de_pose pose;
    bool found;
    OK(de_sim_random_place(sim, seed, NULL, DE_VEHICLE_CLASS_CAR, &found, &place));
    OK(de_sim_pose_of(sim, &place, &pose));
    return pose.position;
}

static void make_trouble(de_sim *sim, uint64_t seed) {
    const de_viewer viewer = {somewhere(sim, seed), {3, 1, 0}, {3, 1, 0}, 1.5, 300};
    const de_transform start = {viewer.position, {0, 0, 0.28, 0.96}, {0, 0, 0}, {0, 0, 0}, true};
    de_incident chase = {.size = sizeof chase, .kind = DE_INCIDENT_KIND_WANTED, .level = 3};
    de_incident fire = {.size = sizeof fire, .kind = DE_INCIDENT_KIND_FIRE, .level = 1};
    de_admission admission;
    chase.has_car = fire.has_position = true;
    OK(de_sim_write_viewers(sim, &viewer, 1));
    OK(de_sim_adopt(sim, &start, NULL, &chase.car));
    OK(de_sim_report_incident(sim, &chase, &admission));
    fire.position = somewhere(sim, seed + 1);
    OK(de_sim_report_incident(sim, &fire, &admission));
}

static void report(de_sim *sim) {
    static de_person_state people[MOST_PEOPLE];
    de_stats stats = {.size = sizeof stats};
    size_t count;
    const char *hash;
    OK(de_sim_stats(sim, &stats));
    OK(de_sim_read_people(sim, people, MOST_PEOPLE, &count));
    OK(de_sim_state_hash(sim, &hash));
    printf("%d %d %d %s\n", (int)stats.cars, (int)count, (int)stats.lane_changes, hash);
}

/* As the C library of Python, and of any game that cl has compiled, knows it. */
static handler interrupt_handler(void) {
    const FARPROC found = GetProcAddress(GetModuleHandleA("ucrtbase.dll"), "signal");
    return ((handler(*)(int, handler))(void (*)(void))found)(SIGINT, SIG_DFL);
}

int main(int argument_count, char **arguments) {
    de_sim_options options = DE_SIM_OPTIONS;
    de_weather weather = DE_WEATHER;
    de_sim *sim;
    EXPECT(argument_count == 2);
    _mm_setcsr(HOSTS_ARITHMETIC);
    options.threads = THREADS;
    weather.grip = 0.7;
    OK(de_sim_create(load(arguments[1]), &options, &sim));
    OK(de_sim_populate(sim, CARS, 0));
    OK(de_sim_populate_people(sim, PEOPLE, NULL));
    OK(de_sim_populate_bays(sim, 0.3, NULL));
    OK(de_sim_set_weather(sim, &weather));
    for (int minute = 0; minute < MINUTES; minute++) {
        make_trouble(sim, 2 * minute);
        for (int frame = 0; frame < 60 * 60; frame++) OK(de_sim_step(sim, 1.0 / 60));
        report(sim);
    }
    EXPECT((_mm_getcsr() & ~RAISED_FLAGS) == HOSTS_ARITHMETIC);
    EXPECT(interrupt_handler() == SIG_DFL);
    OK(de_sim_destroy(sim));
    return EXIT_SUCCESS;
}
