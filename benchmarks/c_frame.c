/* The C half of c_frame.py: it times the frames that follow a network on standard input. */
#define _POSIX_C_SOURCE 200809L
#include <drivengine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EVENTS = 256 }; /* CARS and HZ are defined by c_frame.py */

typedef struct frame {
    int64_t confirmed_count, transforms_count;
    int64_t confirmed[CARS];
    de_car_transform transforms[CARS];
} frame;

static void check(de_status status) {
    if (status == DE_OK) return;
    fprintf(stderr, "%s\n", de_error_message());
    exit(EXIT_FAILURE);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static long status_field(const char *name) {
    char line[256];
    long value = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (strncmp(line, name, strlen(name)) == 0) value = atol(line + strlen(name));
    fclose(status);
    return value;
}

static inline double replay(de_sim *sim, const frame *given) {
    static de_controls controls[CARS];
    static de_car_state cars[CARS];
    static de_event events[EVENTS];
    size_t count;
    for (int64_t index = 0; index < given->confirmed_count; index++)
        check(de_sim_confirm_body(sim, given->confirmed[index]));
    const double started = now();
    check(de_sim_write_transforms(sim, given->transforms, (size_t)given->transforms_count));
    check(de_sim_step(sim, 1.0 / HZ));
    check(de_sim_read_controls(sim, controls, CARS, &count));
    check(de_sim_read_cars(sim, cars, CARS, &count));
    check(de_sim_read_events(sim, events, EVENTS, &count));
    return now() - started;
}

#ifdef ONLY_START /* which any release's SDK can do */
int main(void) {
    const double started = now();
    check(de_start_up(NULL));
    printf("%f %ld %ld\n", now() - started, status_field("VmRSS:"), status_field("Threads:"));
    return EXIT_SUCCESS;
}
#else
int main(int argument_count, char **arguments) {
    static frame second[HZ];
    const size_t length = argument_count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    void *baked = malloc(length);
    de_network *network;
    de_sim *sim;
    const char *hash;
    check(de_network_from_bytes(baked, fread(baked, 1, length, stdin), NULL, &network));
    free(baked);
    check(de_sim_create(network, NULL, &sim));
    check(de_sim_populate(sim, CARS, CARS));
    while (fread(second, sizeof second, 1, stdin) == 1) {
        for (int index = 0; index < HZ; index++) printf("%.9f ", replay(sim, &second[index]));
        printf("\n");
        fflush(stdout);
    }
    check(de_sim_state_hash(sim, &hash));
    printf("%s %ld %ld\n", hash, status_field("VmRSS:"), status_field("RssAnon:"));
    return EXIT_SUCCESS;
}
#endif
