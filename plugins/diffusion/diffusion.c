#include "plugins/diffusion/diffusion.h"

#include "plugins/diffusion/equilibrium.h"

#include <math.h>
#include <stdatomic.h>

/* Gas is released by this much and not by 1, which nearly doubles how far it can thin out before
 * it underflows: along a path, to 7,600 nodes at the default decay. */
static const double RELEASE = 0x1p900;

typedef struct {
    BurghCall *call;
    const Diffusion *settings;
    const Flow *flow;
    const double *log_roots;
    const Equilibrium *equilibrium; /* NULL to simulate */
    double *coordinates;
    double *farthest; /* each block's largest finite coordinate */
    atomic_bool any_unreached;
    atomic_int done;
} Embedding;

static void release(Mix *block, const int32_t *sources, int count)
{
    for (int gas = 0; gas < count; gas++)
        block[sources[gas]].level[gas] += RELEASE;
}

/* The paper's method: release, spread and decay, in O(links) a step. */
static bool simulate(const Embedding *embedding, const int32_t *sources, int count, Mix *block)
{
    int32_t n = embedding->flow->links.node_count;
    g_autofree Mix *before = g_new(Mix, n);
    for (int64_t step = 0; step < embedding->settings->steps; step++) {
        if (burgh_cancelled(embedding->call))
            return false;
        memcpy(before, block, sizeof *block * n);
        release(before, sources, count);
        flow_step(embedding->flow, before, block);
    }
    return true;
}

static bool settle(const Embedding *embedding, const int32_t *sources, int count, Mix *block)
{
    release(block, sources, count);
    if (!equilibrium_solve(embedding->call, embedding->equilibrium, block))
        return false;
    /* A source's level includes the fresh release. One more step drops it without subtracting. */
    const Adjacency *links = &embedding->flow->links;
    for (int gas = 0; gas < count; gas++) {
        int32_t v = sources[gas];
        double level = embedding->flow->diagonal[v] * block[v].level[gas];
        for (int64_t e = links->offsets[v]; e < links->offsets[v + 1]; e++)
            level += links->weights[e] * block[links->neighbors[e]].level[gas];
        block[v].level[gas] = level;
    }
    return true;
}

/* F is symmetric, so the gas from a landmark at each node gives that from each node at it. */
static void take_logarithms(Embedding *embedding, int64_t first, int count, const Mix *block)
{
    const Diffusion *settings = embedding->settings;
    double shifts[GASES];
    for (int gas = 0; gas < count; gas++)
        shifts[gas] = log(RELEASE) - embedding->log_roots[settings->landmarks[first + gas]];
    double farthest = -DBL_MAX;
    bool any_unreached = false;
    for (int64_t v = 0; v < embedding->flow->links.node_count; v++) {
        double *row = embedding->coordinates + v * settings->landmark_count + first;
        for (int gas = 0; gas < count; gas++) {
            if (block[v].level[gas] >= DBL_MIN) {
                row[gas] = shifts[gas] - log(block[v].level[gas]) + embedding->log_roots[v];
                farthest = MAX(farthest, row[gas]);
            } else {
                row[gas] = INFINITY;
                any_unreached = true;
            }
        }
    }
    embedding->farthest[first / GASES] = farthest;
    if (any_unreached)
        embedding->any_unreached = true;
}

static void embed_block(void *data, int64_t begin, int64_t end)
{
    Embedding *embedding = data;
    const int32_t *sources = embedding->settings->landmarks + begin;
    int count = (int)(end - begin);
    g_autofree Mix *block = g_new0(Mix, embedding->flow->links.node_count);
    if (!(embedding->equilibrium ? settle : simulate)(embedding, sources, count, block))
        return;
    take_logarithms(embedding, begin, count, block);
    double done = embedding->done += count;
    burgh_progress(embedding->call, done / embedding->settings->landmark_count);
}

static void bound_unreached(const Embedding *embedding, int32_t block_count)
{
    double bound = -DBL_MAX;
    for (int32_t i = 0; i < block_count; i++)
        bound = MAX(bound, embedding->farthest[i]);
    bound = bound > -DBL_MAX ? bound + G_LN10 : 0;
    int64_t count =
        (int64_t)embedding->flow->links.node_count * embedding->settings->landmark_count;
    for (int64_t i = 0; i < count; i++)
        embedding->coordinates[i] = MIN(embedding->coordinates[i], bound);
}

/* The equilibrium is F (I - F)^-1, up to scaling. One factorisation serves every landmark, each of
 * which then costs a pass over the factor: O(n) on a sparse social graph, and O(n^2) at worst. */
bool diffusion_embed(BurghCall *call, const Adjacency *graph, const Diffusion *settings,
                     double *coordinates)
{
    g_autofree double *log_roots = g_new(double, graph->node_count);
    g_autoptr(Flow) flow = flow_from_graph(graph, settings->decay, log_roots);
    g_autoptr(Equilibrium) equilibrium = NULL;
    if (settings->steps == 0) {
        equilibrium = equilibrium_new(call, flow, settings->dense_limit);
        if (!equilibrium)
            return false;
    }
    int32_t block_count = (settings->landmark_count + GASES - 1) / GASES;
    g_autofree double *farthest = g_new0(double, block_count);
    Embedding embedding = {call,        settings, flow,  log_roots, equilibrium,
                           coordinates, farthest, false, 0};
    if (!burgh_parallel_for(call, settings->landmark_count, GASES, embed_block, &embedding) ||
        burgh_cancelled(call))
        return false;
    if (embedding.any_unreached)
        bound_unreached(&embedding, block_count);
    return true;
}
