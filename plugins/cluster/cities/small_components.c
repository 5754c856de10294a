#include "plugins/cluster/cities/small_components.h"

#include "support/prefetch.h"

/* Lists the component of `start` in `members`, depth first, and returns its size. */
static int32_t list_component(const BlockGraph *graph, int32_t start, bool *seen, int32_t *members)
{
    int32_t size = 0;
    int32_t top = graph->count; /* the stack grows down from the far end of `members` */
    members[--top] = start;
    seen[start] = true;
    while (top < graph->count) {
        int32_t v = members[top++];
        members[size++] = v;
        for (int64_t e = graph->offsets[v]; e < graph->offsets[v + 1]; e++) {
            BlockLink link = graph->links[e];
            if (link.friendly > 0 && !seen[link.to]) {
                seen[link.to] = true;
                members[--top] = link.to;
                prefetch(&graph->links[graph->offsets[link.to]]);
            }
        }
    }
    return size;
}

SmallComponents small_components_find(const BlockGraph *graph)
{
    size_t room = (size_t)graph->count + 1;
    SmallComponents small = {.numbers = g_new0(int32_t, room)};
    g_autofree bool *seen = g_new0(bool, room);
    g_autofree int32_t *members = g_new0(int32_t, room);
    for (int32_t v = 0; v < graph->count; v++) {
        if (seen[v])
            continue;
        int32_t size = list_component(graph, v, seen, members);
        /* In a very small cast, even a family of two to four counts as a city. */
        bool is_small = size == 1 || (size < SMALLEST_CITY && size * size < graph->count);
        for (int32_t i = 0; i < size && is_small; i++)
            is_small = !graph->nodes[members[i]].label;
        small.count += is_small;
        small.tied_people += is_small && size > 1 ? size : 0;
        for (int32_t i = 0; i < size; i++)
            small.numbers[members[i]] = is_small ? -small.count : small.main_people++;
    }
    return small;
}

void small_components_clear(SmallComponents *small)
{
    g_free(small->numbers);
}
