#include "plugins/cities/cities.h"

#include "plugins/cities/islets.h"
#include "plugins/cities/judge.h"

#include <math.h>

enum { USUAL_CITY_SIZE = 30 }; /* where the ties do not tell */

/* How many cities there are, and how many of them the mainland has. */
typedef struct {
    int32_t total;
    int32_t settled;
} Counts;

/* The mainland has its share of k by people, or more if it has more by `nature`. */
static Counts share_out(int32_t k, int32_t nature, int32_t mainlanders, int32_t people)
{
    int32_t share = (int32_t)lround((double)k * mainlanders / people);
    return (Counts){k, MAX(share, MIN(nature, k))};
}

/* Without k. Islets make villages half as large as the mainland's cities. Where many people live on
 * islets, ties record households more than cities, so the mainland's groups are households too. */
static Counts choose_counts(const Geography *land, int32_t nature, int32_t people)
{
    double usual_size = fmin(sqrt(people), USUAL_CITY_SIZE);
    double village = fmax(usual_size, nature ? land->mainlanders / 2.0 / nature : 0);
    Counts counts = {nature + (int32_t)lround((people - land->mainlanders) / village), nature};
    int32_t most = (int32_t)lround(people / usual_size);
    if (land->in_households > people / 10 && counts.total > most)
        return share_out(most, 1, land->mainlanders, people);
    return counts;
}

bool cities_find(BurghCall *call, const BurghGraph *graph, int32_t k, BurghRandom random,
                 Verdict *verdicts)
{
    int32_t people = graph->node_count;
    if (people == 0)
        return true;
    g_autoptr(Web) web = web_from_graph(graph);
    g_auto(Geography) land = islets_survey(web);
    g_autoptr(Web) mainland = web_contract(web, land.places, land.mainlanders);
    g_autofree Verdict *found = g_new0(Verdict, (size_t)land.mainlanders + 1);

    bool all_mainland = k && share_out(k, 0, land.mainlanders, people).settled == k;
    int32_t nature = judge_cities(call, mainland, all_mainland ? k : 0, random, found);
    if (nature < 0)
        return false;
    Counts counts =
        k ? share_out(k, nature, land.mainlanders, people) : choose_counts(&land, nature, people);
    if (counts.settled != nature && judge_cities(call, mainland, counts.settled, random, found) < 0)
        return false;
    for (int32_t v = 0; v < people; v++)
        if (land.places[v] >= 0)
            verdicts[v] = found[land.places[v]];
    if (land.islets)
        islets_place(web, &land, counts.settled, counts.total, verdicts);
    return true;
}
