#include "plugins/world/steer/rulings.h"

#include "plugins/common/table/columns.h"
#include "plugins/world/libworld/people.h"
#include "plugins/world/steer/obstacles.h"

enum { MOST_EXAMPLES = 3 };

typedef struct {
    const SteerInputs *inputs;
    DesignConstraints *constraints;
    const CityPlan *plan;
    int32_t *home_cities; /* for each name */
    Obstacles *obstacles; /* made when first needed */
    GArray *nodes;        /* int32_t, for each row */
    GPtrArray *bases;
    GPtrArray *reasons; /* the obstacles, which it owns */
    GString *examples;
    int32_t unmet;
    int32_t unmet_locked;
} Rulings;

static void add_row(Rulings *rulings, int32_t node, const char *basis, char *obstacle)
{
    g_array_append_val(rulings->nodes, node);
    g_ptr_array_add(rulings->bases, (char *)basis);
    g_ptr_array_add(rulings->reasons, obstacle);
}

static const char KEPT_BY_LOCK[] = "the lock keeps them there";

static char *find_obstacle(Rulings *rulings, int32_t person, int32_t home)
{
    const SteerInputs *inputs = rulings->inputs;
    if (inputs->names->pinned[person] >= 0)
        return g_strdup("the design pins them there");
    if (rulings->home_cities[home] < 0)
        return g_strdup_printf("%s is not among the %d cities",
                               city_names_at(inputs->names, home)->text, rulings->plan->city_count);
    if (!rulings->obstacles)
        rulings->obstacles = obstacles_new(inputs, rulings->constraints, rulings->plan);
    g_autofree char *words = obstacles_find(rulings->obstacles, person, rulings->home_cities[home]);
    if (words)
        return g_strconcat("by the design, ", words, NULL);
    return g_strdup(rulings->plan->start_kinds[person] >= START_LOCKED
                        ? KEPT_BY_LOCK
                        : "no way was found to meet the design otherwise");
}

static void rule_on_resident(Rulings *rulings, int32_t person)
{
    const SteerInputs *inputs = rulings->inputs;
    int32_t home = inputs->design->homes == HOMES_ADVISE ? -1 : inputs->names->homes[person];
    bool at_home = home >= 0 && rulings->home_cities[home] == rulings->plan->starts[person];
    const char *basis = at_home                              ? "stated home"
                        : inputs->names->pinned[person] >= 0 ? "pinned"
                                                             : NULL;
    char *obstacle = NULL;
    if (home >= 0 && !at_home) {
        obstacle = find_obstacle(rulings, person, home);
        rulings->unmet_locked +=
            rulings->plan->start_kinds[person] == START_LOCKED &&
            inputs->names->pinned[person] < 0 &&
            (rulings->home_cities[home] < 0 ? inputs->count == 0
                                            : g_str_equal(obstacle, KEPT_BY_LOCK));
        if (rulings->unmet++ < MOST_EXAMPLES)
            g_string_append_printf(
                rulings->examples, "\n  %s, of %s, lives in %s: %s",
                residents_id(inputs->residents, person), city_names_at(inputs->names, home)->text,
                plan_city_name(rulings->plan, inputs, rulings->plan->starts[person]), obstacle);
    }
    if (basis || obstacle)
        add_row(rulings, inputs->residents->nodes[person], basis, obstacle);
}

static void rule_on_everyone(Rulings *rulings)
{
    const Residents *residents = rulings->inputs->residents;
    const BurghArray *homes = columns_find(residents->graph.columns, PEOPLE_HOME_HEADERS);
    g_autoptr(GString) scratch = g_string_new("");
    for (int32_t node = 0; node < residents->graph.node_count; node++) {
        if (residents->resident_of[node] >= 0)
            rule_on_resident(rulings, residents->resident_of[node]);
        else if (homes && rulings->inputs->design->homes == HOMES_HOLD &&
                 people_cell_is_stated(columns_text(homes, node, scratch)))
            add_row(rulings, node, NULL, g_strdup("the design lets them roam"));
    }
}

static void note_unmet(const Rulings *rulings)
{
    if (rulings->unmet > MOST_EXAMPLES)
        g_string_append_printf(rulings->examples, "\n  and %d more",
                               rulings->unmet - MOST_EXAMPLES);
    if (rulings->unmet_locked > 0)
        g_string_append(
            rulings->examples,
            "\n  A stated home moves nobody who is locked. --set resettle=ID,ID lets some "
            "move, and \"homes\": \"bind\" in the design moves all");
    if (rulings->unmet > 0)
        burgh_note(rulings->inputs->call, "%d stated %s not hold:%s", rulings->unmet,
                   rulings->unmet == 1 ? "home does" : "homes do", rulings->examples->str);
}

void rulings_emit(const SteerInputs *inputs, DesignConstraints *constraints, const CityPlan *plan)
{
    g_autofree int32_t *home_cities = plan_cities_by_name(plan, inputs->names);
    g_autoptr(GArray) nodes = g_array_sized_new(false, false, sizeof(int32_t), 1);
    g_autoptr(GPtrArray) bases = g_ptr_array_sized_new(1);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_full(1, g_free);
    g_autoptr(GString) examples = g_string_new("");
    Rulings rulings = {inputs, constraints, plan,     home_cities, NULL, nodes,
                       bases,  reasons,     examples, 0,           0};
    rule_on_everyone(&rulings);
    g_clear_pointer(&rulings.obstacles, obstacles_free);
    note_unmet(&rulings);

    BurghOutput out = burgh_columns(burgh_output(inputs->call, "rulings"));
    burgh_add_picked(out, "id", inputs->residents->graph.ids, (const int32_t *)nodes->data,
                     nodes->len);
    burgh_add_strings(out, "basis", (const char *const *)bases->pdata, bases->len);
    burgh_add_strings(out, "obstacle", (const char *const *)reasons->pdata, reasons->len);
}
