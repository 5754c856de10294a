#include "plugins/world/libworld/relations.h"

#include "plugins/common/table/ids.h"
#include "plugins/common/table/kinds.h"

struct Relations {
    int32_t *starts; /* of each person's list for each role, and one more */
    int32_t *people;
    int32_t *rows;
};

/* Row r of the table has two ends: 2r is its source, and 2r + 1 its target. */
typedef struct {
    const int32_t *people[2];
    const uint8_t *roles;
} Ends;

const char *relations_kind(RelationRole role)
{
    static const char *const kinds[RELATION_ROLES] = {"parent", "child", "spouse",    "sibling",
                                                      "friend", "rival", "colleague", ""};
    return kinds[role];
}

RelationRole relations_role(const char *kind)
{
    switch (kinds_meaning(kind)) {
    case KIND_PARENT:
        return RELATION_PARENT;
    case KIND_CHILD:
        return RELATION_CHILD;
    case KIND_SPOUSE:
        return RELATION_SPOUSE;
    case KIND_SIBLING:
        return RELATION_SIBLING;
    case KIND_FRIEND:
        return RELATION_FRIEND;
    case KIND_RIVAL:
        return RELATION_RIVAL;
    default:
        return kinds_same(kind, "colleague") ? RELATION_COLLEAGUE : RELATION_OTHER;
    }
}

static uint8_t *read_roles(const BurghArray *kinds)
{
    uint8_t *roles = g_new(uint8_t, kinds->length + 1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (int64_t row = 0; row < kinds->length; row++) {
        const char *kind = burgh_string(kinds, row);
        const uint8_t *earlier = g_hash_table_lookup(known, kind);
        roles[row] = earlier ? *earlier : relations_role(kind);
        if (!earlier)
            g_hash_table_insert(known, (char *)kind, &roles[row]);
    }
    return roles;
}

static int32_t person_at(const Ends *ends, int32_t end)
{
    return ends->people[end % 2][end / 2];
}

/* The list that an end is in: one of those of the person at the other end. */
static int32_t list_of(const Ends *ends, int32_t end)
{
    RelationRole role = ends->roles[end / 2];
    return person_at(ends, end ^ 1) * RELATION_ROLES +
           (int32_t)(end % 2 ? relations_reverse(role) : role);
}

/* A stable counting sort by a key below `key_count`. */
static void sort_ends(const Ends *ends, int32_t *order, int32_t count,
                      int32_t (*key)(const Ends *, int32_t), int32_t key_count)
{
    if (count == 0)
        return;
    g_autofree int32_t *next = g_new0(int32_t, key_count + 1);
    g_autofree int32_t *unsorted = g_memdup2(order, sizeof *order * count);
    for (int32_t i = 0; i < count; i++)
        next[key(ends, unsorted[i]) + 1]++;
    for (int32_t k = 0; k < key_count; k++)
        next[k + 1] += next[k];
    for (int32_t i = 0; i < count; i++)
        order[next[key(ends, unsorted[i])]++] = unsorted[i];
}

Relations *relations_new(int32_t person_count, const int32_t *sources, const int32_t *targets,
                         const uint8_t *roles, int32_t tie_count)
{
    Ends ends = {{sources, targets}, roles};
    g_autofree int32_t *order = g_new(int32_t, 2 * (size_t)tie_count + 1);
    int32_t count = 0;
    for (int32_t end = 0; end < 2 * tie_count; end++)
        if (sources[end / 2] >= 0 && targets[end / 2] >= 0 && sources[end / 2] != targets[end / 2])
            order[count++] = end;
    int32_t list_count = person_count * RELATION_ROLES;
    sort_ends(&ends, order, count, person_at, person_count);
    sort_ends(&ends, order, count, list_of, list_count);

    Relations *relations = g_new(Relations, 1);
    *relations = (Relations){g_new0(int32_t, list_count + 1), g_new(int32_t, count + 1),
                             g_new(int32_t, count + 1)};
    int32_t kept = 0;
    for (int32_t list = 0, i = 0; list < list_count; relations->starts[++list] = kept) {
        for (; i < count && list_of(&ends, order[i]) == list; i++) {
            int32_t person = person_at(&ends, order[i]);
            if (kept > relations->starts[list] && relations->people[kept - 1] == person)
                continue;
            relations->people[kept] = person;
            relations->rows[kept++] = order[i] / 2;
        }
    }
    return relations;
}

Relations *relations_input(BurghCall *call, const char *port, const BurghArray *ids)
{
    const BurghBuffer *buffer = burgh_checked_input(call, port, &burgh_relations_layout);
    if (!buffer && burgh_input(call, port))
        return NULL;
    if (!buffer)
        return relations_new((int32_t)ids->length, NULL, NULL, NULL, 0);
    BurghTable table = burgh_table(buffer);
    g_autofree int32_t *sources = ids_find_all(table.columns.at[0], ids);
    g_autofree int32_t *targets = ids_find_all(table.columns.at[1], ids);
    g_autofree uint8_t *roles = read_roles(table.columns.at[2]);
    return relations_new((int32_t)ids->length, sources, targets, roles, table.row_count);
}

void relations_free(Relations *relations)
{
    g_free(relations->starts);
    g_free(relations->people);
    g_free(relations->rows);
    g_free(relations);
}

Related relations_of(const Relations *relations, int32_t person, RelationRole role)
{
    const int32_t *start = relations->starts + (int64_t)person * RELATION_ROLES + role;
    return (Related){start[1] - start[0], relations->people + *start, relations->rows + *start};
}
