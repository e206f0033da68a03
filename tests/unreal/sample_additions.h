/* What test_codegen.py adds to drivengine.h: each kind of declaration, on a subject that is new. */

/* ----- Sample walkers: people on foot ----- */

/* How a walker moves. */
typedef uint8_t de_sample_gait;
enum { DE_SAMPLE_GAIT_STROLL = 1, DE_SAMPLE_GAIT_RUN = 2 /* up to 4.5 m/s, if it can */ };

/* Someone on foot. */
typedef struct de_sample_walker {
    uint32_t size;
    de_sample_gait gait;
    double height, reach; /* 1 to 2.2 m; a de_area may hold it */
    /* Whether `gait` is
     * kept. */
    bool is_stubborn;
    de_vec3 facing;
} de_sample_walker;
#define DE_SAMPLE_WALKER \
    {sizeof(de_sample_walker), DE_SAMPLE_GAIT_STROLL, 1.8, 0, true, {1, 0, 0}}

typedef struct de_sample_trail {
    const char *name;
    const de_vec3 *points;
    size_t points_count;
} de_sample_trail;

/* Add a walker, if there is room. `spec` may be NULL: anyone. ARRIVED follows. */
DE_API de_status de_sim_add_sample_walker(de_sim *sim, const de_sample_walker *spec, bool *found,
                                          int64_t *walker);
DE_API de_status de_sim_sample_trail_of(de_sim *sim, int64_t walker, de_sample_trail *trail);
DE_API de_status de_sim_has_sample_walker(de_sim *sim, int64_t walker, bool *has_walker);
DE_API de_status de_sim_set_sample_path(de_sim *sim, int64_t walker, const de_vec3 *points,
                                        size_t count);
DE_API de_status de_network_sample_trails(de_network *network, const de_sample_trail **trails,
                                          size_t *count);
DE_API de_status de_sim_sample_trails(de_sim *sim, const de_sample_trail **trails, size_t *count);
