/* What test_embedding.py has a C host do. Each scene takes arguments that end in NULL, and prints
 * lines. It exits with 1 if a call or an expectation fails. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <drivengine.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#define EXPECT(truth) expect(truth, #truth, __LINE__)
#define OK(call) EXPECT((call) == DE_OK)

enum { CARS = 30, BODIES = 10, FRAMES = 240, SEED = 7, THREADS = 4, SMALL_STACK = 256 << 10 };
static const double DT = 1.0 / 60;

static void expect(bool truth, const char *text, int line) {
    if (truth) return;
    fprintf(stderr, "line %d: %s\n%s\n", line, text, de_error_message());
    exit(1);
}

static void say(de_status status) { printf("%d %s\n", status, de_error_message()); }

static de_network *baked_town(void) {
    de_town_options town = DE_TOWN_OPTIONS;
    de_editor *editor;
    de_network *network;
    town.blocks = 2;
    OK(de_editor_grid_town(&town, &editor));
    OK(de_editor_bake(editor, NULL, &network));
    OK(de_editor_destroy(editor));
    return network;
}

static de_network *loaded_town(const char *path) {
    static char data[1 << 21];
    FILE *file = fopen(path, "rb");
    de_network *network;
    EXPECT(file != NULL);
    OK(de_network_from_bytes(data, fread(data, 1, sizeof data, file), NULL, &network));
    fclose(file);
    return network;
}

static de_sim *traffic(de_frame frame, int bodies) {
    de_sim_options options = DE_SIM_OPTIONS;
    de_network *network = getenv("BAKED") ? loaded_town(getenv("BAKED")) : baked_town();
    de_sim *sim;
    options.frame = frame, options.seed = SEED;
    OK(de_sim_create(network, &options, &sim));
    OK(de_sim_populate(sim, CARS, bodies));
    OK(de_network_destroy(network));
    return sim;
}

/* Bodies slide straight on, and heed the pedals. sdk_hosts.py does the same sums. */
static void move_bodies(de_sim *sim) {
    de_car_state cars[CARS];
    de_car_transform rows[CARS];
    size_t count, moved = 0;
    OK(de_sim_read_cars(sim, cars, CARS, &count));
    for (const de_car_state *car = cars; car < cars + count; car++) {
        const double gain = 1 + DT * (car->throttle - car->brake);
        const de_vec3 p = car->position, v = car->velocity;
        if (car->body == DE_BODY_PENDING) OK(de_sim_confirm_body(sim, car->car));
        if (car->body == DE_BODY_KINEMATIC) continue;
        rows[moved++] = (de_car_transform){car->car,
                                           {{p.x + v.x * DT, p.y + v.y * DT, p.z + v.z * DT},
                                            car->rotation,
                                            {v.x * gain, v.y * gain, v.z * gain},
                                            {0, 0, car->steering},
                                            true}};
    }
    OK(de_sim_write_transforms(sim, rows, moved));
}

static void drive(de_frame frame, int bodies) {
    de_sim *sim = traffic(frame, bodies);
    const char *hash;
    for (int index = 0; index < FRAMES; index++) {
        if (bodies) move_bodies(sim);
        OK(de_sim_step(sim, DT));
    }
    OK(de_sim_state_hash(sim, &hash));
    printf("%s\n", hash);
    fflush(stdout);
    OK(de_sim_destroy(sim));
}

void plain_hash(void) { drive((de_frame)DE_FRAME_NATIVE, 0); }

void all_hashes(void) {
    plain_hash();
    drive((de_frame)DE_FRAME_NATIVE, BODIES);
    drive((de_frame)DE_FRAME_UNREAL, BODIES);
}

static void print_file(const char *path) {
    FILE *file = fopen(path, "r");
    for (int letter; (letter = getc(file)) != EOF;) putchar(letter);
    fclose(file);
}

void hash_and_mappings(void) {
    plain_hash();
    print_file("/proc/self/maps");
}

/* ----- Threads ----- */

static void *start_and_fail(void *index) {
    char name[32];
    OK(de_start_up(NULL));
    EXPECT(de_error_message()[0] == 0);
    EXPECT(de_check_version(1000 + (uint32_t)(size_t)index) == DE_WRONG_VERSION);
    OK(de_start_up(NULL));
    snprintf(name, sizeof name, "version %zu", 1000 + (size_t)index);
    EXPECT(strstr(de_error_message(), name) != NULL);
    return NULL;
}

static void *hash_in_thread(void *unused) {
    plain_hash();
    return unused;
}

static void in_threads(void *(*work)(void *), size_t count) {
    pthread_t threads[THREADS];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, SMALL_STACK);
    for (size_t index = 0; index < count; index++)
        EXPECT(pthread_create(&threads[index], &small, work, (void *)index) == 0);
    for (size_t index = 0; index < count; index++) pthread_join(threads[index], NULL);
}

void threads(void) {
    in_threads(start_and_fail, THREADS);
    EXPECT(de_error_message()[0] == 0);
    plain_hash();
    in_threads(hash_in_thread, 2);
}

/* ----- What is the host's own ----- */

static void on_signal(int number) { _exit(100 + number); }

static char *describe_process(void) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < SIGSYS + 1; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        fprintf(out, "signal %d: %p %x %d\n", number, (void *)action.sa_handler,
                action.sa_flags & (SA_ONSTACK | SA_RESTART | SA_SIGINFO | SA_RESETHAND),
                sigismember(&blocked, number));
    }
    fprintf(out, "locale %s\n", setlocale(LC_ALL, NULL));
    for (char **variable = environ; *variable; variable++) fprintf(out, "%s\n", *variable);
    fprintf(out, "fenv %x %x %x\n", fegetround(), fegetexcept(), fetestexcept(FE_ALL_EXCEPT));
#ifdef __x86_64__
    fprintf(out, "mxcsr %x\n", _mm_getcsr());
#endif
    fclose(out);
    return text;
}

void particular_host(char **locale) {
    char *before, *after;
    EXPECT(setlocale(LC_ALL, locale[0]) != NULL);
    signal(SIGINT, SIG_DFL); /* Python takes only a signal that nobody has */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGSEGV, on_signal);
    signal(SIGTERM, on_signal);
    fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040); /* small numbers are zero, in and out */
#endif
    before = describe_process();
    plain_hash();
    after = describe_process();
    printf("%s=====\n%s", before, after);
}

/* ----- Failures ----- */

void try_runtimes(char **folders) {
    for (; *folders; folders++) {
        de_start_options options = DE_START_OPTIONS;
        de_editor *editor = NULL;
        options.runtime_folder = *folders;
        say(**folders ? de_start_up(&options) : de_editor_create(NULL, &editor));
    }
    plain_hash();
}

void misuse(void) {
    de_start_options unsized = {0, NULL}, newer = {sizeof newer + 8, NULL};
    de_car_state cars[CARS];
    de_sim *sim;
    size_t count = 0;
    say(de_check_version(DE_API_VERSION));
    say(de_check_version(DE_API_VERSION + 1));
    say(de_check_version(0));
    say(de_start_up(&unsized));
    say(de_start_up(&newer));
    sim = traffic((de_frame)DE_FRAME_NATIVE, 0);
    OK(de_sim_step(sim, DT));
    say(de_sim_step(NULL, DT));
    say(de_sim_read_cars(sim, cars, CARS, NULL));
    say(de_sim_read_cars(sim, cars, 1, &count));
    EXPECT(count == CARS);
    OK(de_sim_read_cars(sim, cars, CARS, &count));
    OK(de_sim_destroy(sim));
    say(de_sim_step(sim, DT));
}

/* ----- A host with a Python of its own, which it loads so that nothing else sees it ----- */

void host_python(char **library) {
    void *python = dlopen(library[0], RTLD_NOW | RTLD_LOCAL);
    void (*initialise)(int handles_signals) = dlsym(python, "Py_InitializeEx");
    de_editor *editor;
    say(de_start_up(NULL));
    if (!initialise) return;
    signal(SIGINT, SIG_DFL);
    initialise(0); /* and this thread keeps the GIL */
    plain_hash();
    EXPECT(signal(SIGINT, SIG_DFL) == SIG_DFL);
    EXPECT(((int (*)(const char *))dlsym(python, "PyRun_SimpleString"))("assert 1 + 1 == 2") == 0);
    ((void (*)(void))dlsym(python, "Py_Finalize"))();
    say(de_editor_create(NULL, &editor));
    initialise(0);
    say(de_editor_create(NULL, &editor));
}

/* ----- All that the trimmed runtime has to do with a map ----- */

static void use(de_editor *editor, int workers) {
    de_bake_options options = DE_BAKE_OPTIONS;
    de_network *network;
    de_manifest *manifest;
    de_sim *sim;
    de_bytes glb, document;
    const de_lane *lanes;
    const de_region_bytes *regions;
    size_t lane_count, region_count;
    int64_t region;
    const char *hash;
    options.workers = workers;
    OK(de_editor_to_bytes(editor, &document));
    OK(de_editor_bake(editor, &options, &network));
    OK(de_network_lanes(network, &lanes, &lane_count));
    OK(de_network_surface_glb(network, &glb));
    OK(de_network_split(network, NULL, &manifest, &regions, &region_count));
    OK(de_sim_create_streamed(manifest, NULL, &sim));
    for (const de_region_bytes *next = regions; next < regions + region_count; next++)
        OK(de_sim_load_region(sim, next->bytes.data, next->bytes.length, &region));
    OK(de_sim_populate(sim, BODIES, 0));
    OK(de_sim_step(sim, 1));
    OK(de_sim_state_hash(sim, &hash));
    printf("%zu %zu %zu %zu %s\n", document.length, lane_count, glb.length, region_count, hash);
    fflush(stdout);
}

void maps(char **paths) {
    de_town_options town = DE_TOWN_OPTIONS;
    de_editor *editor;
    const char *schema;
    town.blocks = 2;
    OK(de_script_schema(&schema));
    OK(de_editor_grid_town(&town, &editor));
    use(editor, 2);
    town.blocks = 4;
    OK(de_editor_organic_town(&town, &editor));
    use(editor, 1);
    for (; *paths; paths++) {
        static char data[64 << 20];
        FILE *file = fopen(*paths, "rb");
        OK(de_editor_from_bytes(data, fread(data, 1, sizeof data, file), NULL, &editor));
        fclose(file);
        use(editor, 1);
    }
}
