#include "plugins/common/world/lock.h"

#include "plugins/common/table/ids.h"

#include <glib.h>

Lock lock_input(BurghCall *call)
{
    const BurghBuffer *buffer = burgh_input(call, "lock");
    if (!buffer)
        return (Lock){0};
    Lock lock = {
        .city_names = burgh_field(buffer, "city_names"),
        .positions = burgh_field(buffer, "positions")->values,
        .designed = burgh_field(buffer, "designed")->values,
        .populations = burgh_field(buffer, "populations")->values,
        .ids = burgh_field(buffer, "ids"),
        .cities = burgh_field(buffer, "cities")->values,
        .flags = burgh_field(buffer, "flags")->values,
        .names = burgh_field(buffer, "names"),
        .columns = burgh_arrays(buffer, BURGH_COLUMN),
        .rerolls = *(const int32_t *)burgh_field(buffer, "rerolls")->values,
    };
    lock.city_count = (int32_t)lock.city_names->length;
    lock.count = (int32_t)lock.ids->length;
    return lock;
}

static int32_t *no_rows(int64_t count)
{
    int32_t *rows = g_new(int32_t, count);
    for (int64_t i = 0; i < count; i++)
        rows[i] = -1;
    return rows;
}

int32_t *lock_rows(const Lock *lock, const BurghArray *ids)
{
    return lock->ids ? ids_join(ids, lock->ids) : no_rows(ids->length);
}

Cities cities_input(BurghCall *call)
{
    const BurghBuffer *buffer = burgh_input(call, "cities");
    const BurghArray *names = burgh_field(buffer, "names");
    return (Cities){
        .count = (int32_t)names->length,
        .names = names,
        .locked = burgh_field(buffer, "locked")->values,
        .designed = burgh_field(buffer, "designed")->values,
        .populations = burgh_field(buffer, "populations")->values,
        .pinned = burgh_field(buffer, "pinned"),
    };
}

int32_t *cities_successors(const Cities *cities, const Lock *lock)
{
    int32_t *successors = no_rows(lock->city_count);
    for (int32_t c = 0; c < cities->count; c++)
        if (cities->locked[c] >= 0 && cities->locked[c] < lock->city_count)
            successors[cities->locked[c]] = c;
    return successors;
}

bool backgrounds_input(BurghCall *call, const BurghArray *ids, Backgrounds *backgrounds)
{
    const BurghBuffer *buffer = burgh_input(call, "backgrounds");
    const BurghArray *own = burgh_field(buffer, "ids");
    bool same = own->length == ids->length;
    for (int64_t row = 0; same && row < ids->length; row++)
        same = strcmp(burgh_string(own, row), burgh_string(ids, row)) == 0;
    *backgrounds = (Backgrounds){burgh_arrays(buffer, BURGH_COLUMN), burgh_field(buffer, "hidden")};
    return same || burgh_fail(call, "the backgrounds were drawn for other people than these");
}

bool backgrounds_hide(const Backgrounds *backgrounds, const BurghArray *column)
{
    for (int64_t i = 0; i < backgrounds->hidden->length; i++)
        if (strcmp(burgh_string(backgrounds->hidden, i), column->name) == 0)
            return true;
    return false;
}
