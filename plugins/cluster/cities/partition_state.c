#include "plugins/cluster/cities/partition_state.h"

#include "support/linux.h"

PartitionState *partition_state_new(CityModel model)
{
    size_t room = (size_t)model.people + 1;
    PartitionState *state = g_new(PartitionState, 1);
    *state = (PartitionState){.model = model,
                              .cities = g_new(BlockTotals, room),
                              .scores = g_new(double, room),
                              .empty = g_new(int32_t, room),
                              .min_count = 1,
                              .max_count = model.people,
                              .sums = link_sums_new(model.people),
                              .gains = g_new(double, room)};
    linux_prefer_huge_pages(state->cities, room * sizeof *state->cities);
    linux_prefer_huge_pages(state->scores, room * sizeof *state->scores);
    return state;
}

void partition_state_free(PartitionState *state)
{
    g_free(state->cities);
    g_free(state->scores);
    g_free(state->empty);
    link_sums_free(&state->sums);
    g_free(state->gains);
    g_free(state);
}

static void update_new_city_gains(PartitionState *state)
{
    for (int32_t i = 0; i < 2; i++)
        state->new_city_gains[i] =
            model_new_city_score(&state->model, state->count - 1 + i) - state->city_penalty;
}

void partition_state_rescore(PartitionState *state)
{
    for (int32_t c = 0; c < state->bound; c++)
        state->scores[c] = model_city_score(&state->model, state->cities[c]);
    update_new_city_gains(state);
}

void partition_state_fit(PartitionState *state)
{
    model_fit(&state->model, state->cities, state->bound);
    partition_state_rescore(state);
}

void partition_state_start(PartitionState *state, const BlockGraph *graph, int32_t *city_of)
{
    LinkSums *seen = &state->sums;
    link_sums_reset(seen);
    for (int32_t v = 0; v < graph->count; v++) {
        link_sums_add(seen, city_of[v], (BlockLink){0});
        city_of[v] = seen->slots[city_of[v]] - 1;
    }
    state->bound = state->count = seen->count;
    block_graph_total(graph, city_of, state->count, state->cities);
    partition_state_rescore(state);
}

static int32_t empty_city(PartitionState *state)
{
    if (state->bound == state->count) {
        state->cities[state->bound] = (BlockTotals){0};
        state->scores[state->bound] = 0;
        state->empty[0] = state->bound++;
    }
    return state->empty[state->bound - state->count - 1];
}

void partition_state_list_moves(PartitionState *state, const BlockGraph *graph,
                                const int32_t *city_of, int32_t node)
{
    LinkSums *sums = &state->sums;
    int32_t own = city_of[node];
    BlockTotals mover = graph->nodes[node];
    bool alone = state->cities[own].people == mover.people;
    link_sums_reset(sums);
    link_sums_add(sums, own, (BlockLink){0});
    state->gains[0] = 0;
    if (mover.label || (alone && state->count <= state->min_count))
        return;
    for (int64_t e = graph->offsets[node]; e < graph->offsets[node + 1]; e++)
        link_sums_add(sums, city_of[graph->links[e].to], graph->links[e]);
    /* One person with no hostile tie in their city never gains by starting a new city. */
    if (!alone && state->count < state->max_count &&
        (mover.people > 1 || sums->links[0].hostile > 0))
        link_sums_add(sums, empty_city(state), (BlockLink){0});
    if (sums->count == 1)
        return;

    BlockTotals rest = block_totals_without(state->cities[own], mover, sums->links[0]);
    double leaving = (alone ? -state->new_city_gains[0] : model_city_score(&state->model, rest)) -
                     state->scores[own];
    for (int32_t i = 1; i < sums->count; i++) {
        int32_t city = sums->links[i].to;
        BlockTotals joined = block_totals_join(state->cities[city], mover, sums->links[i]);
        state->gains[i] = leaving + model_city_score(&state->model, joined) - state->scores[city] +
                          (joined.people == mover.people ? state->new_city_gains[1] : 0);
    }
}

static void set_city(PartitionState *state, int32_t city, BlockTotals totals)
{
    state->cities[city] = totals.people ? totals : (BlockTotals){0};
    state->scores[city] = model_city_score(&state->model, state->cities[city]);
}

void partition_state_move(PartitionState *state, const BlockGraph *graph, int32_t *city_of,
                          int32_t node, int32_t choice)
{
    BlockLink from = state->sums.links[0];
    BlockLink to = state->sums.links[choice];
    int32_t before = state->count;
    state->count += state->cities[to.to].people == 0;
    set_city(state, from.to,
             block_totals_without(state->cities[from.to], graph->nodes[node], from));
    set_city(state, to.to, block_totals_join(state->cities[to.to], graph->nodes[node], to));
    city_of[node] = to.to;
    if (state->cities[from.to].people == 0)
        state->empty[state->bound - state->count--] = from.to;
    if (state->count != before)
        update_new_city_gains(state);
}
