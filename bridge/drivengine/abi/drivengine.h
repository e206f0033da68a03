/* DrivEngine: traffic for games that drives the game's own physics cars. C99, and C++.
 *
 * Four rules hold at this boundary:
 *
 * 1. No file system: the host hands over bytes and takes bytes.
 * 2. What has a fixed shape is a typed struct, and numbers that belong together travel together.
 *    Only commands, the driver's decision dump and stored documents are serialised.
 * 3. A query that may find nothing says so in `found`. A bad argument gives a status and a
 *    message, and changes nothing.
 * 4. An optional field has a present flag. No magic number stands for "none".
 *
 * Status   Compare it with DE_OK: zero is never success. A call that fails writes none of its
 *          results, except the `count` of a buffer that is too short.
 * Pointers None may be NULL, except options, an array of no rows, and where a comment says so.
 *          Nothing that you pass is kept beyond the call. Text is UTF-8 and ends in a zero.
 * Handles  Destroy each one that you are given, in any order. A handle that has been destroyed
 *          gives DE_STALE_HANDLE, and never names another object.
 * Threads  Call from any thread. An editor, a replica, or a simulation with its replicators takes
 *          one caller at a time, and a second gets DE_BUSY. The rest may be shared.
 * Buffers  The calls of the frame work on your buffers. Every other array, text and de_bytes is
 *          lent, with all that it points to. It lasts until the same thread makes the same call
 *          on the same handle, or the handle is destroyed.
 * Growth   A struct that begins with `size` may gain members at its end. Set `size` to its
 *          sizeof, also where it is a result. No other struct, and no call, will ever change.
 *          Enumerations may gain values, so pass over those that you do not know.
 * Units    Everything is in the object's de_frame, and times are seconds. Limits that are given
 *          here are in metres.
 */
#ifndef DRIVENGINE_H
#define DRIVENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef DE_API
#if defined(_WIN32)
#define DE_API __declspec(dllimport)
#else
#define DE_API __attribute__((visibility("default")))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ======================================== The library ======================================== */

/* It goes up with each release that adds to this header. */
#define DE_API_VERSION 2

typedef int32_t de_status;
enum {
    DE_OK = 1,
    DE_BAD_ARGUMENT = 2, /* not finite, out of range, or wrong for the state of things */
    DE_UNKNOWN_ID = 3,   /* an id names nothing, or something that is gone */
    DE_BAD_MAP = 4,      /* bytes cannot be read */
    DE_BAD_COMMAND = 5,  /* a command does not fit the road document */
    DE_NULL_POINTER = 6,
    DE_SHORT_BUFFER = 7, /* `count` says how many rows are needed */
    DE_STALE_HANDLE = 8, /* destroyed, or of another kind */
    DE_BUSY = 9,
    DE_WRONG_VERSION = 10, /* the library is older than the header */
    DE_NO_RUNTIME = 11,    /* the runtime is missing or broken, or its Python has shut down */
    DE_OUT_OF_MEMORY = 12,
    DE_INTERNAL_ERROR = 13, /* a fault of ours: please report the message */
    DE_BAD_SAVE = 14,       /* a snapshot or recording is damaged, or from another map */
    DE_NOT_INCLUDED = 15,   /* it needs import, editing or baking, and the SDK is game-only */
    DE_BAD_PACKET = 16      /* it is damaged, from another release, or sent the wrong way */
};

/* Why this thread's last failing call failed, or "". It lasts until the next one fails. */
DE_API const char *de_error_message(void);

/* Pass DE_API_VERSION. It is DE_OK if the library has all that the header declares. */
DE_API de_status de_check_version(uint32_t api_version);

typedef struct de_start_options {
    uint32_t size;
    const char *runtime_folder; /* NULL: the SDK's `runtime`, found from the library's place */
} de_start_options;
#define DE_START_OPTIONS {sizeof(de_start_options), NULL}

/* Load the runtime, which takes up to a second. It is the only time at which files are read.
 * Any call below does this by itself; call it earlier to choose the moment. In a process that has
 * a Python of its own, start that one first. Never unload the library. */
DE_API de_status de_start_up(const de_start_options *options);

/* ========================================== Basics =========================================== */

typedef struct de_sim de_sim;           /* traffic on one network */
typedef struct de_editor de_editor;     /* a road document with its history */
typedef struct de_network de_network;   /* what an editor bakes */
typedef struct de_manifest de_manifest; /* the part of a split network that is always at hand */
typedef struct de_recording de_recording;
typedef struct de_replicator de_replicator; /* a server's end of one client's connection */
typedef struct de_replica de_replica;       /* a client's picture of the server's traffic */

typedef struct de_vec3 {
    double x, y, z;
} de_vec3;

typedef struct de_quat {
    double x, y, z, w;
} de_quat;

typedef struct de_bytes {
    const void *data;
    size_t length;
} de_bytes;

typedef int8_t de_axis;
enum {
    DE_AXIS_X = 1,
    DE_AXIS_Y = 2,
    DE_AXIS_Z = 3,
    DE_AXIS_MINUS_X = -1,
    DE_AXIS_MINUS_Y = -2,
    DE_AXIS_MINUS_Z = -3
};

/* How the host measures the world. Its handedness follows from the three axes. */
typedef struct de_frame {
    double units_per_metre;
    de_axis east, north, up; /* where the map's +x, +y and +z point */
    de_axis model_forward;   /* where an unrotated car faces */
    bool degrees;            /* for angles and angular velocities */
    de_vec3 origin;          /* the host's, in the map's metres */
} de_frame;
#define DE_FRAME_NATIVE {1, DE_AXIS_X, DE_AXIS_Y, DE_AXIS_Z, DE_AXIS_X, false, {0, 0, 0}}
#define DE_FRAME_UNREAL {100, DE_AXIS_X, DE_AXIS_MINUS_Y, DE_AXIS_Z, DE_AXIS_X, true, {0, 0, 0}}
#define DE_FRAME_UNITY {1, DE_AXIS_X, DE_AXIS_Z, DE_AXIS_Y, DE_AXIS_Z, true, {0, 0, 0}}
#define DE_FRAME_GODOT {1, DE_AXIS_X, DE_AXIS_MINUS_Z, DE_AXIS_Y, DE_AXIS_Z, false, {0, 0, 0}}
#define DE_FRAME_PANDA3D {1, DE_AXIS_X, DE_AXIS_Y, DE_AXIS_Z, DE_AXIS_Y, true, {0, 0, 0}}

/* Hears the share of some work that is done, from 0 to 1. `call` may be NULL. It must not throw. */
typedef struct de_progress {
    void (*call)(void *user, double share);
    void *user;
} de_progress;

/* An upright cylinder. */
typedef struct de_area {
    de_vec3 centre;
    double radius;
    double height; /* half of it above the centre; without one, every deck */
    bool has_height;
} de_area;

/* A point on a lane's centre line. */
typedef struct de_lane_place {
    int64_t lane;
    double distance; /* from the lane's start, seen from above */
} de_lane_place;

/* It decides which lanes a vehicle may use, and which turns it is sent through. */
typedef uint8_t de_vehicle_class;
enum {
    DE_VEHICLE_CLASS_CAR = 0,
    DE_VEHICLE_CLASS_VAN = 1,
    DE_VEHICLE_CLASS_BUS = 2,
    DE_VEHICLE_CLASS_TRUCK = 3,
    DE_VEHICLE_CLASS_MOTORBIKE = 4,
    DE_VEHICLE_CLASS_BICYCLE = 5,
    DE_VEHICLE_CLASS_ARTICULATED = 6 /* a tractor with a semi-trailer */
};

/* Whom a vehicle works for. Dispatch sends any that is not a civilian's. */
typedef uint8_t de_service;
enum {
    DE_SERVICE_CIVILIAN = 0,
    DE_SERVICE_POLICE = 1,
    DE_SERVICE_FIRE = 2,
    DE_SERVICE_AMBULANCE = 3
};

/* ======================================== The editor ========================================= */

/* ----- Documents: opening and saving one ----- */

typedef struct de_editor_options {
    uint32_t size;
    de_frame frame;
} de_editor_options;
#define DE_EDITOR_OPTIONS {sizeof(de_editor_options), DE_FRAME_NATIVE}

typedef struct de_import_options {
    uint32_t size;
    de_frame frame;
    de_progress on_progress;
} de_import_options;
#define DE_IMPORT_OPTIONS {sizeof(de_import_options), DE_FRAME_NATIVE, {NULL, NULL}}

typedef struct de_town_options {
    uint32_t size;
    de_frame frame;
    int32_t blocks; /* a side */
    bool left_hand;
    uint64_t seed;
} de_town_options;
#define DE_TOWN_OPTIONS {sizeof(de_town_options), DE_FRAME_NATIVE, 5, false, 1}

/* An empty document. */
DE_API de_status de_editor_create(const de_editor_options *options, de_editor **editor);
/* Open a road document, OpenDRIVE or a SUMO net, gzipped or not. */
DE_API de_status de_editor_from_bytes(const void *data, size_t length,
                                      const de_import_options *options, de_editor **editor);
/* Blocks of 120 m, with two lanes each way and signals. */
DE_API de_status de_editor_grid_town(const de_town_options *options, de_editor **editor);
/* Hills and winding streets; from 4 blocks up, with arterials, roundabouts and a flyover. */
DE_API de_status de_editor_organic_town(const de_town_options *options, de_editor **editor);
/* A second handle on the same document and history, that speaks another frame. */
DE_API de_status de_editor_in_frame(de_editor *editor, const de_frame *frame, de_editor **other);
DE_API de_status de_editor_destroy(de_editor *editor);

DE_API de_status de_editor_frame(de_editor *editor, de_frame *frame);
/* The document as versioned JSON, which is always in the native frame: the map's metres. */
DE_API de_status de_editor_to_bytes(de_editor *editor, de_bytes *document);

typedef uint8_t de_problem_kind;
enum {
    DE_PROBLEM_KIND_UNRESOLVABLE_SLOTS = 1,
    DE_PROBLEM_KIND_FOLDED_OFFSET = 2,
    DE_PROBLEM_KIND_TURN_TOO_TIGHT = 3,
    DE_PROBLEM_KIND_BAD_MOVEMENT = 4,
    DE_PROBLEM_KIND_NO_SIGNAL = 5,
    DE_PROBLEM_KIND_REPAIRED = 6
};

typedef struct de_problem {
    de_problem_kind kind;
    int64_t source; /* the road or junction */
    de_vec3 point;
    const char *message; /* lengths in it are metres */
} de_problem;

/* What had to be changed in an imported map to make it drivable. */
DE_API de_status de_editor_repairs(de_editor *editor, const de_problem **repairs, size_t *count);

/* ----- Documents: reading one ----- */

typedef uint8_t de_road_end;
enum { DE_ROAD_END_START = 0, DE_ROAD_END_END = 1 };

typedef struct de_port {
    int64_t road;
    de_road_end end;
} de_port;

DE_API de_status de_editor_road_ids(de_editor *editor, const int64_t **ids, size_t *count);
DE_API de_status de_editor_junction_ids(de_editor *editor, const int64_t **ids, size_t *count);
DE_API de_status de_editor_signal_plan_ids(de_editor *editor, const int64_t **ids, size_t *count);
/* A part comes as JSON, in the shape that commands give it. */
DE_API de_status de_editor_road(de_editor *editor, int64_t road, const char **json);
DE_API de_status de_editor_junction(de_editor *editor, int64_t junction, const char **json);
DE_API de_status de_editor_signal_plan(de_editor *editor, int64_t plan, const char **json);
/* The junction that a road's end is attached to. */
DE_API de_status de_editor_junction_at(de_editor *editor, const de_port *port, bool *found,
                                       int64_t *junction);

/* ----- Editing: commands and their history ----- */

/* What one command made, if it made anything. */
typedef struct de_made {
    int64_t id;
    bool has_id;
} de_made;

/* The JSON Schema of a script's line, and so of every command. */
DE_API de_status de_script_schema(const char **json);
/* Run one command, or a JSON array of them, as one step of the history. All run, or none. */
DE_API de_status de_editor_apply(de_editor *editor, const char *commands, const de_made **made,
                                 size_t *count);
/* Run JSON Lines, each line as one step. A bad line is named, and then none has run. */
DE_API de_status de_editor_run_script(de_editor *editor, const void *script, size_t length,
                                      const de_made **made, size_t *count);

/* Open a transaction: all up to its commit is one step. Transactions may nest. */
DE_API de_status de_editor_begin(de_editor *editor, const char *label);
DE_API de_status de_editor_commit(de_editor *editor);
/* Close the transaction, and leave the document as it was at its beginning. */
DE_API de_status de_editor_rollback(de_editor *editor);
/* Take back the last step, if there is one. */
DE_API de_status de_editor_undo(de_editor *editor, bool *was_undone);
DE_API de_status de_editor_redo(de_editor *editor, bool *was_redone);
/* What undo would take back: a transaction's label, or a command's name. */
DE_API de_status de_editor_undo_label(de_editor *editor, bool *found, const char **label);
DE_API de_status de_editor_redo_label(de_editor *editor, bool *found, const char **label);
/* It names the document's state. Undo brings it back, so it tells whether work is unsaved. */
DE_API de_status de_editor_revision(de_editor *editor, int64_t *revision);

/* ----- Editing: baking. Only what has changed since the last bake is baked again. ----- */

typedef struct de_bake_options {
    uint32_t size;
    int32_t workers; /* above 1, on Linux, your process is forked: for tools, not for games */
    de_progress on_progress;
} de_bake_options;
#define DE_BAKE_OPTIONS {sizeof(de_bake_options), 1, {NULL, NULL}}

/* Turn the document into lanes. What cannot be driven is closed: see de_network_problems. */
DE_API de_status de_editor_bake(de_editor *editor, const de_bake_options *options,
                                de_network **network);
/* Bake for about so long. Until the network is found, call it again in the next frame. */
DE_API de_status de_editor_bake_for(de_editor *editor, double seconds, bool *found,
                                    de_network **network);
/* From 0 to 1. */
DE_API de_status de_editor_bake_progress(de_editor *editor, double *share);

/* ======================================== The network ======================================== */

/* ----- Documents: what was baked from one ----- */

typedef struct de_network_options {
    uint32_t size;
    de_frame frame;
} de_network_options;
#define DE_NETWORK_OPTIONS {sizeof(de_network_options), DE_FRAME_NATIVE}

/* A whole baked network, so that a game need not bake. The bytes are for one release. */
DE_API de_status de_network_from_bytes(const void *data, size_t length,
                                       const de_network_options *options, de_network **network);
DE_API de_status de_network_to_bytes(de_network *network, de_bytes *bytes);

DE_API de_status de_network_in_frame(de_network *network, const de_frame *frame,
                                     de_network **other);
/* Simulations that drive on it go on doing so. */
DE_API de_status de_network_destroy(de_network *network);

DE_API de_status de_network_frame(de_network *network, de_frame *frame);
/* What the bake had to close. */
DE_API de_status de_network_problems(de_network *network, const de_problem **problems,
                                     size_t *count);

/* ----- Lanes. A simulation answers for what is loaded, and minds the closed areas. ----- */

typedef uint8_t de_turn;
enum { DE_TURN_STRAIGHT = 0, DE_TURN_LEFT = 1, DE_TURN_RIGHT = 2, DE_TURN_U_TURN = 3 };

/* What a driver does at the line before a connector. */
typedef uint8_t de_rule;
enum {
    DE_RULE_FREE = 0,
    DE_RULE_GIVE_WAY = 1,
    DE_RULE_STOP = 2,
    DE_RULE_SIGNAL = 3,
    DE_RULE_MERGE = 4 /* give way, but without slowing down to look */
};

typedef uint8_t de_road_type;
enum { DE_ROAD_TYPE_STREET = 0, DE_ROAD_TYPE_MOTORWAY = 1, DE_ROAD_TYPE_OFF_ROAD = 2 };

typedef struct de_lane {
    int64_t lane;
    int64_t source;   /* the road or junction that it comes from */
    int64_t approach; /* the lane that leads into it, if it is a connector */
    double length;
    double speed_limit;
    uint8_t classes;   /* bit k is set if vehicle class k is sent along it; 0 means closed */
    bool is_connector; /* it leads through a junction */
    de_turn turn;
    de_rule rule;
    de_road_type road_type;
    bool is_one_way; /* its road has no lane in the other direction */
    bool is_entry;   /* cars enter the map at its start */
    bool is_exit;
} de_lane;

/* Where the light of a connector belongs: the middle of its stop line, facing as its traffic. */
typedef struct de_light {
    int64_t lane;     /* the connector, which names the light */
    int64_t approach; /* the lane that leads into it */
    de_vec3 position;
    double yaw;
    double width;
    de_turn turn;
} de_light;

/* Where a car would stand, and the yaw that it would have there. */
typedef struct de_pose {
    de_vec3 position;
    double yaw;
} de_pose;

/* A place on a lane, and the place abreast of it on the nearest lane the other way. */
typedef struct de_lane_pair {
    de_lane_place along;
    de_lane_place against;
    bool has_against;
} de_lane_pair;

/* Lanes of which each leads into the next or lies beside it. */
typedef struct de_route {
    const int64_t *lanes;
    size_t lanes_count;
    double seconds; /* with no traffic and no lights */
} de_route;

DE_API de_status de_network_left_hand(de_network *network, bool *left_hand);

/* Every driving lane and connector, in order of id. */
DE_API de_status de_network_lanes(de_network *network, const de_lane **lanes, size_t *count);
DE_API de_status de_sim_lanes(de_sim *sim, const de_lane **lanes, size_t *count);

/* One for each connector that a signal governs. */
DE_API de_status de_network_lights(de_network *network, const de_light **lights, size_t *count);
DE_API de_status de_sim_lights(de_sim *sim, const de_light **lights, size_t *count);

/* The nearest place that is open to the class, `within` a reach of at most 10 km. */
DE_API de_status de_network_nearest_lane(de_network *network, const de_vec3 *point, double within,
                                         de_vehicle_class vehicle_class, bool *found,
                                         de_lane_place *place);
DE_API de_status de_sim_nearest_lane(de_sim *sim, const de_vec3 *point, double within,
                                     de_vehicle_class vehicle_class, bool *found,
                                     de_lane_place *place);

/* The lane that best fits a car at this point and yaw, and the one that opposes it. */
DE_API de_status de_network_lane_pair(de_network *network, const de_vec3 *point, double yaw,
                                      double within, de_vehicle_class vehicle_class, bool *found,
                                      de_lane_pair *pair);
DE_API de_status de_sim_lane_pair(de_sim *sim, const de_vec3 *point, double yaw, double within,
                                  de_vehicle_class vehicle_class, bool *found, de_lane_pair *pair);

/* A place outside the junctions. One seed gives one place. `area` may be NULL: anywhere. */
DE_API de_status de_network_random_place(de_network *network, uint64_t seed, const de_area *area,
                                         de_vehicle_class vehicle_class, bool *found,
                                         de_lane_place *place);
DE_API de_status de_sim_random_place(de_sim *sim, uint64_t seed, const de_area *area,
                                     de_vehicle_class vehicle_class, bool *found,
                                     de_lane_place *place);

DE_API de_status de_network_pose_of(de_network *network, const de_lane_place *place, de_pose *pose);
DE_API de_status de_sim_pose_of(de_sim *sim, const de_lane_place *place, de_pose *pose);

/* The quickest way. It may begin on a lane that is closed to the class, but never ends on one. */
DE_API de_status de_network_route(de_network *network, const de_lane_place *start,
                                  const de_lane_place *goal, de_vehicle_class vehicle_class,
                                  bool *found, de_route *route);
DE_API de_status de_sim_route(de_sim *sim, const de_lane_place *start, const de_lane_place *goal,
                              de_vehicle_class vehicle_class, bool *found, de_route *route);

/* A junction at which there is a choice, or the route turns. */
typedef struct de_route_turn {
    de_vec3 position; /* where the route enters it */
    double distance;  /* from the route's start */
    de_turn turn;
    bool is_roundabout;
} de_route_turn;

/* The way from one place to another. Lengths are seen from above. */
typedef struct de_directions {
    const de_vec3 *points;
    size_t points_count;
    const de_route_turn *turns;
    size_t turns_count;
    double length;
    double seconds; /* with no traffic and no lights */
} de_directions;

/* The quickest way as one unbroken line with its turns, for a GPS. */
DE_API de_status de_network_directions(de_network *network, const de_lane_place *start,
                                       const de_lane_place *goal, de_vehicle_class vehicle_class,
                                       bool *found, de_directions *directions);
DE_API de_status de_sim_directions(de_sim *sim, const de_lane_place *start,
                                   const de_lane_place *goal, de_vehicle_class vehicle_class,
                                   bool *found, de_directions *directions);

/* ----- Zones: named parts of a map, such as districts ----- */

/* An upright prism. */
typedef struct de_zone {
    const char *name;
    const de_vec3 *outline;
    size_t outline_count;
    double height; /* above the outline's lowest point; without one, every deck */
    bool has_height;
} de_zone;

typedef struct de_zone_relations {
    const char *parent; /* the smallest zone that contains all of it */
    bool has_parent;
    const char *const *children;
    size_t children_count;
    const char *const *leads_into; /* the zones that a lane enters straight from this one */
    size_t leads_into_count;
} de_zone_relations;

/* The smallest comes first. */
DE_API de_status de_network_zones(de_network *network, const de_zone **zones, size_t *count);
DE_API de_status de_manifest_zones(de_manifest *manifest, const de_zone **zones, size_t *count);
DE_API de_status de_sim_zones(de_sim *sim, const de_zone **zones, size_t *count);

/* Those that hold a point, the smallest first. */
DE_API de_status de_network_zones_at(de_network *network, const de_vec3 *point,
                                     const char *const **names, size_t *count);
DE_API de_status de_manifest_zones_at(de_manifest *manifest, const de_vec3 *point,
                                      const char *const **names, size_t *count);
DE_API de_status de_sim_zones_at(de_sim *sim, const de_vec3 *point, const char *const **names,
                                 size_t *count);

DE_API de_status de_network_zone_relations(de_network *network, const char *zone,
                                           de_zone_relations *relations);
DE_API de_status de_manifest_zone_relations(de_manifest *manifest, const char *zone,
                                            de_zone_relations *relations);
DE_API de_status de_sim_zone_relations(de_sim *sim, const char *zone, de_zone_relations *relations);

/* The zone that one of the document's named mappings gives for a zone. */
DE_API de_status de_network_mapped_zone(de_network *network, const char *mapping, const char *zone,
                                        bool *found, const char **mapped);
DE_API de_status de_manifest_mapped_zone(de_manifest *manifest, const char *mapping,
                                         const char *zone, bool *found, const char **mapped);
DE_API de_status de_sim_mapped_zone(de_sim *sim, const char *mapping, const char *zone, bool *found,
                                    const char **mapped);

/* ----- Drawing. Where a call takes a `batch`, NULL means all of them. ----- */

/* A square of the map. Its digest changes only with what is drawn, so keep what you have built. */
typedef struct de_batch {
    int64_t batch;
    int64_t digest;
} de_batch;

typedef uint8_t de_line_kind;
enum {
    DE_LINE_KIND_LANE = 0, /* centre lines run in driving order */
    DE_LINE_KIND_CONNECTOR = 1,
    DE_LINE_KIND_CLOSED = 2, /* a lane or a connector that no vehicle can drive */
    DE_LINE_KIND_EDGE = 3
};

typedef struct de_line {
    de_vec3 start, end;
    int64_t lane;
    bool has_lane;
    de_line_kind kind;
} de_line;

typedef int64_t de_material;
enum {
    DE_MATERIAL_ASPHALT = 0,
    DE_MATERIAL_PAVEMENT = 1,
    DE_MATERIAL_MEDIAN = 2,
    DE_MATERIAL_KERB = 3
};

typedef struct de_triangle {
    de_vec3 corners[3]; /* anticlockwise, seen from outside */
    de_material material;
} de_triangle;

typedef int64_t de_paint;
enum {
    DE_PAINT_EDGE = 0,
    DE_PAINT_SOLID = 1,
    DE_PAINT_DASHED = 2,
    DE_PAINT_CENTRE = 3, /* between opposing lanes */
    DE_PAINT_STOP_LINE = 4,
    DE_PAINT_GIVE_WAY_LINE = 5
};

typedef struct de_marking {
    de_vec3 start, end;
    double along; /* how far along its line it starts, to keep dashes in step */
    de_paint paint;
} de_marking;

/* What people walk on. The last three are crossings. */
typedef uint8_t de_walkway_kind;
enum {
    DE_WALKWAY_KIND_PAVEMENT = 0,
    DE_WALKWAY_KIND_VERGE = 1,    /* beside a street with no pavement; not part of the surface */
    DE_WALKWAY_KIND_UNMARKED = 2, /* people wait for a gap */
    DE_WALKWAY_KIND_ZEBRA = 3,    /* drivers give way */
    DE_WALKWAY_KIND_SIGNALLED = 4
};

/* A point of a walkway's centre line. Those of one walkway follow one another. */
typedef struct de_walkway_point {
    int64_t walkway;
    de_vec3 position;
    double distance;
    double width;
    de_walkway_kind kind;
} de_walkway_point;

typedef uint8_t de_bay_kind;
enum {
    DE_BAY_KIND_PARKING = 0,
    DE_BAY_KIND_STOP = 1, /* buses stand in the lane */
    DE_BAY_KIND_LAY_BY = 2
};

/* A parking bay or a bus stop. A stop in the lane lies on that lane's centre line. */
typedef struct de_bay {
    int64_t bay;
    int64_t lane;
    de_vec3 position;
    double yaw;
    double length, width;
    de_bay_kind kind;
    bool is_on_left;
} de_bay;

/* A bus line as it is baked. After its last stop it begins again. */
typedef struct de_bus_route {
    const char *name;
    const int64_t *stops; /* the ids of bays */
    size_t stops_count;
} de_bus_route;

typedef uint8_t de_speed_unit;
enum {
    DE_SPEED_UNIT_KMH = 0,
    DE_SPEED_UNIT_MPH = 1
};

/* What people call a road. A long street is many roads with one name. */
typedef struct de_street_name {
    int64_t road; /* the `source` of its lanes */
    const char *name;
} de_street_name;

typedef uint8_t de_footprint_kind;
enum {
    DE_FOOTPRINT_KIND_BUILDING = 0,
    DE_FOOTPRINT_KIND_WATER = 1,
    DE_FOOTPRINT_KIND_PARK = 2
};

/* A corner of a building, of water or of a park. Those of one ring follow one another. */
typedef struct de_footprint_point {
    int64_t footprint;
    int64_t ring; /* 0 is the outline, and the others are holes */
    de_vec3 position;
    double height; /* of a building's roof */
    de_footprint_kind kind;
} de_footprint_point;

typedef struct de_lane_point {
    int64_t lane;
    de_vec3 position;
    double distance;
    double width;
} de_lane_point;

/* A car on the connector `lane` can touch one on `other` from when its nose is `enter` along it,
 * until its tail is `leave` along it. */
typedef struct de_conflict {
    int64_t lane;
    int64_t other;
    double enter;
    double leave;
    bool gives_way; /* by the junction's rules, lights apart */
} de_conflict;

DE_API de_status de_network_batches(de_network *network, const de_batch **batches, size_t *count);
/* The lanes and their edges, to within 2 cm. */
DE_API de_status de_network_lines(de_network *network, const int64_t *batch, const de_line **lines,
                                  size_t *count);
/* Roads, pavements and kerbs, to draw and to collide with. */
DE_API de_status de_network_surface(de_network *network, const int64_t *batch,
                                    const de_triangle **triangles, size_t *count);
DE_API de_status de_network_markings(de_network *network, const int64_t *batch,
                                     const de_marking **markings, size_t *count);
/* Pavements and crossings. */
DE_API de_status de_network_walkways(de_network *network, const int64_t *batch,
                                     const de_walkway_point **points, size_t *count);
/* Parking bays and bus stops. */
DE_API de_status de_network_bays(de_network *network, const int64_t *batch, const de_bay **bays,
                                 size_t *count);
/* In order of name. */
DE_API de_status de_network_bus_lines(de_network *network, const de_bus_route **lines,
                                      size_t *count);
/* The lanes' centre lines to within 1 cm, in driving order. */
DE_API de_status de_network_lane_points(de_network *network, const de_lane_point **points,
                                        size_t *count);
/* Where cars on two connectors cross or merge, once for each of them. */
DE_API de_status de_network_conflicts(de_network *network, const de_conflict **conflicts,
                                      size_t *count);
/* The surface and its markings as binary glTF 2.0, in glTF's units and axes. */
DE_API de_status de_network_surface_glb(de_network *network, de_bytes *glb);
/* What the map's signs are written in, for your own signs and speedometer. */
DE_API de_status de_network_speed_unit(de_network *network, de_speed_unit *unit);
/* Of each road that has one, in order of the roads' ids. */
DE_API de_status de_network_street_names(de_network *network, const de_street_name **names,
                                         size_t *count);
/* The map's buildings, water and parks as it drew them, so one may overlap a road. */
DE_API de_status de_network_footprints(de_network *network, const de_footprint_point **points,
                                       size_t *count);
/* The surface as binary glTF 2.0, with the footprints and an empty node on each named road. Roads
 * are cut out of the footprints. A game-only SDK cannot do that, and refuses. */
DE_API de_status de_network_scenery_glb(de_network *network, de_bytes *glb);

/* ----- Streaming: splitting a network. The bytes are a cache for one version. ----- */

typedef struct de_region_bytes {
    int64_t region;
    de_bytes bytes;
} de_region_bytes;

typedef struct de_region {
    int64_t region;
    de_vec3 corners[2]; /* the lowest and the highest of a box that covers its lanes */
} de_region;

typedef struct de_manifest_options {
    uint32_t size;
    de_frame frame;
} de_manifest_options;
#define DE_MANIFEST_OPTIONS {sizeof(de_manifest_options), DE_FRAME_NATIVE}

/* Regions are squares of this `size`, from 50 m to 5 km. It may be NULL: 300 m. */
DE_API de_status de_network_split(de_network *network, const double *size, de_manifest **manifest,
                                  const de_region_bytes **regions, size_t *count);
DE_API de_status de_manifest_from_bytes(const void *data, size_t length,
                                        const de_manifest_options *options, de_manifest **manifest);
DE_API de_status de_manifest_to_bytes(de_manifest *manifest, de_bytes *bytes);
DE_API de_status de_manifest_destroy(de_manifest *manifest);

DE_API de_status de_manifest_frame(de_manifest *manifest, de_frame *frame);
/* In order of id. Ids count from 1. */
DE_API de_status de_manifest_regions(de_manifest *manifest, const de_region **regions,
                                     size_t *count);
/* The region that holds a lane's road or junction. */
DE_API de_status de_manifest_region_of(de_manifest *manifest, int64_t lane, bool *found,
                                       int64_t *region);

/* ====================================== The simulation ======================================= */

typedef struct de_sim_options {
    uint32_t size;
    de_frame frame;
    uint64_t seed;
    int64_t threads; /* that share a step, from 1 to 64. The result is the same for any number. */
} de_sim_options;
#define DE_SIM_OPTIONS {sizeof(de_sim_options), DE_FRAME_NATIVE, 1, 1}

DE_API de_status de_sim_create(de_network *network, const de_sim_options *options, de_sim **sim);
/* It starts with no region loaded, and asks for them with events. */
DE_API de_status de_sim_create_streamed(de_manifest *manifest, const de_sim_options *options,
                                        de_sim **sim);
DE_API de_status de_sim_destroy(de_sim *sim);

DE_API de_status de_sim_frame(de_sim *sim, de_frame *frame);
/* Move the frame's origin to this point of the map, in metres. No car notices. Shift your own
 * bodies and obstacles with it before you next write them. */
DE_API de_status de_sim_set_origin(de_sim *sim, const de_vec3 *origin);

/* ----- The frame: gather. One bad row refuses them all. ----- */

/* Where a car is and how it moves. */
typedef struct de_transform {
    de_vec3 position; /* the centre of the footprint, at road level */
    de_quat rotation;
    de_vec3 velocity;         /* of `position` */
    de_vec3 angular_velocity; /* about the world's axes */
    bool grounded;
} de_transform;

typedef struct de_car_transform {
    int64_t car;
    de_transform transform;
} de_car_transform;

/* A box that traffic has to avoid: the player, a pedestrian, debris. At most 100 m. */
typedef struct de_obstacle {
    de_vec3 position;
    de_quat rotation;
    de_vec3 velocity;
    double length, width;
} de_obstacle;

/* A camera round which cars and bodies are spent. */
typedef struct de_viewer {
    de_vec3 position;
    de_vec3 velocity;
    de_vec3 direction;    /* the axis of its view cone, of any length */
    double field_of_view; /* across the whole cone, so a camera's diagonal one */
    double view_distance; /* beyond which it sees no car */
} de_viewer;

/* Two opposite corners of a rectangle, seen from above, whose sides run along the axes. */
typedef struct de_ground_tile {
    de_vec3 corners[2];
} de_ground_tile;

typedef struct de_contact {
    int64_t car;
    int64_t other_car;
    bool has_other_car;
} de_contact;

/* A contact, and how hard it was. */
typedef struct de_impact {
    int64_t car;
    int64_t other_car;
    double speed; /* at which the two bodies met, along the normal of their contact */
    bool has_other_car;
} de_impact;

/* Say where the physical cars are. */
DE_API de_status de_sim_write_transforms(de_sim *sim, const de_car_transform *transforms,
                                         size_t count);
/* Then, where the trailers of physical lorries are. One that is left out follows its tractor. */
DE_API de_status de_sim_write_trailers(de_sim *sim, const de_car_transform *transforms,
                                       size_t count);
/* This and the next two each replace the list before. */
DE_API de_status de_sim_write_obstacles(de_sim *sim, const de_obstacle *obstacles, size_t count);
DE_API de_status de_sim_write_viewers(de_sim *sim, const de_viewer *viewers, size_t count);
/* Say where bodies have something to stand on. With no tiles, that is nowhere. */
DE_API de_status de_sim_write_ground(de_sim *sim, const de_ground_tile *tiles, size_t count);
/* Forget the tiles, as at the start. */
DE_API de_status de_sim_set_ground_everywhere(de_sim *sim);
/* Report the touches that began since the last step. Their drivers brake for 1.5 s. */
DE_API de_status de_sim_write_contacts(de_sim *sim, const de_contact *contacts, size_t count);
/* The same with their strengths; use one call or the other. Nobody brakes for a scrape, of less
 * than 1 m/s, and a crash stops a driver for up to 4 s. */
DE_API de_status de_sim_write_impacts(de_sim *sim, const de_impact *impacts, size_t count);

/* ----- The frame: step ----- */

/* Advance by `dt` seconds. A long step is subdivided, and clamped to one second. */
DE_API de_status de_sim_step(de_sim *sim, double dt);

/* ----- The frame: scatter. Each read fills the start of a buffer, and sets `count`. ----- */

typedef struct de_controls {
    int64_t car;
    double steering; /* -1 to 1, positive to the driver's right in every frame */
    double throttle; /* -1 to 1, negative in reverse */
    double brake;    /* 0 to 1, and 0 whenever there is throttle */
} de_controls;

/* Who moves a car. */
typedef uint8_t de_body;
enum {
    DE_BODY_KINEMATIC = 0, /* the built-in bicycle model */
    DE_BODY_PENDING = 1,   /* the same, until the host confirms or refuses a body */
    DE_BODY_PHYSICAL = 2   /* the host's physics */
};

typedef uint8_t de_indicator;
enum { DE_INDICATOR_OFF = 0, DE_INDICATOR_LEFT = 1, DE_INDICATOR_RIGHT = 2 };

/* Who works a car's wheel and pedals. */
typedef uint8_t de_command_source;
enum {
    DE_COMMAND_SOURCE_AI = 0,
    DE_COMMAND_SOURCE_PLAYER = 1, /* the host does, and gets no controls for the car */
    DE_COMMAND_SOURCE_NOBODY = 2
};

typedef uint8_t de_alarm;
enum {
    DE_ALARM_OFF = 0,
    DE_ALARM_LIGHTS = 1,
    DE_ALARM_SIREN = 2 /* with the lights: it drives as in an emergency, and traffic makes way */
};

typedef struct de_car_state {
    int64_t car;
    de_vec3 position;
    de_quat rotation; /* a two-wheeler's leans into a bend */
    de_vec3 velocity;
    double yaw;
    double speed; /* forwards */
    double length, width;
    double steering, throttle, brake;
    int64_t lane;
    double distance; /* of the car's centre along the lane */
    bool has_lane;
    de_body body;
    de_vehicle_class vehicle_class;
    de_indicator indicator;
    bool brake_lights;
    de_command_source command_source;
    de_service service;
    de_alarm alarm;
} de_car_state;

typedef uint8_t de_colour;
enum {
    DE_COLOUR_RED = 1,
    DE_COLOUR_AMBER = 2,
    DE_COLOUR_GREEN = 3,
    DE_COLOUR_DARK = 4 /* the bulb that should be lit is broken, or the light is switched off */
};

/* Bits. */
typedef uint8_t de_bulb;
enum { DE_BULB_RED = 1, DE_BULB_AMBER = 2, DE_BULB_GREEN = 4 };

typedef struct de_signal_state {
    int64_t lane;
    double remaining;   /* seconds until `phase_colour` changes */
    double brightness;  /* 0 to 1 */
    bool has_remaining; /* not where traffic decides, or the colour never changes */
    de_colour colour;   /* what to show */
    de_colour phase_colour; /* what drivers obey */
    de_bulb damage;
    bool is_protected; /* green with right of way over everything that crosses */
    bool pedestrians;  /* they may cross now */
} de_signal_state;

typedef uint8_t de_event_kind;
enum {
    DE_EVENT_KIND_CAR_ADDED = 1,
    DE_EVENT_KIND_CAR_REMOVED = 2,
    DE_EVENT_KIND_BODY_WANTED = 3,   /* the host puts a body there and confirms it, or refuses */
    DE_EVENT_KIND_BODY_RELEASED = 4, /* the car has become kinematic or is about to be removed */
    DE_EVENT_KIND_CAR_LOST = 5,      /* it has lost its lane, and tries to steer back to one */
    DE_EVENT_KIND_RED_LIGHT_RUN = 6,
    DE_EVENT_KIND_HITCH = 7, /* a step was longer than 0.25 s */
    DE_EVENT_KIND_ARRIVED = 8,
    DE_EVENT_KIND_NO_ROUTE = 9,         /* no way leads to its destination, so it has given it up */
    DE_EVENT_KIND_RECOVERY_WANTED = 10, /* the host moves its body to it and confirms, or refuses */
    DE_EVENT_KIND_CAR_RECOVERED = 11,
    DE_EVENT_KIND_HORN = 12,
    DE_EVENT_KIND_REGION_WANTED = 13,   /* the host loads it when it can */
    DE_EVENT_KIND_REGION_UNWANTED = 14, /* the host evicts it when it likes */
    DE_EVENT_KIND_RESPONDER_ASSIGNED = 15,
    DE_EVENT_KIND_RESPONDER_ARRIVED = 16,
    DE_EVENT_KIND_RESPONDER_RELEASED = 17,
    DE_EVENT_KIND_INCIDENT_CLOSED = 18,
    DE_EVENT_KIND_CREW_ON_FOOT = 19, /* it has left its vehicle for the scene */
    DE_EVENT_KIND_TASK_ENDED = 20,
    DE_EVENT_KIND_WAYPOINT_PASSED = 21,
    DE_EVENT_KIND_DRIVER_FRIGHTENED = 22,
    DE_EVENT_KIND_DRIVER_CALMED = 23,
    DE_EVENT_KIND_BUS_ARRIVED = 24, /* at a stop of its line, where it opens its doors */
    DE_EVENT_KIND_BUS_DEPARTED = 25
};

typedef uint8_t de_cause;
enum {
    /* A car was removed. */
    DE_CAUSE_BY_THE_HOST = 1,
    DE_CAUSE_OPEN_END = 2, /* it drove off the map */
    DE_CAUSE_SURPLUS = 3,  /* the budget or the density has come down */
    DE_CAUSE_FAR_AWAY = 4,
    DE_CAUSE_UNSEEN = 5,
    DE_CAUSE_JAMMED = 6,
    DE_CAUSE_AREA_CLEARED = 7,
    DE_CAUSE_REGION_EVICTED = 8,
    /* A car was put back on the lanes, or removed because there was no place for it. */
    DE_CAUSE_OVERTURNED = 9,
    DE_CAUSE_FALLEN = 10,
    DE_CAUSE_OFF_ITS_LANE = 11,
    DE_CAUSE_WEDGED = 12,
    /* A driver sounded the horn. */
    DE_CAUSE_OBSTACLE = 13,
    DE_CAUSE_STALLED_TRAFFIC = 14,
    /* An incident was closed, or a responder released. */
    DE_CAUSE_RESOLVED = 15,
    DE_CAUSE_CANCELLED = 16,  /* by the host, or because the suspect's car is gone */
    DE_CAUSE_NOT_NEEDED = 17, /* the demand has come down; an idle responder is removed so too */
    DE_CAUSE_WRECKED = 18,    /* it is gone, cannot help itself, or fails the readiness gate */
    DE_CAUSE_CUT_OFF = 19,    /* no road leads from it to the scene any more, or it is stuck */
    DE_CAUSE_LEFT_BEHIND = 20, /* by the suspect */
    /* A task ended. It may also be CANCELLED or WRECKED, or end as its car is removed. */
    DE_CAUSE_ARRIVED = 21,
    DE_CAUSE_NO_ROUTE = 22,
    DE_CAUSE_TARGET_GONE = 23,
    DE_CAUSE_CAUGHT = 24,
    DE_CAUSE_RAMMED = 25,
    DE_CAUSE_ESCAPED = 26,
    DE_CAUSE_TIMED_OUT = 27,
    DE_CAUSE_REPLACED = 28,   /* by another task, or by a destination */
    DE_CAUSE_TAKEN_OVER = 29, /* a player has the wheel */
    /* A driver took fright. */
    DE_CAUSE_FROZE = 30,
    DE_CAUSE_BACKED_AWAY = 31,
    DE_CAUSE_FLED = 32,
    DE_CAUSE_NO_RESPONDER = 33, /* an incident was closed, as nobody could be sent to it */
    DE_CAUSE_NO_BAY = 34        /* a task ended, as the driver found nowhere to park */
};

typedef struct de_event {
    double time;
    int64_t car;
    int64_t region;
    int64_t incident;
    bool has_car, has_region, has_incident, has_cause;
    de_event_kind kind;
    de_cause cause;
} de_event;

/* Rows that are enough for the cars that there are, and for those that may be added unasked.
 * Ask again after adding cars, or changing the population or the fleet. */
typedef struct de_capacities {
    uint32_t size;
    size_t cars, controls, signals;
} de_capacities;

DE_API de_status de_sim_capacities(de_sim *sim, de_capacities *capacities);
/* Those of every physical car but the players', in a steady order. */
DE_API de_status de_sim_read_controls(de_sim *sim, de_controls *buffer, size_t capacity,
                                      size_t *count);
DE_API de_status de_sim_read_cars(de_sim *sim, de_car_state *buffer, size_t capacity,
                                  size_t *count);
/* The cars whose centres lie in an area. */
DE_API de_status de_sim_read_cars_in(de_sim *sim, const de_area *area, de_car_state *buffer,
                                     size_t capacity, size_t *count);
/* Every light, in order of lane. */
DE_API de_status de_sim_read_signals(de_sim *sim, de_signal_state *buffer, size_t capacity,
                                     size_t *count);
/* Take the oldest events. Those that do not fit wait for the next call. */
DE_API de_status de_sim_read_events(de_sim *sim, de_event *buffer, size_t capacity, size_t *count);

/* ----- Diagnostics: how things stand, and why ----- */

/* How things stand, and what has happened since the start. */
typedef struct de_stats {
    uint32_t size;
    double time;
    int64_t cars;
    int64_t physical_cars;
    int64_t shortfall; /* ambient cars that are wanted and that are not on the road */
    int64_t contacts;
    int64_t red_light_violations;
    int64_t recoveries;        /* times that a car was put back on the lanes, or replaced */
    int64_t rematches;         /* times that a car strayed from its lane, or was moved off it */
    int64_t recycled;          /* cars that were removed for being far away or unseen */
    int64_t cleared_from_jams; /* cars removed from a jam that nobody watched */
    int64_t lane_changes;
    int64_t reroutes; /* after a missed lane change */
    int64_t creeps;   /* with `other_exits` and `reversals`, the steps that break a wait */
    int64_t other_exits;
    int64_t reversals;
    int64_t hitches;
    double dropped_seconds;
} de_stats;

DE_API de_status de_sim_stats(de_sim *sim, de_stats *stats);
/* How many events were lost by being left unread for too long. None of them needed an answer. */
DE_API de_status de_sim_dropped_events(de_sim *sim, int64_t *dropped);
/* Equal for equal baked bytes and inputs, on any machine with this version, in any language. */
DE_API de_status de_sim_state_hash(de_sim *sim, const char **hash);
/* What a driver is doing, why, and for whom it waits. The shape may change. */
DE_API de_status de_sim_explain(de_sim *sim, int64_t car, const char **json);

/* ----- Cars, one at a time. An id is never used again. ----- */

/* What a driver has to know about a vehicle. It needs no mass, power or gains. */
typedef struct de_vehicle_spec {
    uint32_t size;
    de_vehicle_class vehicle_class;
    de_service service;
    double length;      /* 1.5 to 12 m */
    double width;       /* 0.5 to 2.6 m */
    double wheelbase;   /* 1 to 8 m */
    double axle_offset; /* how far the middle of the wheelbase lies ahead of the centre */
    /* The front wheels turn by `steering_lock` * |steering| ^ `steering_exponent`. */
    double steering_lock;
    double steering_exponent;
    bool has_vehicle_type, has_top_speed, has_most_acceleration, has_most_braking,
        has_most_cornering, has_steering_delay;
    int64_t vehicle_type;     /* the host's own number for it, below 2^31 */
    double top_speed;         /* 2 to 150 m/s; without one, a bus has 100 km/h and a truck 90 */
    double most_acceleration; /* 0.5 to 20 m/s^2 at full throttle, on a dry and level road */
    double most_braking;      /* 1.5 to 30 m/s^2 at full brake, on the same */
    double most_cornering;    /* 1.5 to 30 m/s^2, beyond which it slides or tips */
    double steering_delay;    /* 0 to 0.5 s until the wheels follow, as a first guess */
    /* An articulated lorry needs all four, and the sizes above are then those of its tractor. */
    bool has_hitch, has_trailer_length, has_trailer_wheelbase, has_trailer_overhang;
    double hitch;             /* 0 to 4 m behind the tractor's centre */
    double trailer_length;    /* 6 to 14 m */
    double trailer_wheelbase; /* 4 to 8.2 m from the kingpin back to the middle of the axles */
    double trailer_overhang;  /* 0 to 2.1 m from the kingpin to the trailer's front */
} de_vehicle_spec;

/* A driver's habits. Any values within the limits drive safely. */
typedef struct de_personality {
    uint32_t size;
    double speed_factor;  /* times the speed limit, 0.1 to 1.5 */
    double headway;       /* 1 to 5 s behind the car ahead */
    double queue_gap;     /* 1 to 6 m behind it, when standing */
    double acceleration;  /* 1 to 4 m/s^2 */
    double braking;       /* 1.2 to 3.2 m/s^2, in comfort */
    double cornering;     /* 1 to 4 m/s^2 */
    double amber_braking; /* 2 to 4 m/s^2: the most, to stop for amber */
    double reaction_time; /* 0 to 2.5 s, to a light that turns green */
    double line_gap;      /* 0.5 to 2 m that it stops short of a line */
    double line_offset;   /* -0.3 to 0.3 m to the left of its lane's centre, on average */
    double wander;        /* 0 to 0.3 m by which it sways to either side of that */
} de_personality;

/* Whether a car gets a body. */
typedef uint8_t de_physical;
enum { DE_PHYSICAL_BY_BUDGET = 0, DE_PHYSICAL_ALWAYS = 1, DE_PHYSICAL_NEVER = 2 };

typedef struct de_spawn_options {
    uint32_t size;
    de_physical physical;
    double speed;
} de_spawn_options;
#define DE_SPAWN_OPTIONS {sizeof(de_spawn_options), DE_PHYSICAL_BY_BUDGET, 0}

/* The vehicle that the population uses for a class. */
DE_API de_status de_sim_standard_spec(de_sim *sim, de_vehicle_class vehicle_class,
                                      de_vehicle_spec *spec);
/* Add a car, if there is room for it. `spec` may be NULL: a standard car. */
DE_API de_status de_sim_spawn(de_sim *sim, const de_lane_place *place, const de_vehicle_spec *spec,
                              const de_spawn_options *options, bool *found, int64_t *car);
/* Start driving a body that the host already has. `spec` may be NULL: a standard car. */
DE_API de_status de_sim_adopt(de_sim *sim, const de_transform *transform,
                              const de_vehicle_spec *spec, int64_t *car);
/* An ambient car is replaced elsewhere. */
DE_API de_status de_sim_remove(de_sim *sim, int64_t car);
DE_API de_status de_sim_set_physical(de_sim *sim, int64_t car, de_physical physical);

/* Whether BODY_WANTED or RECOVERY_WANTED still holds. It takes a stale id too. */
DE_API de_status de_sim_wants_body(de_sim *sim, int64_t car, bool *wants_body);
/* Answer either, before the next gather: a body now stands at de_sim_transform_of the car. */
DE_API de_status de_sim_confirm_body(de_sim *sim, int64_t car);
/* Answer either with no: the car stays kinematic, or its body stays where it was. */
DE_API de_status de_sim_refuse_body(de_sim *sim, int64_t car);

DE_API de_status de_sim_has_car(de_sim *sim, int64_t car, bool *has_car);
DE_API de_status de_sim_spec_of(de_sim *sim, int64_t car, de_vehicle_spec *spec);
DE_API de_status de_sim_state_of(de_sim *sim, int64_t car, de_car_state *state);
DE_API de_status de_sim_transform_of(de_sim *sim, int64_t car, de_transform *transform);
/* Where to put an articulated lorry's trailer, when its tractor goes to de_sim_transform_of. */
DE_API de_status de_sim_trailer_transform_of(de_sim *sim, int64_t car, de_transform *transform);
/* A row for each trailer, with the id and the lamps of its tractor. */
DE_API de_status de_sim_trailers(de_sim *sim, const de_car_state **trailers, size_t *count);
DE_API de_status de_sim_personality_of(de_sim *sim, int64_t car, de_personality *personality);
DE_API de_status de_sim_set_personality(de_sim *sim, int64_t car,
                                        const de_personality *personality);

typedef uint8_t de_route_state;
enum {
    DE_ROUTE_STATE_WANDERING = 0,
    DE_ROUTE_STATE_WAITING_FOR_ROADS = 1, /* it pulls up until the regions that it needs come */
    DE_ROUTE_STATE_UNDER_WAY = 2,
    DE_ROUTE_STATE_PARKED = 3
};

/* Send a car to a place. ARRIVED or NO_ROUTE follows. With `stop` it then stays parked, and
 * traffic goes round it, until this is called again. NULL lets it wander again. */
DE_API de_status de_sim_set_destination(de_sim *sim, int64_t car, const de_lane_place *place,
                                        bool stop);
DE_API de_status de_sim_route_state(de_sim *sim, int64_t car, de_route_state *state);

/* ----- Tasks: each ends with exactly one TASK_ENDED, whose cause says how it went ----- */

typedef uint8_t de_task_kind;
enum {
    DE_TASK_KIND_GO_TO = 1,
    DE_TASK_KIND_DRIVE = 2, /* by waypoints, or along a route */
    DE_TASK_KIND_FOLLOW = 3,
    DE_TASK_KIND_ESCORT = 4, /* follow a car that waits for it, and park behind that */
    DE_TASK_KIND_CHASE = 5,
    DE_TASK_KIND_BLOCK = 6, /* get in front, and stop */
    DE_TASK_KIND_RAM = 7,
    DE_TASK_KIND_FLEE = 8,
    DE_TASK_KIND_PULL_OVER = 9,
    DE_TASK_KIND_PARK = 10 /* in a bay near a point */
};

/* What a driver is to do. Its target is either a `car` or a `position`; PULL_OVER has none. */
typedef struct de_driver_task {
    uint32_t size;
    de_task_kind kind;
    bool has_car, has_position, has_distance, has_time_limit;
    bool stops; /* at the end of GO_TO, rather than driving on */
    int64_t car;
    de_vec3 position;
    de_vec3 velocity; /* of a target at `position` */
    double distance;  /* to keep from the target, or to flee by */
    double aside;     /* to the target's left, for a car that races; at most 10 m */
    double time_limit;
} de_driver_task;
#define DE_DRIVER_TASK {sizeof(de_driver_task), DE_TASK_KIND_GO_TO, 0, 0, 0, 0, true, 0, {0, 0, 0}, {0, 0, 0}, 0, 0, 0}

/* How far a driver is with its task. */
typedef struct de_task_state {
    uint32_t size;
    de_task_kind kind;
    int64_t waypoint; /* the index of the next waypoint or lane of a DRIVE, and else 0 */
    double distance;  /* in a straight line, to the target or to that waypoint */
} de_task_state;

/* Tell a driver what to do, in place of any task or destination that it has. */
DE_API de_status de_sim_set_task(de_sim *sim, int64_t car, const de_driver_task *task);
/* Give a driver the task of passing up to 4,096 points in order, each on its nearest road. */
DE_API de_status de_sim_drive_waypoints(de_sim *sim, int64_t car, const de_vec3 *waypoints,
                                        size_t count, bool loops, bool stops);
/* The same along the lanes of a route, up to `end` on the last. NULL is that lane's end. */
DE_API de_status de_sim_drive_route(de_sim *sim, int64_t car, const int64_t *lanes, size_t count,
                                    const double *end, bool loops, bool stops);
/* Say where the target of a car's task now is. If it has no such task, nothing happens. */
DE_API de_status de_sim_move_target(de_sim *sim, int64_t car, const de_vec3 *position,
                                    const de_vec3 *velocity);
/* End a car's task, if it has one, and let it wander. */
DE_API de_status de_sim_cancel_task(de_sim *sim, int64_t car);
DE_API de_status de_sim_task_of(de_sim *sim, int64_t car, bool *found, de_task_state *state);

/* What a driver may do. With any of the last four it races: it picks its own line through the
 * traffic, and corners at the limit of its vehicle. */
typedef struct de_conduct {
    uint32_t size;
    bool has_speed; /* without one, it drives as its habit is */
    double speed;
    bool runs_lights;
    bool runs_signs;
    bool exceeds_limit;
    bool uses_oncoming_lane;
    bool uses_pavements;
    bool uses_open_ground;
} de_conduct;
#define DE_CONDUCT {sizeof(de_conduct), false, 0, false, false, false, false, false, false}
#define DE_CONDUCT_RECKLESS {sizeof(de_conduct), false, 0, true, true, true, true, true, true}

/* As you have set it. A siren, a pursuit or a panic may allow more. */
DE_API de_status de_sim_conduct_of(de_sim *sim, int64_t car, de_conduct *conduct);
/* Say how fast a driver goes and which rules it may break, whatever its task. */
DE_API de_status de_sim_set_conduct(de_sim *sim, int64_t car, const de_conduct *conduct);

/* Frighten the drivers and the people in an area, as gunfire at its centre would. */
DE_API de_status de_sim_report_threat(de_sim *sim, const de_area *area);
/* Let the drivers ahead of the player's car hear its horn. */
DE_API de_status de_sim_sound_horn(de_sim *sim, const de_pose *pose);

/* ----- Gates: tolls, barriers and drawbridges, before which cars queue ----- */

typedef struct de_gate_state {
    uint32_t size;
    bool is_open;
    bool is_clear; /* no car is in it, or too near to stop */
    bool has_waiting;
    int64_t waiting; /* the car that has stood before it for longest */
} de_gate_state;

/* There may be 256. */
DE_API de_status de_sim_add_gate(de_sim *sim, const de_area *area, bool is_open, int64_t *gate);
/* Cars that are inside a gate as it closes, or too near to stop, drive on. */
DE_API de_status de_sim_set_gate_open(de_sim *sim, int64_t gate, bool is_open);
DE_API de_status de_sim_remove_gate(de_sim *sim, int64_t gate);
/* Whether a barrier may come down, and who waits for it to rise. */
DE_API de_status de_sim_gate_state(de_sim *sim, int64_t gate, de_gate_state *state);

/* ----- People: there are none until you ask for some ----- */

typedef uint8_t de_activity;
enum {
    DE_ACTIVITY_STANDING = 0,
    DE_ACTIVITY_WALKING = 1,
    DE_ACTIVITY_WAITING = 2, /* at a kerb, to cross */
    DE_ACTIVITY_CROSSING = 3,
    DE_ACTIVITY_DODGING = 4,   /* out of the way of a vehicle */
    DE_ACTIVITY_FLEEING = 5,   /* from a threat */
    DE_ACTIVITY_TAKEN_OVER = 6, /* the host moves it */
    DE_ACTIVITY_AT_BUS_STOP = 7
};

typedef struct de_person_state {
    int64_t person;
    de_vec3 position; /* between its feet */
    de_vec3 velocity;
    double yaw; /* the way that it faces */
    double speed;
    double distance; /* that it has walked in all, which gives the phase of its stride */
    int64_t look;    /* a random number below 2^31 that it keeps, to choose a model by */
    de_activity activity;
    bool is_ambient;
} de_person_state;

typedef uint8_t de_walk_signal;
enum {
    DE_WALK_SIGNAL_DONT_WALK = 1,
    DE_WALK_SIGNAL_CLEARING = 2, /* those on the crossing go on, and nobody steps off */
    DE_WALK_SIGNAL_WALK = 3
};

typedef struct de_walk_signal_state {
    int64_t walkway;
    de_walk_signal signal;
} de_walk_signal_state;

/* Keep `count` ambient people on the pavements: round the viewers, if there are any. `reach` is
 * how far from a viewer you draw them, from 30 m to 2 km. NULL is 150 m. */
DE_API de_status de_sim_populate_people(de_sim *sim, int64_t count, const double *reach);
/* Everybody. */
DE_API de_status de_sim_read_people(de_sim *sim, de_person_state *buffer, size_t capacity,
                                    size_t *count);
/* The lights of every crossing that has some, in order of walkway. */
DE_API de_status de_sim_read_walk_signals(de_sim *sim, de_walk_signal_state *buffer,
                                          size_t capacity, size_t *count);
/* Stand a person of your own on the nearest pavement, if there is one within 50 m. It walks at
 * `pace`, or with NULL at one of its own. */
DE_API de_status de_sim_add_person(de_sim *sim, const de_vec3 *position, const double *pace,
                                   bool *found, int64_t *person);
/* For an ambient one, another will come. */
DE_API de_status de_sim_remove_person(de_sim *sim, int64_t person);
/* Have a person walk to the pavement nearest to a point and stand there; or with NULL, stroll. If
 * no way leads there, nothing changes. One that you have sent somewhere is no longer ambient. */
DE_API de_status de_sim_send_person(de_sim *sim, int64_t person, const de_vec3 *position,
                                    bool *is_sent);
/* Move a person yourself, as for a ragdoll. Call it again whenever the pose changes. */
DE_API de_status de_sim_take_over_person(de_sim *sim, int64_t person, const de_pose *pose);
/* Let a person whom you have taken over walk on, from where you left it. */
DE_API de_status de_sim_hand_back_person(de_sim *sim, int64_t person);

/* ----- Kerbside: parked cars, and buses on their lines ----- */

/* Where a bus is on its line. */
typedef struct de_bus_state {
    int64_t line; /* its index in de_network_bus_lines */
    int64_t stop; /* the id of the bay that it is at, or on its way to */
    bool is_at_stop;
    int64_t riders;
} de_bus_state;

/* Keep a share of the parking bays filled, from 0 to 1: round the viewers, if there are any.
 * `reach` is how far from a viewer you draw parked cars, from 30 m to 2 km. NULL is 200 m. */
DE_API de_status de_sim_populate_bays(de_sim *sim, double share, const double *reach);
/* Keep `count` buses in service, shared among the lines. */
DE_API de_status de_sim_populate_bus_lines(de_sim *sim, int64_t count);
/* Nothing is found for a vehicle that is on no line. */
DE_API de_status de_sim_bus_of(de_sim *sim, int64_t car, bool *found, de_bus_state *state);

/* ----- The population ----- */

/* Distances from the nearest viewer, of at most 5 km. */
typedef struct de_ranges {
    uint32_t size;
    double inner;  /* within it no car appears, and none goes just for being unseen */
    double bodies; /* within it cars get bodies, the nearest first */
    double outer;  /* within it cars appear; it widens to hold the budget and to pass the view */
} de_ranges;

/* Keep `count` ambient cars on the road, and spend up to `physical` bodies. With viewers the cars
 * are kept round them, and the nearest get the bodies. Without, they are spread over the map. */
DE_API de_status de_sim_populate(de_sim *sim, int64_t count, int64_t physical);
/* Keep so many cars on each km of lane, within that count. It may be NULL: spend the count. */
DE_API de_status de_sim_set_density(de_sim *sim, const double *cars_per_km);
/* Spread the ambient cars afresh round the viewers, in view too: for a cut or a load. */
DE_API de_status de_sim_repopulate(de_sim *sim);
DE_API de_status de_sim_ranges(de_sim *sim, de_ranges *ranges);
DE_API de_status de_sim_set_ranges(de_sim *sim, const de_ranges *ranges);
/* How many bodies of a class's standard spec cover the budget, whatever comes near. */
DE_API de_status de_sim_pool_size(de_sim *sim, de_vehicle_class vehicle_class, int64_t *bodies);

/* ----- Catalogue: the host's own vehicle types, as ambient cars and as responders ----- */

/* How common a vehicle type is in a mix, at the hour that de_sim_set_daylight last gave. */
typedef struct de_weight {
    int64_t vehicle_type;
    double weight;
    double from_hour;  /* 0 to 24; the hours may run through midnight */
    double until_hour; /* the same hour means all day */
} de_weight;

/* How many bodies of a vehicle type cover the budget. */
typedef struct de_pool_size {
    int64_t vehicle_type;
    int64_t bodies;
} de_pool_size;

/* What de_car_state does not say about a car. */
typedef struct de_car_detail {
    int64_t car;
    int64_t vehicle_type;
    bool has_vehicle_type;
    bool is_parked; /* it stands in a parking bay, or where it was told to stop */
} de_car_detail;

/* Put a spec into the catalogue, under its `vehicle_type`. Cars keep the spec that they have. */
DE_API de_status de_sim_set_vehicle_type(de_sim *sim, const de_vehicle_spec *spec);
DE_API de_status de_sim_type_spec(de_sim *sim, int64_t vehicle_type, de_vehicle_spec *spec);
/* Say which types new ambient cars and responders have. With none, the standard vehicles come. */
DE_API de_status de_sim_set_mix(de_sim *sim, const de_weight *weights, size_t count);
/* The same for those that appear in one of the map's zones. */
DE_API de_status de_sim_set_zone_mix(de_sim *sim, const char *zone, const de_weight *weights,
                                     size_t count);
/* Have 0 to 100 times as many cars appear on each km of lane in one of the map's zones. */
DE_API de_status de_sim_set_zone_density(de_sim *sim, const char *zone, double factor);
/* For each type in the catalogue, whatever comes near. */
DE_API de_status de_sim_pool_sizes(de_sim *sim, const de_pool_size **sizes, size_t *count);
/* Every car, in the order of de_sim_read_cars. */
DE_API de_status de_sim_car_details(de_sim *sim, const de_car_detail **details, size_t *count);
/* The cars in an area, in the order of de_sim_read_cars_in. */
DE_API de_status de_sim_car_details_in(de_sim *sim, const de_area *area, const de_car_detail **details,
                                     size_t *count);

/* ----- Weather: what drivers allow for. It changes nothing in the host's physics. ----- */

typedef struct de_weather {
    uint32_t size;
    bool has_visibility;
    double grip;       /* 0.1 to 1.5: about 1 dry, 0.5 wet, 0.3 on snow and 0.2 on ice */
    double visibility; /* 10 m or more */
} de_weather;
#define DE_WEATHER {sizeof(de_weather), false, 1, 0}

/* For wherever no weather zone lies. */
DE_API de_status de_sim_set_weather(de_sim *sim, const de_weather *weather);
/* Lay other weather over an area. There may be 64 such zones, and the latest lies on top. */
DE_API de_status de_sim_add_weather_zone(de_sim *sim, const de_area *area,
                                         const de_weather *weather, int64_t *zone);
DE_API de_status de_sim_remove_weather_zone(de_sim *sim, int64_t zone);
DE_API de_status de_sim_weather_at(de_sim *sim, const de_vec3 *point, de_weather *weather);

/* ----- The population: a designer's verbs ----- */

/* Remove the ambient cars in an area, in view too. */
DE_API de_status de_sim_clear_area(de_sim *sim, const de_area *area, int64_t *removed);
/* Keep an ambient car from being recycled or cleared. Other cars never are. */
DE_API de_status de_sim_set_protected(de_sim *sim, int64_t car, bool is_protected);
/* Say that no camera can see a car, such as behind a wall, until you say otherwise. */
DE_API de_status de_sim_set_hidden(de_sim *sim, int64_t car, bool is_hidden);
/* Keep traffic off the lanes through an area. Cars inside drive out; one sent there still goes. */
DE_API de_status de_sim_close_area(de_sim *sim, const de_area *area, int64_t *closure);
DE_API de_status de_sim_open_area(de_sim *sim, int64_t closure);
/* Lower the speed limit in an area. There may be 64 such zones. */
DE_API de_status de_sim_add_speed_zone(de_sim *sim, const de_area *area, double limit,
                                       int64_t *zone);
DE_API de_status de_sim_remove_speed_zone(de_sim *sim, int64_t zone);
/* The lowest limit of the speed zones that hold a point. */
DE_API de_status de_sim_speed_zone_limit(de_sim *sim, const de_vec3 *point, bool *found,
                                         double *limit);

/* ----- Readiness: the first thing that keeps a car out of traffic ----- */

typedef uint8_t de_readiness_stage;
enum {
    DE_READINESS_STAGE_SIMULATION = 1, /* traffic is disabled */
    DE_READINESS_STAGE_VEHICLE = 2,    /* handle, dummy, driver and command source */
    DE_READINESS_STAGE_ROAD = 3,       /* lane and route */
    DE_READINESS_STAGE_READY = 4
};

typedef uint8_t de_blocker;
enum {
    DE_BLOCKER_TRAFFIC_DISABLED = 1,
    DE_BLOCKER_INVALID_HANDLE = 2,
    DE_BLOCKER_DUMMY = 3,
    DE_BLOCKER_NO_DRIVER = 4,
    DE_BLOCKER_COMMAND_SOURCE = 5, /* it is a player or nobody */
    DE_BLOCKER_NO_LANE = 6,
    DE_BLOCKER_NO_ROUTE = 7 /* it is parked at its destination, or waits for a region */
};

typedef struct de_readiness {
    de_readiness_stage stage;
    de_blocker blocker;
    bool has_blocker;
} de_readiness;

/* How many cars are ready, and how many have each blocker as their first. */
typedef struct de_readiness_summary {
    uint32_t size;
    int64_t ready, traffic_disabled, dummy, no_driver, command_source, no_lane, no_route;
} de_readiness_summary;

/* It takes a stale id too. */
DE_API de_status de_sim_readiness(de_sim *sim, int64_t car, de_readiness *readiness);
DE_API de_status de_sim_readiness_summary(de_sim *sim, de_readiness_summary *summary);
/* While it is off, every car pulls up and stands, and none is added or recycled. */
DE_API de_status de_sim_set_traffic_enabled(de_sim *sim, bool enabled);
/* Make a car a dormant prop that traffic goes round, or wake it. */
DE_API de_status de_sim_set_dummy(de_sim *sim, int64_t car, bool dummy);
DE_API de_status de_sim_set_driver_seated(de_sim *sim, int64_t car, bool seated);
/* A player's car gets a body. Traffic avoids it, as long as the host writes its transform. */
DE_API de_status de_sim_set_command_source(de_sim *sim, int64_t car, de_command_source source);

/* ----- Signals, and junctions. A light is named by the connector that it governs. ----- */

/* How far into a junction a car may drive. */
typedef uint8_t de_clearance;
enum {
    DE_CLEARANCE_NOT_YET = 0,
    DE_CLEARANCE_TO_WAIT_LINE = 1, /* it may enter, and wait there for a gap */
    DE_CLEARANCE_THROUGH = 2
};

typedef struct de_junction_member {
    int64_t junction, car, connector;
    de_clearance clearance;
} de_junction_member;

/* A vehicle before a light. */
typedef struct de_approach {
    double distance; /* from its nose to the stop line */
    double speed;
    double amber_braking; /* as in de_personality */
} de_approach;

typedef uint8_t de_advice;
enum { DE_ADVICE_STOP = 1, DE_ADVICE_SLOW = 2 /* be ready to give way */, DE_ADVICE_GO = 3 };

typedef struct de_train {
    double arrives_in; /* at least 16 s, to have the crossing clear */
    double duration;
} de_train;

typedef struct de_daylight {
    double hour;     /* 0 to 24 */
    double overcast; /* 0 to 1 */
} de_daylight;

/* By junction, and then in order of right of way. */
DE_API de_status de_sim_junction_members(de_sim *sim, const de_junction_member **members,
                                         size_t *count);
/* Set the clock that fixed-time plans run by. Equal clocks give equal lights. */
DE_API de_status de_sim_set_clock(de_sim *sim, double seconds);
/* Close a rail crossing. */
DE_API de_status de_sim_announce_train(de_sim *sim, int64_t junction, const de_train *train);
/* What the drivers' stop policy says to a vehicle of the host's own. It changes nothing. */
DE_API de_status de_sim_advise(de_sim *sim, int64_t light, const de_approach *approach,
                               de_advice *advice);
/* Show a colour whatever the phase. Drivers obey the phase. NULL ends the override. */
DE_API de_status de_sim_override_light(de_sim *sim, int64_t light, const de_colour *colour);
/* Say which bulbs are broken. */
DE_API de_status de_sim_set_light_damage(de_sim *sim, int64_t light, de_bulb bulbs);
/* Set the lights' brightness, and the hour that the mixes of vehicle types go by. */
DE_API de_status de_sim_set_daylight(de_sim *sim, const de_daylight *daylight);

/* ----- Dispatch: incidents ask for responders, who are found or brought in, and sent ----- */

typedef uint8_t de_incident_kind;
enum {
    DE_INCIDENT_KIND_WANTED = 1, /* a suspect, whom the police pursue */
    DE_INCIDENT_KIND_ARREST = 2,
    DE_INCIDENT_KIND_FIRE = 3,
    DE_INCIDENT_KIND_INJURY = 4,
    DE_INCIDENT_KIND_SCRIPTED = 5
};

/* So many vehicles of each service, up to 64. */
typedef struct de_responders {
    int32_t police, fire, ambulance;
} de_responders;

/* What the host knows of an incident. It has either a `position` or a `car`. */
typedef struct de_incident {
    uint32_t size;
    de_incident_kind kind;
    bool has_position, has_car, has_owner;
    de_vec3 position;
    int64_t car;          /* a suspect's is followed; any other only gives the position */
    de_vec3 velocity;     /* of a suspect at `position` */
    int32_t level;        /* 1 to 5: the wanted level; or how many suspects, fires or patients */
    bool is_unsafe;       /* for an ambulance crew */
    de_responders demand; /* for a scripted one, whose level is 1 */
    double duration;      /* for which a scripted one's responders stay once all have come */
    int64_t owner;        /* a peer; without one, whoever it is reported to */
} de_incident;

typedef uint8_t de_refusal;
enum {
    DE_REFUSAL_NOT_OURS = 1, /* another peer is to own it */
    DE_REFUSAL_DUPLICATE = 2,
    DE_REFUSAL_UNSERVICEABLE = 3, /* a service that it needs has no vehicles */
    DE_REFUSAL_UNREACHABLE = 4,
    DE_REFUSAL_UNSAFE = 5,
    DE_REFUSAL_REGISTRY_FULL = 6 /* it holds 64 */
};

/* The answer to a report. It has both for a duplicate, which names the original. */
typedef struct de_admission {
    int64_t incident;
    de_refusal refusal;
    bool has_incident, has_refusal;
} de_admission;

typedef struct de_incident_state {
    int64_t incident;
    int64_t owner;
    de_incident_kind kind;
    bool is_remote; /* it is mirrored, and its owner serves it */
    bool has_car, has_merged_into, has_roadblock;
    de_vec3 position;
    double radius; /* of a fire's cluster */
    int32_t level;
    de_responders demand, assigned, arrived;
    double opened_at;    /* by its owner's time */
    double progress;     /* 0 to 1 */
    int64_t car;         /* the suspect's, by its owner's id */
    int64_t merged_into; /* a wanted incident nearby, whose response serves both */
    de_vec3 roadblock;
} de_incident_state;

typedef uint8_t de_task;
enum { DE_TASK_ATTEND = 1, DE_TASK_PURSUE = 2, DE_TASK_BLOCK = 3 /* stand in a roadblock */ };

/* A responder, bound to an incident. The car's id and the times are those of the owner. */
typedef struct de_assignment {
    int64_t incident;
    int64_t car;
    de_service service;
    de_task task;
    bool is_remote;
    bool has_arrived_at, has_completed_at;
    double assigned_at, arrived_at, completed_at;
    double progress; /* the share of the incident's work that this responder has done */
} de_assignment;

/* What one wanted level brings. */
typedef struct de_wanted_response {
    uint32_t size;
    bool roadblocks;
    int64_t pursuers;
    bool cuts_off; /* one of two or more gets in front, and brakes */
    bool rams;     /* one rams the suspect, and two more box it in from the sides */
} de_wanted_response;

/* Open an incident, or hear why not. A fire near another joins that one's cluster. */
DE_API de_status de_sim_report_incident(de_sim *sim, const de_incident *report,
                                        de_admission *admission);
/* Say how things stand now. A level of 0 resolves it, if it is not a scripted one. */
DE_API de_status de_sim_update_incident(de_sim *sim, int64_t incident, const de_incident *report);
DE_API de_status de_sim_cancel_incident(de_sim *sim, int64_t incident);
/* The open incidents: this simulation's, the oldest first, and then the mirrored ones. */
DE_API de_status de_sim_incidents(de_sim *sim, const de_incident_state **incidents, size_t *count);
/* This simulation's come first. A completed one stays in the list for five seconds. */
DE_API de_status de_sim_assignments(de_sim *sim, const de_assignment **assignments, size_t *count);

/* The vehicle that dispatch brings in. Any car whose spec has a service may be sent. */
DE_API de_status de_sim_responder_spec(de_sim *sim, de_service service, de_vehicle_spec *spec);
/* How many vehicles dispatch may bring in, beside those that the host has added. */
DE_API de_status de_sim_fleet(de_sim *sim, de_responders *fleet);
DE_API de_status de_sim_set_fleet(de_sim *sim, const de_responders *fleet);
/* A row of the table that turns a wanted level, from 1 to 5, into demand. */
DE_API de_status de_sim_wanted_response(de_sim *sim, int32_t level, de_wanted_response *response);
DE_API de_status de_sim_set_wanted_response(de_sim *sim, int32_t level,
                                            const de_wanted_response *response);
/* Work any car's beacons and siren. Dispatch works those of the cars that it sends. */
DE_API de_status de_sim_set_alarm(de_sim *sim, int64_t car, de_alarm alarm);

/* Give this simulation its number, below 2^20, among those that mirror one another.
 * It starts as 0. */
DE_API de_status de_sim_set_peer(de_sim *sim, int64_t peer);
/* Its own incidents and assignments, for its peers to mirror. */
DE_API de_status de_sim_dispatch_bytes(de_sim *sim, de_bytes *bytes);
/* Replace what is known of one peer's records. */
DE_API de_status de_sim_mirror_dispatch(de_sim *sim, const void *data, size_t length,
                                        int64_t *peer);
DE_API de_status de_sim_forget_peer(de_sim *sim, int64_t peer);

/* ----- Metrics. Measuring changes nothing in the traffic. A mean over nothing is 0. ----- */

/* The whole simulation, since measuring was started. */
typedef struct de_metrics {
    uint32_t size;
    double seconds;         /* how long was measured */
    double car_seconds;     /* the time that the drivers spent on lanes, summed */
    double distance;        /* how far they drove */
    double density;         /* cars for each km of open lane between junctions */
    double flow;            /* cars an hour past a point of the average lane */
    double mean_speed;
    double delay;           /* seconds lost against the speeds that drivers would like */
    double mean_queue;      /* standing cars */
    double mean_lane_error; /* of moving cars, from the line that they mean to follow */
    double largest_lane_error;
    int64_t near_misses;    /* times that a pair came within 1 s of colliding */
    int64_t collisions;     /* your contacts, and overlaps of cars that have no body */
    int64_t red_light_violations;
    int64_t recoveries_overturned;
    int64_t recoveries_fallen;
    int64_t recoveries_off_its_lane;
    int64_t recoveries_wedged;
} de_metrics;

/* Of its connectors, and of the lanes from which it is the next junction. */
typedef struct de_junction_metrics {
    int64_t junction;
    int64_t cars_through;
    double car_seconds;
    double flow;
    double mean_speed;
    double delay;
    double mean_queue;
    int64_t longest_queue; /* the most cars that stood there at once */
    int64_t near_misses;
} de_junction_metrics;

/* Of one lane or connector. */
typedef struct de_lane_metrics {
    int64_t lane;
    double car_seconds;
    double flow;
    double mean_speed;
    double delay;
    double mean_queue;
    int64_t longest_queue; /* the most cars that stood there at once */
    int64_t near_misses;
} de_lane_metrics;

/* Forget what was measured, and measure every step from now on. */
DE_API de_status de_sim_start_measuring(de_sim *sim);
/* The figures stay as they are, and can still be read. */
DE_API de_status de_sim_stop_measuring(de_sim *sim);
DE_API de_status de_sim_metrics(de_sim *sim, de_metrics *metrics);
/* In order of id, with those that have since been edited away or evicted. */
DE_API de_status de_sim_junction_metrics(de_sim *sim, const de_junction_metrics **junctions,
                                         size_t *count);
/* In order of id, with those that have since been edited away or evicted. */
DE_API de_status de_sim_lane_metrics(de_sim *sim, const de_lane_metrics **lanes, size_t *count);

/* ----- Streaming: a simulation's roads ----- */

typedef struct de_region_state {
    bool is_wanted; /* the simulation decides this */
    bool is_loaded; /* the host decides this */
} de_region_state;

/* A new handle, in the simulation's frame. A streamed simulation has no network. */
DE_API de_status de_sim_network(de_sim *sim, de_network **network);
DE_API de_status de_sim_manifest(de_sim *sim, bool *found, de_manifest **manifest);
/* Carry on with another bake. Cars whose lane has changed find the nearest one. */
DE_API de_status de_sim_set_network(de_sim *sim, de_network *network);
DE_API de_status de_sim_set_manifest(de_sim *sim, de_manifest *manifest);
/* It goes up whenever lanes come, go, open or close, and with them the lights. */
DE_API de_status de_sim_road_revision(de_sim *sim, int64_t *revision);

/* Load a region, wanted or not. Bytes from another bake or version give DE_BAD_MAP. */
DE_API de_status de_sim_load_region(de_sim *sim, const void *data, size_t length, int64_t *region);
/* Drop a region, wanted or not. Ambient cars in it are removed, and the others wait. */
DE_API de_status de_sim_evict_region(de_sim *sim, int64_t region);
DE_API de_status de_sim_region_state(de_sim *sim, int64_t region, de_region_state *state);
/* The memory that the simulation holds for its loaded roads. */
DE_API de_status de_sim_resident_bytes(de_sim *sim, int64_t *bytes);

/* ----- Snapshots. They open in every later release. ----- */

/* The whole simulation but its map, in the native frame. */
DE_API de_status de_sim_snapshot(de_sim *sim, de_bytes *snapshot);
/* Go back to a snapshot of this map, and then put your bodies where its physical cars are.
 * A streamed simulation must have loaded the regions that the next call names. */
DE_API de_status de_sim_restore(de_sim *sim, const void *snapshot, size_t length);
DE_API de_status de_sim_regions_for(de_sim *sim, const void *snapshot, size_t length,
                                    const int64_t **regions, size_t *count);

/* ----- Recordings: making one. It opens in every later release. ----- */

/* From now on. A streamed simulation has to start before it loads a region. */
DE_API de_status de_sim_start_recording(de_sim *sim);
DE_API de_status de_sim_is_recording(de_sim *sim, bool *is_recording);
/* What has been recorded since the last call. Append it to a file, about twice a second. */
DE_API de_status de_sim_take_recording(de_sim *sim, de_bytes *bytes);
/* The rest of the recording, with its end. */
DE_API de_status de_sim_stop_recording(de_sim *sim, de_bytes *bytes);

/* ======================================= The recording ======================================= */

/* ----- Recordings: reading one ----- */

typedef struct de_recording_options {
    uint32_t size;
    de_frame frame;
} de_recording_options;
#define DE_RECORDING_OPTIONS {sizeof(de_recording_options), DE_FRAME_NATIVE}

/* It is read up to the first part that is damaged or cut short. */
DE_API de_status de_recording_from_bytes(const void *data, size_t length,
                                         const de_recording_options *options,
                                         de_recording **recording);
DE_API de_status de_recording_in_frame(de_recording *recording, const de_frame *frame,
                                       de_recording **other);
DE_API de_status de_recording_destroy(de_recording *recording);

DE_API de_status de_recording_frame(de_recording *recording, de_frame *frame);
DE_API de_status de_recording_seed(de_recording *recording, uint64_t *seed);
/* Its times run from 0 to this. */
DE_API de_status de_recording_duration(de_recording *recording, double *seconds);
DE_API de_status de_recording_steps(de_recording *recording, int64_t *steps);
/* The simulation's, when it stopped recording. There is none if the end is missing or damaged. */
DE_API de_status de_recording_state_hash(de_recording *recording, bool *found, const char **hash);
/* The times at which the simulation was given a network. The first is 0. */
DE_API de_status de_recording_road_changes(de_recording *recording, const double **times,
                                           size_t *count);
/* For de_editor_from_bytes. There is none if the simulation had only a manifest's bytes. */
DE_API de_status de_recording_document_at(de_recording *recording, double time, bool *found,
                                          de_bytes *document);
/* To a millimetre, and without their lanes. */
DE_API de_status de_recording_cars_at(de_recording *recording, double time,
                                      const de_car_state **cars, size_t *count);
DE_API de_status de_recording_trailers_at(de_recording *recording, double time,
                                          const de_car_state **trailers, size_t *count);
/* In the order of de_recording_cars_at. */
DE_API de_status de_recording_car_details_at(de_recording *recording, double time,
                                           const de_car_detail **details, size_t *count);
/* Without the time that remains. */
DE_API de_status de_recording_signals_at(de_recording *recording, double time,
                                         const de_signal_state **signals, size_t *count);
DE_API de_status de_recording_people_at(de_recording *recording, double time,
                                        const de_person_state **people, size_t *count);
DE_API de_status de_recording_walk_signals_at(de_recording *recording, double time,
                                              const de_walk_signal_state **signals, size_t *count);
DE_API de_status de_recording_viewers_at(de_recording *recording, double time,
                                         const de_viewer **viewers, size_t *count);

/* The first step that did not go as it was recorded. */
typedef struct de_difference {
    int64_t step; /* from 1 */
    double time;
    const char *reason;
} de_difference;

/* What came of running a recording again. */
typedef struct de_verdict {
    int64_t steps; /* that went as they were recorded */
    bool has_difference;
    de_difference difference;
    const char *state_hash; /* where the run ended */
} de_verdict;

typedef struct de_verify_options {
    uint32_t size;
    de_progress on_progress;
} de_verify_options;
#define DE_VERIFY_OPTIONS {sizeof(de_verify_options), {NULL, NULL}}

/* Run it again from its inputs, with no physics engine, up to the first difference. */
DE_API de_status de_recording_verify(de_recording *recording, const de_verify_options *options,
                                     de_verdict *verdict);

/* ======================================== Multiplayer ======================================== */

/* ----- Multiplayer: a server has a replicator for each client. Your transport takes the packets,
 * and may lose, repeat or reorder them. ----- */

typedef struct de_replicator_options {
    uint32_t size;
    double rate; /* updates a second, from 4 to 60 */
} de_replicator_options;
#define DE_REPLICATOR_OPTIONS {sizeof(de_replicator_options), 8}

/* It only reads the simulation, and speaks its frame. */
DE_API de_status de_replicator_create(de_sim *sim, const de_replicator_options *options,
                                      de_replicator **replicator);
DE_API de_status de_replicator_destroy(de_replicator *replicator);

/* Call it after every step, and send what it gives: packets of at most 1,000 bytes that tell of an
 * area. NULL is 250 m round the first viewer that the client has reported. */
DE_API de_status de_replicator_packets(de_replicator *replicator, const de_area *area,
                                       const de_bytes **packets, size_t *count);
/* Take a report from the client. */
DE_API de_status de_replicator_receive(de_replicator *replicator, const void *data, size_t length);
/* The client's cameras as of now, to be written with all other viewers. */
DE_API de_status de_replicator_viewers(de_replicator *replicator, const de_viewer **viewers,
                                       size_t *count);
/* The client's player as of now, to be written with all other obstacles. */
DE_API de_status de_replicator_obstacles(de_replicator *replicator, const de_obstacle **obstacles,
                                         size_t *count);

/* ----- Multiplayer: a client has a replica, which needs no map and simulates nothing ----- */

typedef struct de_replica_options {
    uint32_t size;
    de_frame frame;
    double delay; /* 0 to 1 s by which it shows things later than it could, for late packets */
} de_replica_options;
#define DE_REPLICA_OPTIONS {sizeof(de_replica_options), DE_FRAME_NATIVE, 0.25}

DE_API de_status de_replica_create(const de_replica_options *options, de_replica **replica);
DE_API de_status de_replica_destroy(de_replica *replica);

DE_API de_status de_replica_frame(de_replica *replica, de_frame *frame);
/* Move the frame's origin to this point of the map, in metres. */
DE_API de_status de_replica_set_origin(de_replica *replica, const de_vec3 *origin);
/* Take one of the server's packets, in any order. */
DE_API de_status de_replica_receive(de_replica *replica, const void *data, size_t length);
/* Move the picture on by the seconds of the client's own frame. */
DE_API de_status de_replica_advance(de_replica *replica, double dt);
/* The moment that is shown, by the server's time. There is none until a packet has come. */
DE_API de_status de_replica_time(de_replica *replica, bool *found, double *time);
/* A packet for the server, with up to four cameras and four boxes of the client's own. Send one 10
 * to 30 times a second. */
DE_API de_status de_replica_report(de_replica *replica, const de_viewer *viewers,
                                   size_t viewers_count, const de_obstacle *obstacles,
                                   size_t obstacles_count, de_bytes *packet);

/* In order of id, and without their lanes and bodies. */
DE_API de_status de_replica_cars(de_replica *replica, const de_car_state **cars, size_t *count);
/* In the order of the cars. */
DE_API de_status de_replica_car_details(de_replica *replica, const de_car_detail **details,
                                      size_t *count);
DE_API de_status de_replica_trailers(de_replica *replica, const de_car_state **trailers,
                                     size_t *count);
DE_API de_status de_replica_people(de_replica *replica, const de_person_state **people,
                                   size_t *count);
DE_API de_status de_replica_signals(de_replica *replica, const de_signal_state **signals,
                                    size_t *count);
DE_API de_status de_replica_walk_signals(de_replica *replica, const de_walk_signal_state **signals,
                                         size_t *count);

#ifdef __cplusplus
}
#endif

#endif
