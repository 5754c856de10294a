/* The buffers that the stages of `world` pass to one another, so that any of them can be replaced.
 * Since ABI 1.1.
 *
 * Each has a layout, which the host checks, and a macro that declares a port with it: give the
 * port's name and help, then any further members, as to BURGH_PORT(). Those that stages compute on
 * also have a view. A view checks its input whether or not the port declared the layout, and
 * returns false after the stage has failed. On an optional port that nothing reached it is zeroed.
 *
 * Buffers come from different stages, so one may lack a person or a city that another has. Join
 * people by id and cities by name, with burgh_find_id(), never by row.
 *
 * Two built-in types cross these ports as they are. The cast is a "graph" of the written NPCs with
 * the spreadsheet's columns, and the edge column "kind" if ties have kinds. The roads are a "graph"
 * whose ids are the cities' names and whose weights are lengths. */
#ifndef BURGH_WORLD_H
#define BURGH_WORLD_H

#include "plugin.h"

/* ---- For this header's own use, and no part of the API ---- */

#define BURGH_LAID_OUT_PORT(layout_, type, name, ...)                                              \
    BURGH_PORT(name, type, __VA_ARGS__, .layout = &(layout_))

/* Gives NULL as `*buffer` for an optional port that nothing reached. */
static inline bool burgh_open_view(BurghCall *call, const char *port, const BurghLayout *layout,
                                   void *view, size_t view_size, const BurghBuffer **buffer)
{
    memset(view, 0, view_size);
    bool valid = call->host->check_input(call, port, layout);
    *buffer = valid ? burgh_input(call, port) : NULL;
    return valid;
}

/* ---- The design ---- */

BURGH_LAYOUT(burgh_design_layout, "world.design",
             BURGH_FIELD_RULE("file", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The file's name, for messages"),
             BURGH_FIELD_RULE("text", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The JSON of a design file"));
#define BURGH_DESIGN_PORT(...) BURGH_LAID_OUT_PORT(burgh_design_layout, "world.design", __VA_ARGS__)

/* It travels as text, so that a stage can point at the very value that it finds at fault. */
typedef struct BurghDesign {
    const char *file;
    const char *text;
} BurghDesign;

static inline bool burgh_view_design(BurghCall *call, const char *port, BurghDesign *design)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_design_layout, design, sizeof *design, &buffer);
    if (buffer) {
        design->file = burgh_string(burgh_field(buffer, "file"), 0);
        design->text = burgh_string(burgh_field(buffer, "text"), 0);
    }
    return valid;
}

BURGH_LAYOUT(burgh_grammar_layout, "world.grammar",
             BURGH_FIELD_RULE("file", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The file's name, for messages"),
             BURGH_FIELD_RULE("text", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The JSON of a grammar of biographies"));
#define BURGH_GRAMMAR_PORT(...)                                                                    \
    BURGH_LAID_OUT_PORT(burgh_grammar_layout, "world.grammar", __VA_ARGS__)

BURGH_LAYOUT(burgh_count_layout, "cluster.count",
             BURGH_FIELD_RULE("k", BURGH_KIND_DOUBLE, BURGH_ARRAY_SINGLE | BURGH_ARRAY_OPTIONAL,
                              NULL, "[0, 2147483647]", "How many groups to find"));
#define BURGH_COUNT_PORT(...) BURGH_LAID_OUT_PORT(burgh_count_layout, "cluster.count", __VA_ARGS__)

/* ---- What a clustering may use beside the ties, and what it may say of that ----
 *
 * A method declares whichever of these it has use for. It may also have the input "known": a
 * "partition" of those whose city is settled, labelled by the cities' names. */

/* The input "columns". */
BURGH_LAYOUT(burgh_evidence_layout, "cluster.evidence",
             BURGH_COLUMN_RULE("id", BURGH_KIND_STRING, 0, NULL,
                               "A person. Each further column is evidence of their group"));
#define BURGH_EVIDENCE_PORT(...) BURGH_LAID_OUT_PORT(burgh_evidence_layout, "table", __VA_ARGS__)

/* The input "attract". */
BURGH_LAYOUT(burgh_attract_layout, "cluster.attract",
             BURGH_COLUMN_RULE("column", BURGH_KIND_STRING, 0, NULL,
                               "A column of the evidence whose values are said to be local"));
#define BURGH_ATTRACT_PORT(...) BURGH_LAID_OUT_PORT(burgh_attract_layout, "table", __VA_ARGS__)

/* The output "values". */
BURGH_LAYOUT(burgh_values_layout, "cluster.values",
             BURGH_COLUMN_RULE("column", BURGH_KIND_STRING, 0, NULL, "A column of the evidence"),
             BURGH_COLUMN_RULE("value", BURGH_KIND_STRING, 0, NULL, "A value that people share"),
             BURGH_COLUMN_RULE("holders", BURGH_KIND_INT32, 0, "[0, inf)", "How many have it"),
             BURGH_COLUMN_RULE("locality", BURGH_KIND_DOUBLE, 0, "[0, 1]",
                               "0 if they share a group by chance alone, and 1 if they always do"));
#define BURGH_VALUES_PORT(...) BURGH_LAID_OUT_PORT(burgh_values_layout, "table", __VA_ARGS__)

/* The output "influence". */
BURGH_LAYOUT(burgh_influence_layout, "cluster.influence",
             BURGH_COLUMN_RULE("column", BURGH_KIND_STRING, 0, NULL, "A column that was weighed"),
             BURGH_COLUMN_RULE("influence", BURGH_KIND_DOUBLE, 0, "[0, 1]",
                               "Its share of all the evidence, ties included"));
#define BURGH_INFLUENCE_PORT(...) BURGH_LAID_OUT_PORT(burgh_influence_layout, "table", __VA_ARGS__)

/* ---- A map that the designer has drawn ---- */

#define BURGH_SIZE_RULE(name, traits, help)                                                        \
    BURGH_FIELD_RULE(name, BURGH_KIND_DOUBLE, BURGH_ARRAY_SINGLE | (traits), NULL, "[1e-6, 1e6]",  \
                     help)

/* A pipeline gives these to load.image as parameters, so that the host reads the file. */
BURGH_LAYOUT(burgh_map_design_layout, "world.map_design",
             BURGH_FIELD_RULE("path", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The image's file, from the folder that burgh runs in"),
             BURGH_SIZE_RULE("scale", BURGH_ARRAY_BLANKS,
                             "Missing unless the design asks for one"));
#define BURGH_MAP_DESIGN_PORT(...)                                                                 \
    BURGH_LAID_OUT_PORT(burgh_map_design_layout, "world.map_design", __VA_ARGS__)

BURGH_LAYOUT(burgh_image_layout, "world.image",
             BURGH_FIELD_RULE("file", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The file's name, without its folder"),
             BURGH_FIELD_RULE("media_type", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "Such as image/png"),
             BURGH_FIELD_RULE("base64", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE, NULL, NULL,
                              "The file's bytes"),
             BURGH_SIZE_RULE("width", 0, "In pixels"), BURGH_SIZE_RULE("height", 0, "In pixels"),
             BURGH_SIZE_RULE("scale", BURGH_ARRAY_OPTIONAL,
                             "The scale to draw cities at, if one is asked for"));
#define BURGH_IMAGE_PORT(...) BURGH_LAID_OUT_PORT(burgh_image_layout, "world.image", __VA_ARGS__)

/* The image that a map's or a lock's positions are on. They are its pixels, from the top left. */
#define BURGH_FRAME_RULES                                                                          \
    BURGH_SIZE_RULE("width", BURGH_ARRAY_OPTIONAL, "Of the image that positions are on, if any"),  \
        BURGH_SIZE_RULE("height", BURGH_ARRAY_OPTIONAL, "Of that image"),                          \
        BURGH_SIZE_RULE("scale", BURGH_ARRAY_OPTIONAL, "Its pixels for each map unit of a city")

typedef struct BurghFrame {
    double width; /* 0 if there is no image */
    double height;
    double scale; /* 1 if there is none */
} BurghFrame;

/* Of a map, a lock or an image that has been checked. `buffer` may be NULL. */
static inline BurghFrame burgh_frame(const BurghBuffer *buffer)
{
    const BurghArray *width = buffer ? burgh_field(buffer, "width") : NULL;
    const BurghArray *height = buffer ? burgh_field(buffer, "height") : NULL;
    const BurghArray *scale = buffer ? burgh_field(buffer, "scale") : NULL;
    BurghFrame frame = {0, 0, 1};
    if (width && height) {
        frame.width = *(const double *)width->values;
        frame.height = *(const double *)height->values;
        frame.scale = scale ? *(const double *)scale->values : 1;
    }
    return frame;
}

/* ---- The lock: the last run's world ---- */

/* The bits of a person's `flags`. */
enum {
    BURGH_LOCK_PINNED = 1 << 0,   /* lived there by a pin or a binding home */
    BURGH_LOCK_REROLL = 1 << 1,   /* this run is asked for a new background */
    BURGH_LOCK_RESETTLE = 1 << 2, /* this run is asked to choose the city anew */
};

BURGH_LAYOUT(
    burgh_lock_layout, "world.lock",
    BURGH_FIELD_RULE("rerolls", BURGH_KIND_INT32, BURGH_ARRAY_SINGLE, NULL, "[0, inf)",
                     "How many runs have asked for a reroll, this one included"),
    BURGH_FIELD_RULE("city_names", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL, "The cities"),
    BURGH_FIELD_RULE("x", BURGH_KIND_DOUBLE, 0, "city_names", "(-inf, inf)", "Its position"),
    BURGH_FIELD_RULE("y", BURGH_KIND_DOUBLE, 0, "city_names", "(-inf, inf)", "Its position"),
    BURGH_FIELD_RULE("designed", BURGH_KIND_INT32, 0, "city_names", "[0, 1]",
                     "Whether the design gave the city its name"),
    BURGH_FIELD_RULE("populations", BURGH_KIND_INT32, 0, "city_names", "[0, inf)",
                     "The population that the design asked for, or 0"),
    BURGH_FIELD_RULE("radii", BURGH_KIND_DOUBLE, BURGH_ARRAY_OPTIONAL, "city_names", "[0, 1e9]",
                     "Its radius, or 0 if that was the usual one for its people"),
    BURGH_FIELD_RULE("colors", BURGH_KIND_STRING, BURGH_ARRAY_OPTIONAL | BURGH_ARRAY_BLANKS,
                     "city_names", NULL, "Its colour, as #rrggbb"),
    BURGH_FRAME_RULES,
    BURGH_FIELD_RULE("ids", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL, "Everyone"),
    BURGH_INDEX_RULE("cities", "ids", "city_names", "Their city; -1 for those who roamed"),
    BURGH_FIELD_RULE("flags", BURGH_KIND_INT32, 0, "ids", NULL, "The bits BURGH_LOCK_..."),
    BURGH_FIELD_RULE("names", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, "ids", NULL,
                     "The names that were generated; empty for other NPCs"),
    BURGH_FIELD_RULE("file", BURGH_KIND_STRING, BURGH_ARRAY_SINGLE | BURGH_ARRAY_OPTIONAL, NULL,
                     NULL, "The file's name, for messages"),
    BURGH_FIELD_RULE("old_ids", BURGH_KIND_STRING, BURGH_ARRAY_OPTIONAL, NULL, NULL,
                     "The ids that this run is asked to rename"),
    BURGH_FIELD_RULE("new_ids", BURGH_KIND_STRING, BURGH_ARRAY_OPTIONAL, "old_ids", NULL,
                     "What each is among the ids"),
    BURGH_RULE("*", BURGH_COLUMN, BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, "ids", NULL, NULL,
               "What was drawn, given by a quota or kept, and nothing that was written"));
#define BURGH_LOCK_PORT(...) BURGH_LAID_OUT_PORT(burgh_lock_layout, "world.lock", __VA_ARGS__)

typedef struct BurghLock {
    int32_t rerolls;

    int32_t city_count;
    const BurghArray *city_names;
    const double *x;
    const double *y;
    const int32_t *designed;
    const int32_t *populations;

    int32_t count;
    const BurghArray *ids;
    const int32_t *cities;
    const int32_t *flags;
    const BurghArray *names;
    BurghArrays columns;
} BurghLock;

static inline bool burgh_view_lock(BurghCall *call, const char *port, BurghLock *lock)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_lock_layout, lock, sizeof *lock, &buffer);
    if (buffer) {
        lock->rerolls = *(const int32_t *)burgh_field(buffer, "rerolls")->values;
        lock->city_names = burgh_field(buffer, "city_names");
        lock->city_count = (int32_t)lock->city_names->length;
        lock->x = (const double *)burgh_field(buffer, "x")->values;
        lock->y = (const double *)burgh_field(buffer, "y")->values;
        lock->designed = (const int32_t *)burgh_field(buffer, "designed")->values;
        lock->populations = (const int32_t *)burgh_field(buffer, "populations")->values;
        lock->ids = burgh_field(buffer, "ids");
        lock->count = (int32_t)lock->ids->length;
        lock->cities = (const int32_t *)burgh_field(buffer, "cities")->values;
        lock->flags = (const int32_t *)burgh_field(buffer, "flags")->values;
        lock->names = burgh_field(buffer, "names");
        lock->columns = burgh_arrays(buffer, BURGH_COLUMN);
    }
    return valid;
}

/* What a stage asks the lock to keep for it. In the next run, the lock has each further column of
 * the table, with this prefix before its name. A column of blanks alone is not kept. */
#define BURGH_KEPT_PREFIX ":"
BURGH_LAYOUT(burgh_kept_layout, "world.kept",
             BURGH_COLUMN_RULE("id", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, "A person"),
             BURGH_COLUMN_RULE("*", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "Something to remember of them"));
#define BURGH_KEPT_PORT(...) BURGH_LAID_OUT_PORT(burgh_kept_layout, "table", __VA_ARGS__)

/* ---- Cities, and who lives in them ---- */

/* A partition whose labels are the cities' names. A city may be empty, and those who roam are left
 * out. View it with burgh_partition(). */
BURGH_LAYOUT(burgh_membership_layout, "world.membership",
             BURGH_FIELD_RULE("labels", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL,
                              "The cities' names"),
             BURGH_INDEX_RULE("groups", "ids", "labels", "Each person's city"));
#define BURGH_MEMBERSHIP_PORT(...)                                                                 \
    BURGH_LAID_OUT_PORT(burgh_membership_layout, "partition", __VA_ARGS__)

BURGH_LAYOUT(burgh_cities_layout, "world.cities",
             BURGH_FIELD_RULE("names", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL,
                              "The cities"),
             BURGH_FIELD_RULE("locked_names", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, "names", NULL,
                              "The same city's name in the lock; missing for a new city"),
             BURGH_FIELD_RULE("designed", BURGH_KIND_INT32, 0, "names", "[0, 1]",
                              "Whether the design gave the city its name"),
             BURGH_FIELD_RULE("populations", BURGH_KIND_INT32, 0, "names", "[0, inf)",
                              "The population to fill up to with townsfolk, or 0"),
             BURGH_FIELD_RULE("pinned", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL,
                              "The ids of those whom a pin or a binding home placed"));
#define BURGH_CITIES_PORT(...) BURGH_LAID_OUT_PORT(burgh_cities_layout, "world.cities", __VA_ARGS__)

typedef struct BurghCities {
    int32_t count;
    const BurghArray *names;
    const BurghArray *locked_names;
    const int32_t *designed;
    const int32_t *populations;
    const BurghArray *pinned;
} BurghCities;

static inline bool burgh_view_cities(BurghCall *call, const char *port, BurghCities *cities)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_cities_layout, cities, sizeof *cities, &buffer);
    if (buffer) {
        cities->names = burgh_field(buffer, "names");
        cities->count = (int32_t)cities->names->length;
        cities->locked_names = burgh_field(buffer, "locked_names");
        cities->designed = (const int32_t *)burgh_field(buffer, "designed")->values;
        cities->populations = (const int32_t *)burgh_field(buffer, "populations")->values;
        cities->pinned = burgh_field(buffer, "pinned");
    }
    return valid;
}

/* A row for each person whom the design or a stated home places, or would have. */
BURGH_LAYOUT(burgh_rulings_layout, "world.rulings",
             BURGH_COLUMN_RULE("id", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, "A person"),
             BURGH_COLUMN_RULE("basis", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "What puts them in their city, such as \"stated home\""),
             BURGH_COLUMN_RULE("obstacle", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "Why their stated home does not hold, as a clause"));
#define BURGH_RULINGS_PORT(...) BURGH_LAID_OUT_PORT(burgh_rulings_layout, "table", __VA_ARGS__)

/* ---- People ---- */

/* The values of the column "npc_type". */
#define BURGH_RESIDENT "resident"   /* written by the designer, with a city */
#define BURGH_ROAMING "roaming"     /* written by the designer, with no city */
#define BURGH_TOWNSFOLK "townsfolk" /* generated, with a city */

BURGH_LAYOUT(burgh_people_layout, "world.people",
             BURGH_COLUMN_RULE("id", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, "Everyone"),
             BURGH_COLUMN_RULE("city", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "Their city's name; missing for those who roam"),
             BURGH_COLUMN_RULE("name", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "The id, where no name was given"),
             BURGH_COLUMN_RULE("npc_type", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "resident, roaming or townsfolk"));
#define BURGH_PEOPLE_PORT(...) BURGH_LAID_OUT_PORT(burgh_people_layout, "table", __VA_ARGS__)

typedef struct BurghPeople {
    int32_t count;
    const BurghArray *ids;
    const BurghArray *cities;
    const BurghArray *names;
    const BurghArray *types;
    BurghArrays details; /* the other columns: the spreadsheet's own, then the background */
} BurghPeople;

static inline bool burgh_view_people(BurghCall *call, const char *port, BurghPeople *people)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_people_layout, people, sizeof *people, &buffer);
    if (buffer) {
        BurghTable table = burgh_table(buffer);
        people->count = table.row_count;
        people->ids = table.columns.at[0];
        people->cities = table.columns.at[1];
        people->names = table.columns.at[2];
        people->types = table.columns.at[3];
        people->details.count = table.columns.count - 4;
        people->details.at = table.columns.at + 4;
    }
    return valid;
}

/* A row for each tie and kind, read as "the source is the KIND of the target". burgh itself makes
 * spouse, sibling, parent, friend, rival and colleague; any other kind is the designer's. */
BURGH_LAYOUT(burgh_relations_layout, "world.relations",
             BURGH_COLUMN_RULE("source", BURGH_KIND_STRING, 0, NULL, "A person's id"),
             BURGH_COLUMN_RULE("target", BURGH_KIND_STRING, 0, NULL, "Another's"),
             BURGH_COLUMN_RULE("kind", BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL,
                               "Such as parent, whose source is the parent"));
#define BURGH_RELATIONS_PORT(...) BURGH_LAID_OUT_PORT(burgh_relations_layout, "table", __VA_ARGS__)

/* A row for each person and each quota that they fill. The quota is the design's for that column
 * and value in the person's city. */
BURGH_LAYOUT(burgh_offices_layout, "world.offices",
             BURGH_FIELD_RULE("ids", BURGH_KIND_STRING, 0, NULL, NULL, "Who fills a quota"),
             BURGH_FIELD_RULE("columns", BURGH_KIND_STRING, 0, "ids", NULL, "The quota's column"),
             BURGH_FIELD_RULE("values", BURGH_KIND_STRING, 0, "ids", NULL, "The quota's value"));
#define BURGH_OFFICES_PORT(...)                                                                    \
    BURGH_LAID_OUT_PORT(burgh_offices_layout, "world.offices", __VA_ARGS__)

typedef struct BurghOffices {
    int32_t count;
    const BurghArray *ids;
    const BurghArray *columns;
    const BurghArray *values;
} BurghOffices;

static inline bool burgh_view_offices(BurghCall *call, const char *port, BurghOffices *offices)
{
    const BurghBuffer *buffer;
    bool valid =
        burgh_open_view(call, port, &burgh_offices_layout, offices, sizeof *offices, &buffer);
    if (buffer) {
        offices->ids = burgh_field(buffer, "ids");
        offices->count = (int32_t)offices->ids->length;
        offices->columns = burgh_field(buffer, "columns");
        offices->values = burgh_field(buffer, "values");
    }
    return valid;
}

BURGH_LAYOUT(
    burgh_backgrounds_layout, "world.backgrounds",
    BURGH_FIELD_RULE("ids", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, NULL, "Everyone"),
    BURGH_FIELD_RULE("hidden", BURGH_KIND_STRING, 0, NULL, NULL,
                     "The columns that only the lock keeps"),
    BURGH_RULE("*", BURGH_COLUMN, BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, "ids", NULL, NULL,
               "An attribute or a quota's column, missing where nothing was drawn or given"));
#define BURGH_BACKGROUNDS_PORT(...)                                                                \
    BURGH_LAID_OUT_PORT(burgh_backgrounds_layout, "world.backgrounds", __VA_ARGS__)

typedef struct BurghBackgrounds {
    int32_t count;
    const BurghArray *ids;
    const BurghArray *hidden;
    BurghArrays columns;
} BurghBackgrounds;

static inline bool burgh_view_backgrounds(BurghCall *call, const char *port,
                                          BurghBackgrounds *backgrounds)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_backgrounds_layout, backgrounds,
                                 sizeof *backgrounds, &buffer);
    if (buffer) {
        backgrounds->ids = burgh_field(buffer, "ids");
        backgrounds->count = (int32_t)backgrounds->ids->length;
        backgrounds->hidden = burgh_field(buffer, "hidden");
        backgrounds->columns = burgh_arrays(buffer, BURGH_COLUMN);
    }
    return valid;
}

/* ---- The map ---- */

#define BURGH_PLANE_RULE                                                                           \
    BURGH_FIELD_RULE("dimensions", BURGH_KIND_INT32, 0, NULL, "[2, 2]", "x and y")

/* Points by city name: the cities that must stay where they are. View it with burgh_points(). */
BURGH_LAYOUT(
    burgh_fixed_layout, "world.fixed", BURGH_PLANE_RULE,
    BURGH_COLUMN_RULE("locked", BURGH_ANY_KIND, BURGH_ARRAY_OPTIONAL | BURGH_ARRAY_BLANKS, NULL,
                      "1 for the last run's position, which gives way to one of the design's"));
#define BURGH_FIXED_PORT(...) BURGH_LAID_OUT_PORT(burgh_fixed_layout, "points", __VA_ARGS__)

/* Points by city name. Beyond these ranges a double could not tell a city's two sides apart. */
BURGH_LAYOUT(burgh_map_layout, "world.map", BURGH_PLANE_RULE,
             BURGH_FIELD_RULE("coordinates", BURGH_KIND_DOUBLE, 0, NULL, "[-1e9, 1e9]",
                              "Each city's centre"),
             BURGH_COLUMN_RULE("radius", BURGH_KIND_DOUBLE, 0, "[0.001, 1e9]",
                               "Of the city's disc"),
             BURGH_COLUMN_RULE("population", BURGH_KIND_INT32, 0, "[0, inf)", "Townsfolk included"),
             BURGH_COLUMN_RULE("color", BURGH_KIND_STRING, BURGH_ARRAY_OPTIONAL, NULL,
                               "As #rrggbb"),
             BURGH_FRAME_RULES);
#define BURGH_MAP_PORT(...) BURGH_LAID_OUT_PORT(burgh_map_layout, "points", __VA_ARGS__)

typedef struct BurghMap {
    int32_t count;
    const BurghArray *names;
    const double *coordinates; /* x and y for each city */
    const double *radii;
    const int32_t *populations;
    const BurghArray *colors; /* or NULL */
    BurghFrame frame;
} BurghMap;

static inline bool burgh_view_map(BurghCall *call, const char *port, BurghMap *map)
{
    const BurghBuffer *buffer;
    bool valid = burgh_open_view(call, port, &burgh_map_layout, map, sizeof *map, &buffer);
    if (buffer) {
        BurghPoints points = burgh_points(buffer);
        map->count = points.count;
        map->names = points.ids;
        map->coordinates = points.coordinates;
        map->radii = (const double *)burgh_named(points.columns, "radius")->values;
        map->populations = (const int32_t *)burgh_named(points.columns, "population")->values;
        map->colors = burgh_named(points.columns, "color");
        map->frame = burgh_frame(buffer);
    }
    return valid;
}

/* Points by id: where each person stands on the map. View it with burgh_points(). */
BURGH_LAYOUT(burgh_houses_layout, "world.houses", BURGH_PLANE_RULE,
             BURGH_COLUMN_RULE("house", BURGH_KIND_STRING,
                               BURGH_ARRAY_OPTIONAL | BURGH_ARRAY_BLANKS, NULL,
                               "The id of the building that they live in"),
             BURGH_COLUMN_RULE("workplace", BURGH_KIND_STRING,
                               BURGH_ARRAY_OPTIONAL | BURGH_ARRAY_BLANKS, NULL,
                               "The id of the one that they work in"));
#define BURGH_HOUSES_PORT(...) BURGH_LAID_OUT_PORT(burgh_houses_layout, "points", __VA_ARGS__)

#define BURGH_POSITION_RULE(name, help)                                                            \
    BURGH_COLUMN_RULE(name, BURGH_KIND_DOUBLE, 0, "(-inf, inf)", help)

/* The values of a building's "kind". */
#define BURGH_HOUSE "house"
#define BURGH_WORKPLACE "workplace"

BURGH_LAYOUT(
    burgh_buildings_layout, "world.buildings",
    BURGH_COLUMN_RULE("id", BURGH_KIND_STRING, BURGH_ARRAY_KEY, NULL, "A building"),
    BURGH_COLUMN_RULE("city", BURGH_KIND_STRING, 0, NULL, "Its city's name"),
    BURGH_COLUMN_RULE("kind", BURGH_KIND_STRING, 0, NULL, "house or workplace"),
    BURGH_COLUMN_RULE("name", BURGH_KIND_STRING, 0, NULL,
                      "The workplace, the household, or the name of one who has no household"),
    BURGH_POSITION_RULE("x", "Its spot"), BURGH_POSITION_RULE("y", "Its spot"),
    BURGH_COLUMN_RULE("radius", BURGH_KIND_DOUBLE, 0, "[0, 1e9]",
                      "Of a disc around the spot that overlaps no other building's"));
#define BURGH_BUILDINGS_PORT(...) BURGH_LAID_OUT_PORT(burgh_buildings_layout, "table", __VA_ARGS__)

/* A row for each corner of each polygon. The rows of a shape stand together, its outline first and
 * then its holes. A ring does not repeat its first corner. What lies in no "land" is water. */
BURGH_LAYOUT(burgh_shapes_layout, "world.shapes",
             BURGH_COLUMN_RULE("shape", BURGH_KIND_INT32, 0, "[0, inf)", "The polygon's number"),
             BURGH_COLUMN_RULE("ring", BURGH_KIND_INT32, 0, "[0, inf)",
                               "0 for its outline, and from 1 for its holes"),
             BURGH_COLUMN_RULE("kind", BURGH_KIND_STRING, 0, NULL, "land, woods or hills"),
             BURGH_POSITION_RULE("x", "A corner"), BURGH_POSITION_RULE("y", "A corner"));
#define BURGH_SHAPES_PORT(...) BURGH_LAID_OUT_PORT(burgh_shapes_layout, "table", __VA_ARGS__)

/* A row for each point of each road. Those of a road stand together, from centre to centre. */
BURGH_LAYOUT(burgh_curves_layout, "world.curves",
             BURGH_COLUMN_RULE("from", BURGH_KIND_STRING, 0, NULL, "The city where it starts"),
             BURGH_COLUMN_RULE("to", BURGH_KIND_STRING, 0, NULL, "The city where it ends"),
             BURGH_POSITION_RULE("x", "A point"), BURGH_POSITION_RULE("y", "A point"));
#define BURGH_CURVES_PORT(...) BURGH_LAID_OUT_PORT(burgh_curves_layout, "table", __VA_ARGS__)

/* ---- Tables that the exports list, in the order given and with any further columns ---- */

#define BURGH_TEXT_RULE(name, help)                                                                \
    BURGH_COLUMN_RULE(name, BURGH_KIND_STRING, BURGH_ARRAY_BLANKS, NULL, help)
#define BURGH_OPTIONAL_RULE(name, help)                                                            \
    BURGH_COLUMN_RULE(name, BURGH_ANY_KIND, BURGH_ARRAY_OPTIONAL | BURGH_ARRAY_BLANKS, NULL, help)

BURGH_LAYOUT(burgh_road_table_layout, "world.road_table", BURGH_TEXT_RULE("from", "A city"),
             BURGH_TEXT_RULE("to", "Another"),
             BURGH_OPTIONAL_RULE("length", "Of the road between them"),
             BURGH_OPTIONAL_RULE("ties", "How many ties join their people"));
#define BURGH_ROAD_TABLE_PORT(...)                                                                 \
    BURGH_LAID_OUT_PORT(burgh_road_table_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_distances_layout, "world.distances", BURGH_TEXT_RULE("from", "A city"),
             BURGH_TEXT_RULE("to", "Another"), BURGH_OPTIONAL_RULE("distance", "By road"));
#define BURGH_DISTANCES_PORT(...) BURGH_LAID_OUT_PORT(burgh_distances_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_terrain_layout, "world.terrain",
             BURGH_TEXT_RULE("path", "A layer, as SVG path data; the lowest comes first"),
             BURGH_OPTIONAL_RULE("fill", "A CSS colour"),
             BURGH_OPTIONAL_RULE("stroke", "A CSS colour"));
#define BURGH_TERRAIN_PORT(...) BURGH_LAID_OUT_PORT(burgh_terrain_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_reasons_layout, "world.reasons", BURGH_TEXT_RULE("id", "A person"),
             BURGH_COLUMN_RULE("reason", BURGH_ANY_KIND, BURGH_ARRAY_BLANKS, NULL,
                               "Why they live where they do"));
#define BURGH_REASONS_PORT(...) BURGH_LAID_OUT_PORT(burgh_reasons_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_advice_layout, "world.advice", BURGH_TEXT_RULE("kind", "Such as enemies"),
             BURGH_TEXT_RULE("npc", "The id that it is about"),
             BURGH_TEXT_RULE("other_npc", "A second id"),
             BURGH_TEXT_RULE("city", "The city that it is about"),
             BURGH_TEXT_RULE("other_city", "A second city"),
             BURGH_TEXT_RULE("quest", "The quest that it is about"),
             BURGH_TEXT_RULE("text", "A sentence for the designer"));
#define BURGH_ADVICE_PORT(...) BURGH_LAID_OUT_PORT(burgh_advice_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_quests_layout, "world.quests", BURGH_TEXT_RULE("id", "A quest"),
             BURGH_OPTIONAL_RULE("steps", "How many it has"),
             BURGH_OPTIONAL_RULE("distance", "By road, in all"),
             BURGH_OPTIONAL_RULE("retraced", "How much of that was travelled before"),
             BURGH_OPTIONAL_RULE("returns", "How often it comes back to a city"));
#define BURGH_QUESTS_PORT(...) BURGH_LAID_OUT_PORT(burgh_quests_layout, "table", __VA_ARGS__)

BURGH_LAYOUT(burgh_steps_layout, "world.steps", BURGH_TEXT_RULE("quest", "A quest"),
             BURGH_OPTIONAL_RULE("step", "The step's number, from 1"),
             BURGH_TEXT_RULE("npc", "The id of the person visited"),
             BURGH_OPTIONAL_RULE("city", "Their city"),
             BURGH_OPTIONAL_RULE("distance", "By road, from the step before"),
             BURGH_OPTIONAL_RULE("retraced", "How much of that was travelled before"),
             BURGH_OPTIONAL_RULE("returns", "1 if it comes back to a city"));
#define BURGH_STEPS_PORT(...) BURGH_LAID_OUT_PORT(burgh_steps_layout, "table", __VA_ARGS__)

#undef BURGH_SIZE_RULE
#undef BURGH_FRAME_RULES
#undef BURGH_PLANE_RULE
#undef BURGH_POSITION_RULE
#undef BURGH_TEXT_RULE
#undef BURGH_OPTIONAL_RULE

#endif
