#include "plugins/cities/cities.h"

#include "plugins/cities/islets.h"
#include "plugins/cities/sample.h"
#include "plugins/cities/search.h"

enum {
    CHAINS = 8,
    SAMPLES = 16,       /* from each chain */
    MOST_SWEEPS = 1500, /* of each chain */
    FEWEST_SWEEPS = 16,
    LARGEST_SAMPLED = 50000 /* nodes and links */
};

typedef struct {
    BurghCall *call;
    const Web *web;
    Model model;
    int32_t k;
    BurghRandom random;
    int32_t *samples;
} Task;

static int64_t web_size(const Web *web)
{
    return web->count + web->offsets[web->count];
}

/* The best of a few searches. */
static bool search_well(const Task *task, BurghRandom random, Division *division, int32_t *homes)
{
    const Web *web = task->web;
    g_autofree int32_t *found = g_new(int32_t, web->count);
    double highest = -INFINITY;
    for (uint64_t i = 0; i < 2; i++) {
        division->model = task->model;
        if (!search_cities(task->call, division, web, task->k, burgh_random_split(random, i),
                           found))
            return false;
        double score = model_score(division->model, division->cities, division->bound);
        if (score > highest) {
            highest = score;
            memcpy(homes, found, sizeof *homes * (size_t)web->count);
        }
    }
    division_start(division, web, homes);
    division_fit(division);
    return true;
}

static void run_chains(void *data, int64_t begin, int64_t end)
{
    const Task *task = data;
    const Web *web = task->web;
    int32_t sweeps = (int32_t)CLAMP(600000 / web_size(web), FEWEST_SWEEPS, MOST_SWEEPS);
    for (int64_t chain = begin; chain < end; chain++) {
        BurghRandom random = burgh_random_split(task->random, (uint64_t)chain);
        g_autoptr(Division) division = division_new(task->model);
        g_autofree int32_t *homes = g_new(int32_t, web->count);
        if (search_well(task, random, division, homes))
            sample_cities(task->call, division, web, task->k, random, homes, sweeps, SAMPLES,
                          task->samples + chain * SAMPLES * web->count);
    }
}

/* The odds of each city for one person, if everyone else stays. */
static Verdict judge_locally(Division *division, const Web *web, const int32_t *homes, int32_t node)
{
    division_weigh(division, web, homes, node);
    Verdict verdict = {homes[node], -1, 1};
    double total = 1;
    double highest = -INFINITY;
    for (int32_t i = 1; i < division->sums.count; i++) {
        total += exp(division->gains[i]);
        if (division->gains[i] > highest && division->sums.links[i].pull > 0) {
            highest = division->gains[i];
            verdict.runner_up = division->sums.links[i].to;
        }
    }
    verdict.confidence = 1 / total;
    return verdict;
}

static bool judge_by_search(const Task *task, Verdict *verdicts)
{
    const Web *web = task->web;
    g_autoptr(Division) division = division_new(task->model);
    g_autofree int32_t *homes = g_new(int32_t, web->count);
    if (!search_cities(task->call, division, web, task->k, task->random, homes))
        return false;
    division->most = division->count;
    for (int32_t v = 0; v < web->count; v++)
        verdicts[v] = judge_locally(division, web, homes, v);
    return true;
}

static bool judge_by_sampling(Task task, Verdict *verdicts)
{
    const Web *web = task.web;
    g_autofree int32_t *samples = g_new(int32_t, (size_t)web->count * CHAINS * SAMPLES);
    task.samples = samples;
    if (!burgh_parallel_for(task.call, CHAINS, 1, run_chains, &task) || burgh_cancelled(task.call))
        return false;
    consensus_of_samples(samples, CHAINS * SAMPLES, web->count, verdicts);

    /* Those whom every sample agrees on still have a second best city, if they have ties to one. */
    g_autoptr(Division) division = division_new(task.model);
    g_autofree int32_t *homes = g_new(int32_t, web->count);
    g_autofree int32_t *numbers = g_new(int32_t, (size_t)web->count + 1);
    for (int32_t v = 0; v < web->count; v++)
        homes[v] = verdicts[v].city;
    division_start(division, web, homes);
    division_fit(division);
    division->most = division->count;
    for (int32_t v = 0; v < web->count; v++)
        numbers[verdicts[v].city] = homes[v];
    for (int32_t v = 0; v < web->count; v++) {
        int32_t second = verdicts[v].runner_up;
        verdicts[v].city = homes[v];
        verdicts[v].runner_up =
            second >= 0 ? numbers[second] : judge_locally(division, web, homes, v).runner_up;
    }
    return true;
}

/* Returns the number of cities, or -1 if cancelled. */
static int32_t judge_mainland(BurghCall *call, const Web *web, int32_t k, BurghRandom random,
                              Verdict *verdicts)
{
    if (web->count == 0)
        return 0;
    g_autofree double *size_scores = model_size_scores(web->count);
    Task task = {call, web, model_new(web, size_scores), k, random, NULL};
    if (!(web_size(web) > LARGEST_SAMPLED ? judge_by_search(&task, verdicts)
                                          : judge_by_sampling(task, verdicts)))
        return -1;
    int32_t count = 0;
    for (int32_t v = 0; v < web->count; v++)
        count = MAX(count, verdicts[v].city + 1);
    return count;
}

/* How many of k cities go to the mainland: its share by people, or more if it has more by nature.
 * Returns -1 if cancelled. */
static int32_t mainland_share(BurghCall *call, const Web *mainland, int32_t people, int32_t k,
                              BurghRandom random, Verdict *scratch)
{
    int32_t share = (int32_t)lround((double)k * mainland->count / people);
    if (share == k)
        return k;
    int32_t natural = judge_mainland(call, mainland, 0, random, scratch);
    if (natural < 0)
        return -1;
    return MAX(share, MIN(natural, k));
}

/* Without k, islets make cities of the mainland's mean size, but of no fewer people than the square
 * root of their own number. */
static int32_t islet_cities(int32_t islanders, int32_t mainlanders, int32_t settled)
{
    double most = sqrt(islanders);
    return (int32_t)lround(settled ? fmin((double)islanders * settled / mainlanders,
                                          mainlanders > islanders ? INFINITY : most)
                                   : most);
}

bool cities_find(BurghCall *call, const BurghGraph *graph, int32_t k, BurghRandom random,
                 Verdict *verdicts)
{
    g_autoptr(Web) web = web_from_graph(graph);
    g_autofree int32_t *places = g_new(int32_t, (size_t)web->count + 1);
    int32_t count = islets_find_mainland(web, places);
    g_autoptr(Web) mainland = web_contract(web, places, count);
    g_autofree Verdict *found = g_new0(Verdict, (size_t)count + 1);

    int32_t share = k ? mainland_share(call, mainland, web->count, k, random, found) : 0;
    int32_t settled = share < 0 ? -1 : judge_mainland(call, mainland, share, random, found);
    if (settled < 0)
        return false;
    for (int32_t v = 0; v < web->count; v++)
        if (places[v] >= 0)
            verdicts[v] = found[places[v]];
    if (count < web->count)
        islets_place(web, places, settled,
                     k ? k : settled + islet_cities(web->count - count, count, settled), verdicts);
    return true;
}
