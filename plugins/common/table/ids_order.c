/* Sorting a million ids by comparing them waits on memory at every step. So they are sorted by
 * keys of eight bytes, read once: first how they rank as numbers, then each stretch of their text
 * that is needed to tell them apart. Linear in those bytes. */
#include "plugins/common/table/ids.h"

#include <glib.h>

enum { KEY_BYTES = 8, FEW = 64, DEEPEST = 128 };

typedef struct {
    uint64_t key;
    int32_t position;
} Item;

typedef struct {
    const char *const *ids;
    Item *spare;
} Sorter;

static uint64_t rank_key(const char *id)
{
    size_t digits = strspn(id, "0123456789");
    return id[digits] ? UINT32_MAX : digits;
}

static uint64_t text_key(const char *text)
{
    uint64_t key = 0;
    for (int i = 0; i < KEY_BYTES && text[i]; i++)
        key |= (uint64_t)(unsigned char)text[i] << (8 * (KEY_BYTES - 1 - i));
    return key;
}

/* A stable radix sort, which skips the bytes that all keys share. */
static void sort_by_key(Item *items, Item *spare, int32_t count)
{
    uint64_t varying = 0;
    for (int32_t i = 0; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    Item *from = items;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(varying >> shift))
            continue;
        int32_t next[UINT8_MAX + 2] = {0};
        for (int32_t i = 0; i < count; i++)
            next[(uint8_t)(from[i].key >> shift) + 1]++;
        for (int byte = 0; byte < UINT8_MAX; byte++)
            next[byte + 1] += next[byte];
        Item *to = from == items ? spare : items;
        for (int32_t i = 0; i < count; i++)
            to[next[(uint8_t)(from[i].key >> shift)]++] = from[i];
        from = to;
    }
    if (from != items)
        memcpy(items, from, sizeof *items * count);
}

static int compare_items(const void *a, const void *b, void *data)
{
    const char *const *ids = data;
    return burgh_compare_ids(ids[((const Item *)a)->position], ids[((const Item *)b)->position]);
}

/* Sorts ids that are equal up to byte `depth`, which is -KEY_BYTES before their rank is known. */
static void sort_from(const Sorter *sorter, Item *items, int32_t count, int depth)
{
    if (count < FEW || depth > DEEPEST) {
        g_qsort_with_data(items, count, sizeof *items, compare_items, (void *)sorter->ids);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        const char *id = sorter->ids[items[i].position];
        items[i].key = depth < 0 ? rank_key(id) : text_key(id + depth);
    }
    sort_by_key(items, sorter->spare, count);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].key == items[first].key)
            end++;
        bool text_goes_on = depth < 0 || (uint8_t)items[first].key;
        if (end - first > 1 && text_goes_on)
            sort_from(sorter, items + first, end - first, depth + KEY_BYTES);
    }
}

int32_t *ids_order(const char *const *ids, int32_t count)
{
    size_t size = (size_t)count + 1;
    g_autofree Item *items = g_new(Item, size);
    g_autofree Item *spare = g_new(Item, size);
    for (int32_t i = 0; i < count; i++)
        items[i].position = i;
    sort_from(&(Sorter){ids, spare}, items, count, -KEY_BYTES);
    int32_t *order = g_new(int32_t, size);
    for (int32_t i = 0; i < count; i++)
        order[i] = items[i].position;
    return order;
}
