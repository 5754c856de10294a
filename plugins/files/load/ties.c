#include "plugins/files/load/ties.h"

#include "plugins/common/table/kin.h"
#include "plugins/common/table/string_index.h"
#include "support/prefetch.h"

#include <math.h>

enum { LOOK_AHEAD = 16, RECENT_LISTS = 61 };

/* A stable counting sort by one end. */
static void sort_by_end(const ListedTie *from, ListedTie *to, int32_t count, int32_t node_count,
                        bool by_a)
{
    g_autofree int32_t *next = g_new0(int32_t, (gsize)node_count + 1);
    for (int32_t i = 0; i < count; i++)
        next[(by_a ? from[i].a : from[i].b) + 1]++;
    for (int32_t node = 0; node < node_count; node++)
        next[node + 1] += next[node];
    for (int32_t i = 0; i < count; i++)
        to[next[by_a ? from[i].a : from[i].b]++] = from[i];
}

/* Least-significant-digit radix sort, with a tie's two ends as the digits. O(ties + nodes). */
FoldedTies *ties_fold(ListedTie *ties, int32_t count, int32_t node_count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        ListedTie tie = ties[i];
        if (tie.a != tie.b)
            ties[kept++] =
                (ListedTie){MIN(tie.a, tie.b), MAX(tie.a, tie.b), tie.origin, tie.a > tie.b};
    }
    ListedTie *by_b = g_new0(ListedTie, kept);
    sort_by_end(ties, by_b, kept, node_count, false);
    sort_by_end(by_b, ties, kept, node_count, true);
    g_free(by_b);

    FoldedTies *folded = g_new(FoldedTies, 1);
    *folded = (FoldedTies){.node_count = node_count, .ties = ties, .loops = count - kept};
    folded->starts = g_new(int32_t, (gsize)kept + 1);
    for (int32_t i = 0; i < kept; i++)
        if (i == 0 || ties[i].a != ties[i - 1].a || ties[i].b != ties[i - 1].b)
            folded->starts[folded->pair_count++] = i;
    folded->starts[folded->pair_count] = kept;
    folded->repeats = kept - folded->pair_count;
    return folded;
}

void folded_ties_free(FoldedTies *folded)
{
    g_free(folded->ties);
    g_free(folded->starts);
    g_free(folded->entry_pairs);
    g_free(folded);
}

/* ---- Weights ---- */

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Added in order of size, so that the rounding does not depend on the order of the rows. */
static double sum_of(GArray *terms)
{
    g_array_sort(terms, compare_doubles);
    double sum = 0;
    for (guint i = 0; i < terms->len; i++)
        sum += g_array_index(terms, double, i);
    g_array_set_size(terms, 0);
    return sum;
}

/* `terms` is empty before and after. */
static double pair_weight(const FoldedTies *folded, int32_t pair, const double *weights,
                          int32_t first_summed, GArray *terms)
{
    int32_t count = folded->starts[pair + 1] - folded->starts[pair];
    StrongestWeights strongest = {0};
    for (int32_t i = folded->starts[pair]; i < folded->starts[pair + 1]; i++) {
        int32_t origin = folded->ties[i].origin;
        if (origin < first_summed || count == 1)
            strongest_offer(&strongest, weights[origin]);
        else
            g_array_append_val(terms, weights[origin]);
    }
    double weight = strongest.pull + strongest.push;
    return terms->len ? sum_of(g_array_append_val(terms, weight)) : weight;
}

static void count_offsets(const FoldedTies *folded, int64_t *offsets)
{
    for (int32_t pair = 0; pair < folded->pair_count; pair++) {
        const ListedTie *tie = &folded->ties[folded->starts[pair]];
        offsets[tie->a + 1]++;
        offsets[tie->b + 1]++;
    }
    for (int32_t node = 0; node < folded->node_count; node++)
        offsets[node + 1] += offsets[node];
}

/* Says which pair each entry is. The pairs are sorted, so each node's neighbours arrive in
 * ascending order. Only this one array is scattered to, since each write is a cache miss. */
static int32_t *place_pairs(const FoldedTies *folded, const int64_t *offsets)
{
    g_autofree int32_t *next = g_new0(int32_t, (gsize)folded->node_count + 1);
    for (int32_t node = 0; node < folded->node_count; node++)
        next[node] = (int32_t)offsets[node];
    int32_t *entry_pairs = g_new0(int32_t, 2 * (gsize)folded->pair_count);
    for (int32_t pair = 0; pair < folded->pair_count; pair++) {
        ListedTie tie = folded->ties[folded->starts[pair]];
        entry_pairs[next[tie.a]++] = entry_pairs[next[tie.b]++] = pair;
    }
    return entry_pairs;
}

typedef struct {
    double weight;
    int32_t ends; /* the two nodes xor-ed, so that either gives the other */
} WeightedPair;

/* NULL if a weight overflows. */
static WeightedPair *weigh_pairs(const FoldedTies *folded, const double *weights,
                                 int32_t first_summed)
{
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree WeightedPair *pairs = g_new0(WeightedPair, (gsize)folded->pair_count + 1);
    for (int32_t pair = 0; pair < folded->pair_count; pair++) {
        if (pair + LOOK_AHEAD < folded->pair_count)
            prefetch(&weights[folded->ties[folded->starts[pair + LOOK_AHEAD]].origin]);
        ListedTie tie = folded->ties[folded->starts[pair]];
        pairs[pair] =
            (WeightedPair){pair_weight(folded, pair, weights, first_summed, terms), tie.a ^ tie.b};
        if (!isfinite(pairs[pair].weight))
            return NULL;
    }
    return g_steal_pointer(&pairs);
}

bool ties_emit(FoldedTies *folded, const double *weights, int32_t first_summed, BurghOutput out)
{
    int64_t entries = 2 * (int64_t)folded->pair_count;
    int64_t *offsets = burgh_add_numbers(out, "offsets", BURGH_KIND_INT64, folded->node_count + 1);
    int32_t *neighbors = burgh_add_numbers(out, "neighbors", BURGH_KIND_INT32, entries);
    double *entry_weights = burgh_add_numbers(out, "weights", BURGH_KIND_DOUBLE, entries);
    if (!offsets || !neighbors || !entry_weights)
        return false;
    g_autofree WeightedPair *pairs = weigh_pairs(folded, weights, first_summed);
    if (!pairs)
        return burgh_fail(out.call, "the weights of one pair add up past 1e308; scale them down");
    count_offsets(folded, offsets);
    folded->entry_pairs = place_pairs(folded, offsets);
    for (int32_t node = 0; node < folded->node_count; node++) {
        for (int64_t entry = offsets[node]; entry < offsets[node + 1]; entry++) {
            if (entry + LOOK_AHEAD < entries)
                prefetch(&pairs[folded->entry_pairs[entry + LOOK_AHEAD]]);
            WeightedPair pair = pairs[folded->entry_pairs[entry]];
            neighbors[entry] = pair.ends ^ node;
            entry_weights[entry] = pair.weight;
        }
    }
    return !burgh_cancelled(out.call);
}

/* ---- Texts ---- */

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *ties_tidy_list(const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, ";", -1);
    guint count = g_strv_length(items);
    for (guint i = 0; i < count; i++)
        g_strstrip(items[i]);
    qsort(items, count, sizeof *items, compare_strings);
    GString *tidy = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        if (i == 0 || strcmp(items[i], items[i - 1]) != 0)
            g_string_append(tidy->len ? g_string_append_c(tidy, ';') : tidy, items[i]);
    return g_string_free(tidy, FALSE);
}

/* Gathers the texts of some ties into one list, and numbers the distinct lists. */
typedef struct {
    StringIndex *distinct;
    GStringChunk *store;
    const char *first; /* the first text since the last list was closed, or NULL */
    GString *more;     /* those that differ from it, each after a ";" */
    struct {
        const char *list;
        int32_t number;
    } recent[RECENT_LISTS]; /* by address, since a few kinds make up most lists */
} TextLists;

static TextLists text_lists_new(void)
{
    return (TextLists){.distinct = string_index_new(),
                       .store = g_string_chunk_new(1 << 12),
                       .more = g_string_new(NULL)};
}

static void text_lists_clear(TextLists *lists)
{
    string_index_free(lists->distinct);
    g_string_chunk_free(lists->store);
    g_string_free(lists->more, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextLists, text_lists_clear)

static void text_lists_add(TextLists *lists, const char *text)
{
    if (!lists->first)
        lists->first = text;
    else if (text && text != lists->first && strcmp(text, lists->first) != 0)
        g_string_append(g_string_append_c(lists->more, ';'), text);
}

/* The list's number, or -1 if it got no text. */
static int32_t text_lists_close(TextLists *lists)
{
    const char *list = g_steal_pointer(&lists->first);
    if (lists->more->len) {
        g_autofree char *tidy = ties_tidy_list(g_string_prepend(lists->more, list)->str);
        list = g_string_chunk_insert_const(lists->store, tidy);
        g_string_truncate(lists->more, 0);
    }
    if (!list)
        return -1;
    size_t slot = (uintptr_t)list % RECENT_LISTS;
    if (lists->recent[slot].list != list) {
        lists->recent[slot].list = list;
        lists->recent[slot].number = string_index_add(lists->distinct, list);
    }
    return lists->recent[slot].number;
}

/* Sorting has scattered the origins, so a pair's text is asked for before it is needed. */
static void prefetch_text(const FoldedTies *folded, int32_t pair, const char *const *texts,
                          int32_t count)
{
    if (!texts || pair + LOOK_AHEAD >= folded->pair_count)
        return;
    int32_t origin = folded->ties[folded->starts[pair + LOOK_AHEAD]].origin;
    prefetch(&texts[MIN(origin, count)]);
}

static void text_lists_emit(const TextLists *lists, const char *name, const int32_t *pick,
                            int64_t length, BurghOutput out)
{
    burgh_add_picked_strings(out, name, string_index_list(lists->distinct),
                             string_index_count(lists->distinct), pick, length);
}

void ties_emit_column(const FoldedTies *folded, const char *name, const char *const *texts,
                      int32_t count, BurghOutput out)
{
    g_auto(TextLists) lists = text_lists_new();
    g_autofree int32_t *numbers = g_new(int32_t, folded->pair_count);
    for (int32_t pair = 0; pair < folded->pair_count; pair++) {
        prefetch_text(folded, pair, texts, count);
        for (int32_t i = folded->starts[pair]; i < folded->starts[pair + 1]; i++) {
            int32_t origin = folded->ties[i].origin;
            const char *text = origin < count ? texts[origin] : NULL;
            text_lists_add(&lists, text && *text ? text : NULL);
        }
        numbers[pair] = text_lists_close(&lists);
    }
    if (string_index_count(lists.distinct) == 0)
        return;
    int64_t entries = 2 * (int64_t)folded->pair_count;
    g_autofree int32_t *pick = g_new(int32_t, entries);
    for (int64_t entry = 0; entry < entries; entry++)
        pick[entry] = numbers[folded->entry_pairs[entry]];
    text_lists_emit(&lists, name, pick, entries, burgh_edge_columns(out));
}

void ties_emit_written(const FoldedTies *folded, const char *const *kinds, int32_t count,
                       BurghOutput out)
{
    g_auto(TextLists) lists = text_lists_new();
    int64_t entries = 2 * (int64_t)folded->pair_count;
    g_autofree int32_t *pick = g_new(int32_t, entries);
    g_autofree int32_t *numbers = g_new(int32_t, entries); /* for each pair, forth and back */
    for (int64_t side = 0; side < entries; side++) {
        prefetch_text(folded, (int32_t)(side / 2), kinds, count);
        for (int32_t i = folded->starts[side / 2]; i < folded->starts[side / 2 + 1]; i++) {
            ListedTie tie = folded->ties[i];
            if (tie.is_reversed == side % 2 && tie.origin < count)
                text_lists_add(&lists, kinds ? kinds[tie.origin] : "");
        }
        numbers[side] = text_lists_close(&lists);
    }
    /* A pair's lower end comes first, and those first entries come in the order of the pairs. */
    int32_t next_pair = 0;
    for (int64_t entry = 0; entry < entries; entry++) {
        if (entry + LOOK_AHEAD < entries)
            prefetch(&numbers[2 * (int64_t)folded->entry_pairs[entry + LOOK_AHEAD]]);
        int32_t pair = folded->entry_pairs[entry];
        bool is_back = pair < next_pair;
        next_pair += !is_back;
        pick[entry] = numbers[2 * (int64_t)pair + is_back];
    }
    text_lists_emit(&lists, WRITTEN_KINDS, pick, entries, out);
}
