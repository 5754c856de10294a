#include "plugins/cluster/cities/multilevel_search.h"

#include "plugins/cluster/cities/greedy_merge.h"
#include "plugins/common/graph/shuffle.h"
#include "plugins/common/graph/union_find.h"

enum {
    WINDOW = 128,     /* nodes are visited in a random order within runs of this many */
    MOST_VISITS = 20, /* to each node on average, in one round of moves */
    MODULARITY_CYCLES = 2,
    MOST_CYCLES = 8,
    MOST_LEVELS = 64,
};
static const double LEAST_GAIN = 1e-4; /* of a move: above rounding */
/* Of a move that leaves a city standing: odds of 55 to 45. A smaller gain comes from the cities'
 * mean degrees, which say next to nothing of one person, and chasing it does worse than chance. */
static const double LEAST_GAIN_TO_LEAVE = 0.2;
static const double LEAST_PROGRESS = 0.01; /* of a cycle, for each person */
/* Modularity's resolutions. 1.5 keeps large, noisy cities apart; 1 suits dense graphs. */
static const double RESOLUTIONS[] = {1.5, 1};
static const double FIRST_PRIOR_WEIGHT = 0.6;

typedef struct {
    BurghCall *call;
    PartitionState *state;
    BurghRandom random;
} MultilevelSearch;

/* Random, yet near enough to the order in memory for the cache. */
static int32_t *visiting_order(MultilevelSearch *search, int32_t count)
{
    int32_t *order = g_new(int32_t, count);
    for (int32_t start = 0; start < count; start += WINDOW) {
        int32_t length = MIN(WINDOW, count - start);
        shuffle_range(order + start, length, &search->random);
        for (int32_t i = start; i < start + length; i++)
            order[i] += start;
    }
    return order;
}

/* A quick test that spares most people the listing of their moves. */
static bool has_only_friends_in_own_city(const BlockGraph *graph, const int32_t *city_of,
                                         int32_t node)
{
    for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++)
        if (city_of[graph->links[e].to] != city_of[node] || graph->links[e].hostile > 0)
            return false;
    return true;
}

static bool move_to_best(PartitionState *state, const BlockGraph *graph, int32_t *city_of,
                         int32_t node)
{
    if (graph->nodes[node].people == 1 && has_only_friends_in_own_city(graph, city_of, node))
        return false;
    partition_state_list_moves(state, graph, city_of, node);
    bool alone = state->cities[city_of[node]].people == graph->nodes[node].people;
    double least = alone ? LEAST_GAIN : LEAST_GAIN_TO_LEAVE;
    int32_t best = 0;
    for (int32_t i = 1; i < state->sums.count; i++)
        if (state->gains[i] > state->gains[best] + least)
            best = i;
    if (best)
        partition_state_move(state, graph, city_of, node, best);
    return best != 0;
}

/* While there are too many cities for the cache, asks for those that a node ahead may move to. */
static void prefetch_cities(const PartitionState *state, const BlockGraph *graph,
                            const int32_t *city_of, const int32_t *nodes, int64_t left)
{
    enum { AHEAD = 3, MOST_CACHED = 1 << 15 };
    if (left <= AHEAD || state->count <= MOST_CACHED)
        return;
    block_totals_prefetch(&state->cities[city_of[nodes[AHEAD]]]);
    for (int64_t e = graph->offsets[nodes[AHEAD]]; e < graph->offsets[nodes[AHEAD] + 1]; e++) {
        int32_t city = city_of[graph->links[e].to];
        block_totals_prefetch(&state->cities[city]);
        prefetch(&state->scores[city]);
        prefetch(&state->sums.slots[city]);
    }
}

/* Visits every node, and again those whose neighbours have moved away. */
static void move_nodes(MultilevelSearch *search, const BlockGraph *graph, int32_t *city_of)
{
    g_autofree int32_t *queue = visiting_order(search, graph->count);
    g_autofree bool *visited = g_new0(bool, graph->count);
    int64_t end = graph->count;
    for (int64_t at = 0; at < end && at < (int64_t)MOST_VISITS * graph->count; at++) {
        if (at % (1 << 16) == 0 && burgh_cancelled(search->call))
            return;
        int64_t slot = at < graph->count ? at : at % graph->count;
        block_graph_prefetch(graph, city_of, queue + slot, graph->count - slot);
        prefetch_cities(search->state, graph, city_of, queue + slot, graph->count - slot);
        int32_t node = queue[slot];
        visited[node] = true;
        if (!move_to_best(search->state, graph, city_of, node))
            continue;
        for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++) {
            int32_t other = graph->links[e].to;
            if (visited[other] && city_of[other] != city_of[node]) {
                visited[other] = false;
                queue[end++ % graph->count] = other;
            }
        }
    }
}

/* Blocks while they form. Each has the number of its first node. */
typedef struct {
    int32_t *of;
    float *propensities;
    bool *joined;
} GrowingBlocks;

/* The block, in the node's own city, that it is most densely tied to; or -1. */
static int32_t densest_block(MultilevelSearch *search, const BlockGraph *graph,
                             const int32_t *city_of, const GrowingBlocks *blocks, int32_t node)
{
    LinkSums *sums = &search->state->sums;
    link_sums_gather(sums, graph, node, blocks->of);
    int32_t best = -1;
    float highest = 0;
    int32_t start = sums->count > 1 ? burgh_random_below(&search->random, sums->count) : 0;
    for (int32_t i = 0; i < sums->count; i++) {
        BlockLink link = sums->links[start + i - (start + i < sums->count ? 0 : sums->count)];
        float density = (link.friendly - link.hostile) / blocks->propensities[link.to];
        if (density > highest && city_of[link.to] == city_of[node]) {
            highest = density;
            best = link.to;
        }
    }
    return best;
}

/* Each node that is still alone joins a block. Writes each node's block to `of`, and returns their
 * count. */
static int32_t form_blocks(MultilevelSearch *search, const BlockGraph *graph,
                           const int32_t *city_of, int32_t *of)
{
    g_autofree int32_t *order = visiting_order(search, graph->count);
    g_autofree int32_t *leaders = g_new(int32_t, graph->count);
    g_autofree float *propensities = g_new(float, graph->count);
    g_autofree bool *joined = g_new0(bool, graph->count);
    GrowingBlocks blocks = {leaders, propensities, joined};
    for (int32_t v = 0; v < graph->count; v++) {
        leaders[v] = of[v] = v;
        propensities[v] = (float)graph->nodes[v].propensity;
    }
    for (int32_t i = 0; i < graph->count; i++) {
        block_graph_prefetch(graph, leaders, order + i, graph->count - i);
        int32_t node = order[i];
        int32_t block = joined[node] ? -1 : densest_block(search, graph, city_of, &blocks, node);
        if (block < 0)
            continue;
        leaders[node] = block;
        propensities[block] += propensities[node];
        joined[block] = true;
        union_find_join(of, node, block);
    }
    return block_graph_number_blocks(of, graph->count);
}

static void cycle(MultilevelSearch *search, const BlockGraph *graph, int32_t *city_of, int depth)
{
    move_nodes(search, graph, city_of);
    if (burgh_cancelled(search->call))
        return;
    g_autofree int32_t *blocks = g_new0(int32_t, graph->count);
    int32_t count = form_blocks(search, graph, city_of, blocks);
    if (count == graph->count || depth == MOST_LEVELS)
        return;
    g_autoptr(BlockGraph) coarse = block_graph_contract(graph, blocks, count);
    g_autofree int32_t *coarse_city_of = g_new0(int32_t, count);
    for (int32_t v = 0; v < graph->count; v++)
        coarse_city_of[blocks[v]] = city_of[v];
    cycle(search, coarse, coarse_city_of, depth + 1);
    for (int32_t v = 0; v < graph->count; v++)
        city_of[v] = coarse_city_of[blocks[v]];
}

static double run_cycle(MultilevelSearch *search, const BlockGraph *graph, int32_t *city_of,
                        double prior_weight)
{
    PartitionState *state = search->state;
    state->model.prior_weight = prior_weight;
    partition_state_rescore(state);
    cycle(search, graph, city_of, 0);
    state->model.prior_weight = 1;
    state->model.resolution = 0;
    partition_state_fit(state);
    return partition_state_score(state);
}

static void converge(MultilevelSearch *search, const BlockGraph *graph, int32_t *city_of)
{
    double score = partition_state_score(search->state);
    for (int i = 0; i < MOST_CYCLES; i++) {
        double before = score;
        score = run_cycle(search, graph, city_of, 1);
        if (score - before < LEAST_PROGRESS * search->state->model.people)
            return;
    }
}

/* Everyone starts alone, except that the nodes of each label start together. */
static void start_alone(const BlockGraph *graph, int32_t *city_of)
{
    g_autofree int32_t *firsts = g_new0(int32_t, (size_t)graph->count + 1); /* each plus 1 */
    for (int32_t v = 0; v < graph->count; v++) {
        int32_t label = graph->nodes[v].label;
        if (!firsts[label])
            firsts[label] = v + 1;
        city_of[v] = label ? firsts[label] - 1 : v;
    }
}

/* Returns false if cancelled. */
static bool search_from_scratch(MultilevelSearch *search, const BlockGraph *graph, int32_t k,
                                double resolution, int32_t *city_of)
{
    PartitionState *state = search->state;
    /* Stopping above k lets the best merges be chosen, and not those that happen to come first. */
    state->min_count = k ? MIN(k + k / 4 + 1, graph->count) : 1;
    state->max_count = graph->count;
    start_alone(graph, city_of);
    partition_state_start(state, graph, city_of);
    for (int i = 0; resolution > 0 && i < MODULARITY_CYCLES; i++) {
        state->model.resolution = resolution;
        run_cycle(search, graph, city_of, 0);
    }
    run_cycle(search, graph, city_of, FIRST_PRIOR_WEIGHT);
    if (k) {
        run_cycle(search, graph, city_of, 1);
        if (!greedy_merge_to_k(search->call, state, graph, city_of, k))
            return false;
        state->min_count = state->max_count = k;
    }
    converge(search, graph, city_of);
    move_nodes(search, graph, city_of);
    return !burgh_cancelled(search->call);
}

static bool has_giant_city(const PartitionState *state)
{
    for (int32_t c = 0; c < state->bound; c++)
        if (state->cities[c].people > state->model.people / 5)
            return true;
    return false;
}

/* Multilevel local search, shaped like the Leiden algorithm (Traag, Waltman and van Eck, "From
 * Louvain to Leiden: guaranteeing well-connected communities", 2019) but on the model's score.
 * Everyone starts alone. A cycle moves single people to their best cities, joins them into blocks
 * within those, moves the blocks, and so on up to whole cities.
 *
 * The prior favours large cities, so one can absorb the rest before they have formed. The first
 * cycle therefore weakens the prior. If a city still ends with over a fifth of the people, two more
 * searches start by maximising modularity, which penalises large groups, and the best score wins.
 *
 * About O(nodes + links) for each cycle, and the number of cycles is bounded. */
bool multilevel_search(BurghCall *call, PartitionState *state, const BlockGraph *graph, int32_t k,
                       BurghRandom random, int32_t *city_of)
{
    MultilevelSearch search = {call, state, random};
    if (!search_from_scratch(&search, graph, k, 0, city_of))
        return false;
    size_t retries = has_giant_city(state) ? G_N_ELEMENTS(RESOLUTIONS) : 0;
    double highest = partition_state_score(state);
    for (size_t i = 0; i < retries; i++) {
        g_autofree int32_t *other = g_new(int32_t, graph->count);
        if (!search_from_scratch(&search, graph, k, RESOLUTIONS[i], other))
            return false;
        double score = partition_state_score(state);
        if (score > highest) {
            highest = score;
            memcpy(city_of, other, sizeof *city_of * (size_t)graph->count);
        }
    }
    partition_state_start(state, graph, city_of);
    partition_state_fit(state);
    return true;
}

bool multilevel_refine(BurghCall *call, PartitionState *state, const BlockGraph *graph, int32_t k,
                       BurghRandom random, int32_t *city_of)
{
    MultilevelSearch search = {call, state, random};
    partition_state_start(state, graph, city_of);
    partition_state_fit(state);
    if (state->count > k && !greedy_merge_to_k(call, state, graph, city_of, k))
        return false;
    state->min_count = state->max_count = k;
    move_nodes(&search, graph, city_of);
    return !burgh_cancelled(call);
}
