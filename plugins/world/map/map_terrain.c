#include "plugins/world/map/height_field.h"
#include "plugins/world/map/inputs.h"
#include "plugins/world/map/shapes.h"
#include "plugins/world/map/stages.h"
#include "support/number.h"

static bool run(BurghCall *call);

const BurghStage map_terrain_stage = {
    BURGH_STAGE("map.terrain", "Invent a coast, woods and hills around the cities, as scenery",
                run),
    BURGH_INPUTS(MAP_PORT, ROADS_PORT),
    BURGH_OUTPUTS(BURGH_TERRAIN_PORT(
                      "terrain", "Layers, the lowest first: path (SVG path data), fill and stroke"),
                  BURGH_SHAPES_PORT("shapes", "The land, woods and hills as polygons. Like the "
                                              "layers, it has no rows for a map on an image")),
};

enum { OUTER_SHALLOWS, SHALLOWS, SHORE, LAND, UPLAND, WOODS, HILLS, HILL_SHADE, LAYERS };
enum { SYMBOL_CELLS = 2 };

static const double levels[WOODS] = {-0.26, -0.11, 0, 0.05, 0.42};
static const char *const fills[LAYERS] = {"#bcd7dc", "#cbe2e3", "#f4ecd0", "#e7e4c0",
                                          "#dfe0b8", "#a9bf8f", "#ece5cc", "#bdb08d"};
static const char *const strokes[LAYERS] = {[SHORE] = "#7d9a9b", [HILLS] = "#a2946f"};

/* Outlines in symbol widths, relative to a symbol's position. */
static const Point tree[] = {{-0.3, 0.2}, {0, -0.5},    {0.3, 0.2},  {0.05, 0.2},
                             {0.05, 0.4}, {-0.05, 0.4}, {-0.05, 0.2}};
static const Point hill[] = {{-0.75, 0.35}, {-0.3, -0.15}, {0, -0.6}, {0.75, 0.35}};
static const Point hill_shade[] = {{0, -0.6}, {0.75, 0.35}, {0.2, 0.35}, {0, 0}, {0.1, -0.2}};

/* Trees and hills stand where the moisture passes these. It is dithered for the symbols. */
static const double WOODED = 0.58;
static const double HILLY = 0.37;
static const double DITHER = 0.1;

static void add_step(GString *path, char command, Point at)
{
    number_append(g_string_append_c(path, command), at.x);
    number_append(g_string_append_c(path, ' '), at.y);
}

static void add_outlines(GString *path, const GPtrArray *rings)
{
    for (guint r = 0; r < rings->len; r++) {
        const GArray *ring = rings->pdata[r];
        for (guint i = 0; i < ring->len; i++)
            add_step(path, i == 0 ? 'M' : 'L', g_array_index(ring, Point, i));
        g_string_append_c(path, 'Z');
    }
}

/* The distance from a cell to the sea, a road or a city, in map units. */
static double room_at(const HeightField *field, int cell)
{
    return fmin(field->clearance[cell] - 0.08, field->heights[cell]) * field->margin;
}

static void add_symbol(const HeightField *field, GString *path, Disc symbol, const Point *outline,
                       size_t corners)
{
    for (size_t i = 0; i < corners; i++)
        add_step(
            path, i == 0 ? 'M' : 'L',
            height_field_round(field, (Point){symbol.center.x + symbol.radius * outline[i].x,
                                              symbol.center.y + symbol.radius * outline[i].y}));
    g_string_append_c(path, 'Z');
}

/* Adds a tree, a hill or nothing at one point of a staggered lattice. Hills take every fourth. */
static void add_scenery(const HeightField *field, int column, int row, BurghRandom random,
                        GString **paths)
{
    int cell = row * field->columns + column;
    double width = SYMBOL_CELLS * field->cell_size;
    double room = room_at(field, cell);
    if (room < width)
        return;
    BurghRandom jitter = burgh_random_split(random, cell);
    Point at = height_field_point(field, cell);
    Disc symbol = {point_toward(at, 2 * G_PI * burgh_random_unit(&jitter), 0.25 * width), width};
    double moisture =
        height_field_noise(field, at, random) + DITHER * (burgh_random_unit(&jitter) - 0.5);
    if (moisture > WOODED) {
        add_symbol(field, paths[WOODS], symbol, tree, G_N_ELEMENTS(tree));
    } else if (moisture < HILLY && room > 1.5 * width && row % (2 * SYMBOL_CELLS) == 0 &&
               (column + row / 2) % (2 * SYMBOL_CELLS) == 0) {
        symbol.radius *= 1 + 0.35 * burgh_random_unit(&jitter);
        add_symbol(field, paths[HILLS], symbol, hill, G_N_ELEMENTS(hill));
        add_symbol(field, paths[HILL_SHADE], symbol, hill_shade, G_N_ELEMENTS(hill_shade));
    }
}

/* The regions that the symbols of woods and hills stand for. */
static void add_regions(Shapes *shapes, const HeightField *field, BurghRandom random)
{
    int cells = field->columns * field->rows;
    g_autofree float *woods = g_new(float, cells);
    g_autofree float *hills = g_new(float, cells);
    for (int cell = 0; cell < cells; cell++) {
        double room = (room_at(field, cell) - field->cell_size) / field->margin;
        bool is_far_out = room < -0.5;
        double moisture =
            is_far_out ? 0 : height_field_noise(field, height_field_point(field, cell), random);
        woods[cell] = (float)fmin(room, moisture - WOODED);
        hills[cell] = (float)fmin(room, HILLY - moisture);
    }
    g_autoptr(GPtrArray) wood_rings = height_field_outlines(field, woods, 0);
    g_autoptr(GPtrArray) hill_rings = height_field_outlines(field, hills, 0);
    double one_symbol = pow(SYMBOL_CELLS * field->cell_size, 2);
    shapes_add(shapes, "woods", wood_rings, one_symbol);
    shapes_add(shapes, "hills", hill_rings, one_symbol);
}

enum { HEIGHT_STREAM, MOISTURE_STREAM };

/* Not from the run's seed, so that a locked map keeps its scenery. */
static BurghRandom stream(uint64_t number)
{
    return burgh_random_split((BurghRandom){0}, number);
}

static void invent(const Disc *cities, const Adjacency *roads, GString **paths, Shapes *shapes)
{
    g_autoptr(HeightField) field = height_field_new(cities, roads, stream(HEIGHT_STREAM));
    for (int layer = 0; layer < WOODS; layer++) {
        g_autoptr(GPtrArray) rings = height_field_outlines(field, field->heights, levels[layer]);
        add_outlines(paths[layer], rings);
        if (layer == SHORE)
            shapes_add(shapes, "land", rings, 0);
    }
    BurghRandom random = stream(MOISTURE_STREAM);
    for (int row = 0; row < field->rows; row += SYMBOL_CELLS)
        for (int column = row / SYMBOL_CELLS % 2; column < field->columns; column += SYMBOL_CELLS)
            add_scenery(field, column, row, random, paths);
    add_regions(shapes, field, random);
}

static bool run(BurghCall *call)
{
    BurghMap cities;
    if (!burgh_view_map(call, "map", &cities))
        return false;
    g_autoptr(Adjacency) roads = read_roads(call, &cities);
    if (!roads)
        return false;
    g_autofree Disc *discs = map_discs(&cities);
    g_autoptr(Shapes) shapes = shapes_new();
    int layers = cities.frame.width > 0 ? 0 : LAYERS;
    GString *paths[LAYERS];
    const char *texts[LAYERS];
    for (int layer = 0; layer < layers; layer++)
        paths[layer] = g_string_new(NULL);
    if (layers > 0)
        invent(discs, roads, paths, shapes);

    for (int layer = 0; layer < layers; layer++)
        texts[layer] = paths[layer]->str;
    BurghOutput columns = burgh_columns(burgh_output(call, "terrain"));
    burgh_add_strings(columns, "path", texts, layers);
    burgh_add_strings(columns, "fill", fills, layers);
    burgh_add_strings(columns, "stroke", strokes, layers);
    for (int layer = 0; layer < layers; layer++)
        g_string_free(paths[layer], true);
    return shapes_emit(shapes, burgh_output(call, "shapes"));
}
