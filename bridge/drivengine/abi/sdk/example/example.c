/* Fills a town with traffic, and follows one car for half a minute.
 * Pass a baked network, such as town.baked. Without one it bakes, which a game-only SDK cannot. */
#include <drivengine.h>
#include <stdio.h>
#include <stdlib.h>

enum { CARS = 40, FRAMES_A_SECOND = 60, SECONDS = 30, EVENTS_AT_ONCE = 64 };

static void check(de_status status) {
    if (status == DE_OK) return;
    fprintf(stderr, "DrivEngine: %s\n", de_error_message());
    exit(EXIT_FAILURE);
}

static de_network *load(const char *path) {
    FILE *file = fopen(path, "rb");
    const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *data = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    de_network *network;

    if (!data || fread(data, (size_t)length, 1, file) != 1) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    check(de_network_from_bytes(data, (size_t)length, NULL, &network));
    free(data);
    return network;
}

static de_network *bake(void) {
    de_town_options town = DE_TOWN_OPTIONS;
    de_editor *editor;
    de_network *network;

    town.blocks = 2;
    check(de_editor_grid_town(&town, &editor)); /* or de_editor_from_bytes, for a map */
    check(de_editor_bake(editor, NULL, &network));
    check(de_editor_destroy(editor));
    return network;
}

static de_sim *make_traffic(de_network *network) {
    de_sim *sim;
    check(de_sim_create(network, NULL, &sim)); /* metres with Z up, unless options name a frame */
    check(de_network_destroy(network));
    check(de_sim_populate(sim, CARS, 0)); /* this host has no physics, so it offers no bodies */
    return sim;
}

/* A game would make or remove an actor for each. */
static void take_events(de_sim *sim, int *added) {
    de_event events[EVENTS_AT_ONCE];
    size_t count;
    do {
        check(de_sim_read_events(sim, events, EVENTS_AT_ONCE, &count));
        for (size_t index = 0; index < count; index++)
            *added += events[index].kind == DE_EVENT_KIND_CAR_ADDED;
    } while (count == EVENTS_AT_ONCE);
}

int main(int argument_count, char **arguments) {
    de_sim *sim;
    de_car_state cars[CARS];
    size_t count = 0;
    int added = 0;
    const char *hash;

    check(de_check_version(DE_API_VERSION));
    check(de_start_up(NULL));
    sim = make_traffic(argument_count > 1 ? load(arguments[1]) : bake());

    for (int frame = 1; frame <= SECONDS * FRAMES_A_SECOND; frame++) {
        /* With physics, call de_sim_write_transforms before this and de_sim_read_controls after. */
        check(de_sim_step(sim, 1.0 / FRAMES_A_SECOND));
        take_events(sim, &added);
        check(de_sim_read_cars(sim, cars, CARS, &count));
        if (count > 0 && frame % (5 * FRAMES_A_SECOND) == 0)
            printf("%2d s: car %lld is at (%.1f, %.1f) and does %.0f km/h\n",
                   frame / FRAMES_A_SECOND, (long long)cars[0].car, cars[0].position.x,
                   cars[0].position.y, cars[0].speed * 3.6);
    }

    check(de_sim_state_hash(sim, &hash));
    printf("%d cars were added, and %d are on the road. State hash: %s\n", added, (int)count, hash);
    check(de_sim_destroy(sim));
    return EXIT_SUCCESS;
}
