#include "plugins/world/people/facts.h"

#include "plugins/bayes/libinference/alone.h"
#include "plugins/bayes/libinference/conflict.h"
#include "plugins/common/table/columns.h"
#include "plugins/common/table/identity.h"
#include "plugins/common/table/string_index.h"
#include "plugins/world/libworld/lock.h"
#include "support/topological_order.h"

/* To a supplied attribute, a blank is one more value that the rules do not list. */
static int32_t find_value(const BurghNetwork *network, int32_t attribute, const char *text,
                          GError **error)
{
    if (!text && !(network->flags[attribute] & BURGH_SUPPLIED))
        return -1;
    return network_find_value(network, attribute, text ? text : "", error);
}

static void check_city_facts(const PeopleFacts *facts, const DesignCity *city)
{
    for (DocumentWalk stated = {.container = city->facts}; document_next(&stated);) {
        g_autoptr(GError) error = NULL;
        int32_t attribute = network_find_attribute(&facts->network, stated.key, &error);
        if (attribute >= 0)
            network_find_listed_value(&facts->network, attribute,
                                      json_node_get_string(stated.value), &error);
        if (error)
            document_fault(facts->design->document, stated.value, "%s", error->message);
        else if (!(facts->network.flags[attribute] & BURGH_SUPPLIED))
            document_fault(facts->design->document, stated.value,
                           "a city can state only what the rules declare as supplied");
    }
}

/* For each city, the value that it gives an attribute, or NULL. Free the list with g_free(). */
static const char **city_values(const PeopleFacts *facts, const char *attribute)
{
    const char **by_city = g_new0(const char *, facts->cities.count + 1);
    for (int32_t c = 0; c < facts->cities.count; c++) {
        const char *name = burgh_string(facts->cities.names, c);
        if (columns_same_name(attribute, "city"))
            by_city[c] = name;
        for (DocumentWalk stated = {.container = design_city(facts->design, name)->facts};
             document_next(&stated);)
            if (columns_same_name(stated.key, attribute))
                by_city[c] = json_node_get_string(stated.value);
    }
    return by_city;
}

/* As facts_locate(); a workbook's place is that of the cell under `header`, if there is one. */
static char *locate_cell(const PeopleFacts *facts, int32_t person, const char *header)
{
    const char *id = burgh_string(facts->people.ids, person);
    const BurghBuffer *npcs = burgh_input(facts->call, "npcs");
    const BurghArray *ids = npcs ? identity_ids(npcs) : NULL;
    g_autoptr(GString) scratch = g_string_new("");
    for (int32_t row = 0; ids && row < ids->length; row++) {
        if (g_strcmp0(columns_text(ids, row, scratch), id) == 0) {
            BurghTable table = burgh_table(npcs);
            const BurghArray *column = header ? people_column(table.columns, header) : NULL;
            g_autofree char *location = columns_cell_place(&table, row, column);
            return g_strdup_printf("%s: %s", location, id);
        }
    }
    return g_strdup(id);
}

static bool read_attribute(PeopleFacts *facts, int32_t attribute)
{
    const char *name = burgh_string(facts->network.names, attribute);
    if (people_column_is_reserved(name) && !facts_is_supplied(facts, attribute))
        return burgh_fail(facts->call,
                          "the rules cannot draw \"%s\", since a world has that column already",
                          name);
    const BurghArray *column = people_column(facts->people.details, name);
    g_autofree const char **by_city = city_values(facts, name);
    g_autoptr(GString) scratch = g_string_new("");
    for (int64_t p = 0; p < facts->people.count; p++) {
        const char *text = column ? columns_text(column, p, scratch) : NULL;
        if (!text && facts->membership->city_of[p] >= 0)
            text = by_city[facts->membership->city_of[p]];
        g_autoptr(GError) error = NULL;
        facts->stated[p * facts->network.attribute_count + attribute] =
            find_value(&facts->network, attribute, text, &error);
        if (error) {
            g_autofree char *location = locate_cell(facts, (int32_t)p, name);
            return burgh_fail(facts->call, "%s: %s\n%s", location, error->message,
                              column ? "Correct the cell or the rules, or rename the column if it "
                                       "means something other than the rules' attribute."
                                     : "Declare the attribute as supplied, to allow any city.");
        }
    }
    return true;
}

static bool read_stated(PeopleFacts *facts)
{
    int64_t width = facts->network.attribute_count;
    facts->stated = g_new(int32_t, facts->people.count * width + 1);
    for (int32_t c = 0; c < facts->design->city_count; c++)
        check_city_facts(facts, &facts->design->cities[c]);
    bool sound = design_is_sound(facts->design, facts->call);
    for (int32_t a = 0; sound && a < width; a++)
        sound = read_attribute(facts, a);
    return sound;
}

/* For each cell, its value of the attribute; -1 if it is blank or the rules do not have it. */
static int32_t *find_values(const BurghNetwork *network, int32_t attribute,
                            const BurghArray *column)
{
    g_autoptr(StringIndex) texts = string_index_of(column);
    g_autofree int32_t *by_text = g_new(int32_t, string_index_count(texts) + 1);
    for (int32_t t = 0; t < string_index_count(texts); t++)
        by_text[t] = network_find_value(network, attribute, string_index_list(texts)[t], NULL);
    int32_t *values = string_index_find_all(texts, column);
    for (int64_t row = 0; row < column->length; row++)
        values[row] = values[row] < 0 ? -1 : by_text[values[row]];
    return values;
}

/* A value that the rules no longer have counts as not locked. */
static void read_locked(PeopleFacts *facts)
{
    const BurghNetwork *network = &facts->network;
    int64_t width = network->attribute_count;
    facts->locked = g_new(int32_t, facts->people.count * width + 1);
    for (int32_t a = 0; a < width; a++) {
        const BurghArray *column =
            people_column(facts->lock.columns, burgh_string(network->names, a));
        g_autofree int32_t *values = column ? find_values(network, a, column) : NULL;
        for (int32_t p = 0; p < facts->people.count; p++) {
            int32_t row = facts->lock_rows[p];
            facts->locked[p * width + a] = column && row >= 0 ? values[row] : -1;
        }
    }
}

static TreeOptions tree_options(BurghCall *call)
{
    return (TreeOptions){.memory_mb = burgh_integer(call, "memory_mb"), .call = call};
}

PeopleFacts *facts_new(BurghCall *call, const Design *design)
{
    g_autoptr(PeopleFacts) facts = g_new(PeopleFacts, 1);
    *facts = (PeopleFacts){
        .call = call,
        .design = design,
        .network = burgh_network(burgh_input(call, "network")),
    };
    if (!burgh_view_people(call, "people", &facts->people) ||
        !burgh_view_cities(call, "cities", &facts->cities) ||
        !burgh_view_lock(call, "lock", &facts->lock))
        return NULL;
    facts->membership = membership_read(call, "people", facts->people.ids, "cities");
    if (!facts->membership || !read_stated(facts))
        return NULL;
    facts->lock_rows = lock_rows(&facts->lock, facts->people.ids);
    read_locked(facts);
    if (network_sees_family(burgh_input(call, "network")) &&
        !(facts->families = families_new(call, facts->people.ids)))
        return NULL;
    return g_steal_pointer(&facts);
}

void facts_free(PeopleFacts *facts)
{
    g_clear_pointer(&facts->membership, membership_free);
    g_clear_pointer(&facts->families, families_free);
    g_free(facts->lock_rows);
    g_free(facts->stated);
    g_free(facts->locked);
    g_free(facts);
}

static JunctionTree *build_tree(const PeopleFacts *facts, const BurghNetwork *network)
{
    g_autoptr(GError) error = NULL;
    TreeOptions options = tree_options(facts->call);
    JunctionTree *tree = junction_tree_new(network, &options, &error);
    if (!tree)
        burgh_fail(facts->call, "%s", error->message);
    return tree;
}

JunctionTree *facts_build_tree(const PeopleFacts *facts)
{
    return build_tree(facts, facts->families ? &facts->families->rules->anyone : &facts->network);
}

JunctionTree *facts_build_tree_alone(const PeopleFacts *facts)
{
    return build_tree(facts, &facts->network);
}

bool facts_is_supplied(const PeopleFacts *facts, int32_t attribute)
{
    return facts->network.flags[attribute] & BURGH_SUPPLIED ||
           columns_same_name(burgh_string(facts->network.names, attribute), "city");
}

void facts_evidence(const PeopleFacts *facts, int32_t person, double *evidence)
{
    const BurghNetwork *network = &facts->network;
    const int32_t *stated = facts->stated + (int64_t)person * network->attribute_count;
    evidence_reset(network, evidence);
    for (int32_t a = 0; a < network->attribute_count; a++)
        if (stated[a] >= 0)
            evidence_fix(network, evidence, a, stated[a]);
}

int32_t *facts_keeping_order(const PeopleFacts *facts)
{
    const BurghNetwork *network = &facts->network;
    int32_t count = network->attribute_count;
    int32_t looped = 0;
    g_autofree int32_t *sorted =
        topological_order(count, network->parent_offsets, network->parents, &looped);
    int32_t *order = g_new(int32_t, count);
    int32_t placed = 0;
    for (int hidden = 0; hidden < 2; hidden++)
        for (int32_t i = 0; i < count; i++)
            if (!!(network->flags[sorted[i]] & BURGH_HIDDEN) == hidden)
                order[placed++] = sorted[i];
    return order;
}

/* A draw that completes a locked background must not reuse the numbers that made it. */
BurghRandom facts_random(const PeopleFacts *facts, int32_t person)
{
    BurghRandom random = burgh_random(facts->call, burgh_string(facts->people.ids, person));
    for (int32_t a = 0; a < facts->network.attribute_count; a++)
        if (facts_locked_value(facts, person, a) >= 0)
            random = burgh_random_split(random, facts_locked_value(facts, person, a));
    if (facts_has_lock_flag(facts, person, BURGH_LOCK_REROLL))
        random = burgh_random_split(random, facts->lock.rerolls);
    return random;
}

bool facts_look_as_locked(const PeopleFacts *facts, int32_t person, const int32_t *values)
{
    for (int32_t a = 0; a < facts->network.attribute_count; a++)
        if (!(facts->network.flags[a] & BURGH_HIDDEN) &&
            facts_locked_value(facts, person, a) >= 0 &&
            facts_locked_value(facts, person, a) != values[a])
            return false;
    return true;
}

char *facts_locate(const PeopleFacts *facts, int32_t person)
{
    return locate_cell(facts, person, NULL);
}

bool facts_fail_impossible(const PeopleFacts *facts, int32_t person)
{
    g_autofree double *evidence = evidence_new(&facts->network);
    facts_evidence(facts, person, evidence);
    g_autoptr(GError) error = NULL;
    TreeOptions options = tree_options(facts->call);
    conflict_explain(&facts->network, evidence, &options, &error);
    g_autofree char *location = facts_locate(facts, person);
    const char *city = membership_city_name(facts->membership, facts->membership->city_of[person]);
    if (city && design_city(facts->design, city)->facts)
        return burgh_fail(facts->call,
                          "%s: under the rules, %s; they live in %s, whose facts are in the design",
                          location, error->message, city);
    return burgh_fail(facts->call, "%s: under the rules, %s", location, error->message);
}
