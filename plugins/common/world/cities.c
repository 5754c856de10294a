#include "plugins/common/world/cities.h"

#include <glib.h>
#include <math.h>

static bool is_in_bounds(const Cities *cities)
{
    for (int64_t i = 0; i < cities->count; i++)
        if (fabs(cities->coordinates[2 * i]) > CITIES_FARTHEST ||
            fabs(cities->coordinates[2 * i + 1]) > CITIES_FARTHEST ||
            cities->radii[i] < CITIES_LEAST_RADIUS || cities->radii[i] > CITIES_FARTHEST)
            return false;
    return true;
}

bool cities_view(BurghCall *call, const char *port, Cities *cities)
{
    BurghPoints points = burgh_points(burgh_input(call, port));
    const BurghArray *radii = burgh_named(points.columns, "radius");
    const BurghArray *populations = burgh_named(points.columns, "population");
    if (points.dimensions == 2 && radii && radii->kind == BURGH_KIND_DOUBLE && populations &&
        populations->kind == BURGH_KIND_INT32) {
        *cities = (Cities){points.count, points.ids, points.coordinates, radii->values,
                           populations->values};
        if (is_in_bounds(cities))
            return true;
    }
    burgh_fail(call,
               "the input \"%s\" must be 2-D points with the columns radius and population, as "
               "map.place makes them",
               port);
    return false;
}

int32_t *cities_find_all(const BurghArray *names, const BurghArray *ids)
{
    int32_t *rows = g_new(int32_t, names->length + 1);
    for (int64_t i = 0; i < names->length; i++)
        rows[i] = burgh_is_missing(names, i) ? -1 : burgh_find_id(ids, burgh_string(names, i));
    return rows;
}
