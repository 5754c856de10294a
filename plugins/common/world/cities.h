/* A map: 2-D points by city name, with the columns "radius" and "population". */
#pragma once

#include <burgh/plugin.h>

/* Beyond these a double could no longer tell a city's two sides apart. */
#define CITIES_FARTHEST 1e9
#define CITIES_LEAST_RADIUS 1e-3

typedef struct {
    int32_t count;
    const BurghArray *names;   /* sorted as ids are */
    const double *coordinates; /* x and y for each city */
    const double *radii;
    const int32_t *populations;
} Cities;

/* Views the points on an input port. Fails the stage if they are not a map. */
bool cities_view(BurghCall *call, const char *port, Cities *cities);

/* For each row of a column of text, its row in `ids`, or -1. Free it with g_free(). */
int32_t *cities_find_all(const BurghArray *names, const BurghArray *ids);
