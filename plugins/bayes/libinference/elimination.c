/* Finds an elimination order whose tables are small. The best order is NP-hard to find.
 *
 * Method: greedy passes over the moral graph, by min-fill, weighted min-fill, min-weight and
 * declared order, and then the same with randomly scaled costs. The best is kept. Passes go on
 * while they cost little beside the tables that they might shrink.
 * Source: Koller and Friedman, "Probabilistic Graphical Models" (2009), section 9.4.3.
 * Cost: O(n w^3 log n) for a pass, with n attributes and separators of up to w. */
#include "plugins/bayes/libinference/elimination.h"

#include <burgh/random.h>
#include <math.h>

/* What a greedy pass keeps low at each step. Declared order suits a grid or a run of time slices,
 * which it eliminates row by row while the others start in several rows at once. */
typedef enum {
    FEWEST_NEW_EDGES,
    LIGHTEST_NEW_EDGES,
    SMALLEST_TABLE,
    EARLIEST_DECLARED,
    HEURISTIC_COUNT
} Heuristic;

typedef struct {
    const EliminationProblem *problem;
    int32_t count;
    Heuristic heuristic;
    double jitter;
    BurghRandom random;
    GPtrArray *neighbors; /* the moral graph: a sorted GArray for each attribute */
    double *costs;
    /* A tournament tree: leaf count + v holds v while it remains, node i the better of 2i and 2i
     * + 1. */
    int32_t *winners;
    int32_t *stale_at; /* the last step at which an attribute was put in `stale` */
    GArray *stale;
} GreedyPass;

#define ITEM(array, i) g_array_index(array, int32_t, i)

static GArray *neighbors_of(const GreedyPass *pass, int32_t v)
{
    return g_ptr_array_index(pass->neighbors, v);
}

/* With no branch on the comparison, which would be mispredicted half of the time. */
static guint lower_bound(const GArray *sorted, int32_t v)
{
    guint low = 0;
    for (guint left = sorted->len; left > 1; left -= left / 2)
        low += left / 2 * (ITEM(sorted, low + left / 2 - 1) < v);
    return low + (sorted->len > 0 && ITEM(sorted, low) < v);
}

static bool holds(const GArray *sorted, int32_t v)
{
    guint at = lower_bound(sorted, v);
    return at < sorted->len && ITEM(sorted, at) == v;
}

/* Returns whether the edge is new. */
static bool add_edge(GreedyPass *pass, int32_t u, int32_t v)
{
    GArray *of_u = neighbors_of(pass, u);
    GArray *of_v = neighbors_of(pass, v);
    if (holds(of_u, v))
        return false;
    g_array_insert_val(of_u, lower_bound(of_u, v), v);
    g_array_insert_val(of_v, lower_bound(of_v, u), u);
    return true;
}

static void moralise(GreedyPass *pass)
{
    const int32_t *sizes = pass->problem->sizes;
    for (int32_t v = 0; v < pass->count; v++)
        g_ptr_array_add(pass->neighbors, g_array_new(FALSE, FALSE, sizeof(int32_t)));
    for (int32_t v = 0; v < pass->count; v++) {
        BurghAttribute attribute = burgh_attribute(pass->problem->network, v);
        for (int32_t i = 0; sizes[v] > 0 && i < attribute.parent_count; i++) {
            int32_t parent = attribute.parents[i];
            if (sizes[parent] == 1)
                continue;
            if (sizes[v] > 1)
                add_edge(pass, parent, v);
            for (int32_t j = 0; j < i; j++)
                if (sizes[attribute.parents[j]] > 1)
                    add_edge(pass, parent, attribute.parents[j]);
        }
    }
}

/* The entries of v's table and message. It stops counting past the limit, so a hub is cheap. */
static double entries_of(const GreedyPass *pass, int32_t v)
{
    const GArray *around = neighbors_of(pass, v);
    double entries = pass->problem->sizes[v] + 1;
    for (guint i = 0; i < around->len; i++) {
        entries *= pass->problem->sizes[ITEM(around, i)];
        if (entries > (double)pass->problem->most_entries)
            return INFINITY;
    }
    return entries;
}

static double cost_of(GreedyPass *pass, int32_t v)
{
    double entries = entries_of(pass, v);
    if (pass->heuristic == SMALLEST_TABLE || isinf(entries))
        return entries;
    if (pass->heuristic == EARLIEST_DECLARED)
        return v;
    const int32_t *sizes = pass->problem->sizes;
    const GArray *around = neighbors_of(pass, v);
    double fill = 0;
    for (guint i = 1; i < around->len; i++) {
        int32_t a = ITEM(around, i);
        for (guint j = 0; j < i; j++) {
            int32_t b = ITEM(around, j);
            if (!holds(neighbors_of(pass, a), b))
                fill += pass->heuristic == FEWEST_NEW_EDGES ? 1 : (double)sizes[a] * sizes[b];
        }
    }
    return fill + entries / (double)(pass->problem->most_entries + 1); /* size breaks ties */
}

static int32_t better(const GreedyPass *pass, int32_t u, int32_t v)
{
    if (u < 0 || v < 0)
        return MAX(u, v);
    const int32_t *flags = pass->problem->network->flags;
    if (pass->problem->hidden_first && ((flags[u] ^ flags[v]) & BURGH_HIDDEN))
        return flags[u] & BURGH_HIDDEN ? u : v;
    if (pass->costs[u] != pass->costs[v])
        return pass->costs[u] < pass->costs[v] ? u : v;
    return MIN(u, v);
}

static void set_leaf(GreedyPass *pass, int32_t v, int32_t entrant)
{
    int64_t node = (int64_t)pass->count + v;
    pass->winners[node] = entrant;
    for (node /= 2; node > 0; node /= 2)
        pass->winners[node] = better(pass, pass->winners[2 * node], pass->winners[2 * node + 1]);
}

static void enter(GreedyPass *pass, int32_t v)
{
    pass->costs[v] = cost_of(pass, v) * (1 + pass->jitter * burgh_random_unit(&pass->random));
    set_leaf(pass, v, v);
}

static void mark_stale(GreedyPass *pass, int32_t v, int32_t step)
{
    if (pass->stale_at[v] != step)
        g_array_append_val(pass->stale, v);
    pass->stale_at[v] = step;
}

/* A new edge changes the fill of each attribute that is next to both of its ends. */
static void mark_common_neighbors(GreedyPass *pass, int32_t a, int32_t b, int32_t step)
{
    bool a_has_fewer = neighbors_of(pass, a)->len < neighbors_of(pass, b)->len;
    const GArray *fewer = neighbors_of(pass, a_has_fewer ? a : b);
    const GArray *more = neighbors_of(pass, a_has_fewer ? b : a);
    for (guint i = 0; i < fewer->len; i++)
        if (holds(more, ITEM(fewer, i)))
            mark_stale(pass, ITEM(fewer, i), step);
}

/* Takes v out and joins its neighbours. Its own list stays, as its separator. */
static void eliminate(GreedyPass *pass, int32_t v, int32_t step)
{
    const GArray *around = neighbors_of(pass, v);
    set_leaf(pass, v, -1);
    for (guint i = 0; i < around->len; i++) {
        int32_t a = ITEM(around, i);
        g_array_remove_index(neighbors_of(pass, a), lower_bound(neighbors_of(pass, a), v));
        mark_stale(pass, a, step);
        for (guint j = 0; j < i; j++)
            if (add_edge(pass, a, ITEM(around, j)))
                mark_common_neighbors(pass, a, ITEM(around, j), step);
    }
    for (guint i = 0; i < pass->stale->len; i++)
        enter(pass, ITEM(pass->stale, i));
    g_array_set_size(pass->stale, 0);
}

/* One greedy pass; NULL as soon as it needs more than `most_entries`. */
static EliminationOrder *try_order(const EliminationProblem *problem, int attempt,
                                   int64_t most_entries)
{
    int32_t count = problem->network->attribute_count;
    g_autoptr(EliminationOrder) found = g_new0(EliminationOrder, 1);
    found->order = g_new(int32_t, count);
    found->separators = g_ptr_array_new_full(count, (GDestroyNotify)g_array_unref);
    g_autofree double *costs = g_new(double, count);
    g_autofree int32_t *winners = g_new(int32_t, 2 * (size_t)count + 2);
    g_autofree int32_t *stale_at = g_new0(int32_t, count);
    g_autoptr(GArray) stale = g_array_new(FALSE, FALSE, sizeof(int32_t));
    memset(winners, -1, (2 * (size_t)count + 2) * sizeof *winners);
    GreedyPass pass = {.problem = problem,
                       .count = count,
                       .heuristic = attempt % HEURISTIC_COUNT,
                       .jitter = attempt < HEURISTIC_COUNT ? 0 : 0.5,
                       .random = {attempt},
                       .neighbors = found->separators,
                       .costs = costs,
                       .winners = winners,
                       .stale_at = stale_at,
                       .stale = stale};
    moralise(&pass);
    for (int32_t v = 0; v < count; v++)
        if (problem->sizes[v] > 0)
            enter(&pass, v);

    while (winners[1] >= 0) {
        int32_t v = winners[1];
        double entries = entries_of(&pass, v);
        if (entries > (double)(most_entries - found->entries))
            return NULL;
        found->entries += (int64_t)entries;
        found->order[found->count++] = v;
        eliminate(&pass, v, found->count);
    }
    return g_steal_pointer(&found);
}

EliminationOrder *elimination_find(const EliminationProblem *problem)
{
    enum { MOST_ATTEMPTS = 24, ENTRIES_PER_STEP = 2000 };
    EliminationOrder *best = NULL;
    int64_t most_entries = problem->most_entries;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        int64_t effort = (int64_t)attempt * problem->network->attribute_count * ENTRIES_PER_STEP;
        if (best ? effort > best->entries : attempt == HEURISTIC_COUNT)
            break;
        EliminationOrder *found = try_order(problem, attempt, most_entries);
        if (!found)
            continue;
        elimination_free(best);
        best = found;
        most_entries = best->entries - 1;
    }
    return best;
}

void elimination_free(EliminationOrder *elimination)
{
    if (!elimination)
        return;
    g_free(elimination->order);
    g_ptr_array_unref(elimination->separators);
    g_free(elimination);
}
