#include "core/cli/options.h"

#include "core/cli/console.h"
#include "support/error.h"
#include "support/near_miss.h"

void options_clear(Options *options)
{
    g_strfreev(options->plugin_path);
    g_strfreev(options->settings);
    g_free(options->out);
}

/* Text is taken as file names are, byte for byte, so that no locale converts it. */
static GArray *list_entries(Options *options, Syntax syntax)
{
    const struct {
        OptionSet set;
        GOptionEntry entry;
    } shared[] = {
        {OPTIONS_PLAN,
         {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings,
          "Set a variable, or STAGE.PARAM; may be repeated", "NAME=VALUE"}},
        {OPTIONS_PLAN,
         {"out", 0, 0, G_OPTION_ARG_FILENAME, &options->out, "The output folder (default out)",
          "DIR"}},
        {OPTIONS_PLAN,
         {"seed", 0, 0, G_OPTION_ARG_INT64, &options->seed,
          "The seed of everything random (default 1)", "N"}},
        {OPTIONS_RUN,
         {"jobs", 0, 0, G_OPTION_ARG_INT64, &options->jobs,
          "Threads to use (default: one for each processor)", "N"}},
        {OPTIONS_RUN,
         {"no-cache", 0, 0, G_OPTION_ARG_NONE, &options->no_cache,
          "Neither reuse nor store results", NULL}},
        {OPTIONS_RUN,
         {"isolate", 0, 0, G_OPTION_ARG_NONE, &options->isolate,
          "Run each stage in a process of its own", NULL}},
        {OPTIONS_RUN,
         {"time-limit", 0, 0, G_OPTION_ARG_INT64, &options->time_limit,
          "Isolate each stage, and stop one that takes longer", "SECONDS"}},
        {OPTIONS_RUN,
         {"memory-limit", 0, 0, G_OPTION_ARG_INT64, &options->memory_limit,
          "Isolate each stage, and stop one that takes more", "MIB"}},
        {OPTIONS_RUN,
         {"quiet", 0, 0, G_OPTION_ARG_NONE, &options->quiet, "Print nothing but errors", NULL}},
        {OPTIONS_HOST,
         {"plugin-path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->plugin_path,
          "Look for plugins here first; may be repeated", "DIR"}},
    };
    GArray *entries = g_array_new(true, true, sizeof(GOptionEntry));
    for (const GOptionEntry *entry = syntax.extra; entry && entry->long_name; entry++)
        g_array_append_val(entries, *entry);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        if (shared[i].set <= syntax.set)
            g_array_append_val(entries, shared[i].entry);
    return entries;
}

/* GLib's own message for an unknown option has no near miss. */
static bool check_spelling(GArray *entries, char **arguments, GError **error)
{
    for (char **argument = arguments; *argument && !g_str_equal(*argument, "--"); argument++) {
        if (!g_str_has_prefix(*argument, "--"))
            continue;
        g_autofree char *name = g_strndup(*argument + 2, strcspn(*argument + 2, "="));
        NearMiss miss = {.typed = name};
        for (guint i = 0; i < entries->len; i++)
            near_miss_offer(&miss, g_array_index(entries, GOptionEntry, i).long_name);
        if (!miss.best)
            return error_set(error, "there is no option --%s; --help lists them", name);
        if (!g_str_equal(miss.best, name))
            return error_set(error, "there is no option --%s; did you mean --%s?", name, miss.best);
    }
    return true;
}

static bool check_values(const Options *options, GError **error)
{
    for (char **setting = options->settings; setting && *setting; setting++)
        if (!strchr(*setting, '=') || **setting == '=')
            return error_set(error, "--set takes NAME=VALUE, not \"%s\"", *setting);
    for (char **folder = options->plugin_path; folder && *folder; folder++)
        if (!g_file_test(*folder, G_FILE_TEST_IS_DIR))
            return error_set(error, "--plugin-path takes a folder, which %s is not", *folder);
    if (options->jobs < 1)
        return error_set(error, "--jobs must be at least 1");
    if (options->time_limit < 0 || options->memory_limit < 0)
        return error_set(error, "a limit cannot be negative");
    return true;
}

static bool check_operands(const Command *command, Syntax syntax, char **arguments, GError **error)
{
    int count = (int)g_strv_length(arguments) - 1;
    if (count > syntax.most_operands) {
        const char *extra = arguments[1 + syntax.most_operands];
        return error_set(error, "\"%s\" is one word too many%s", extra,
                         strchr(extra, '=') ? "; put --set before it" : "");
    }
    return count >= syntax.fewest_operands ||
           error_set(error, "usage: burgh %s %s", command->name, command->operands);
}

bool options_parse(Options *options, const Command *command, Syntax syntax, char ***arguments)
{
    options->seed = 1;
    options->jobs = g_get_num_processors();
    g_autofree char *program = g_strconcat("burgh ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GArray) entries = list_entries(options, syntax);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, (GOptionEntry *)entries->data, NULL);

    /* GLib would exit by itself, after printing the help's ellipsis as "?" in the C locale. */
    const char *const *words = (const char *const *)*arguments;
    if (g_strv_contains(words, "--help") || g_strv_contains(words, "-h")) {
        g_autofree char *help = g_option_context_get_help(context, true, NULL);
        fputs(help, stdout);
        return false;
    }
    g_autoptr(GError) error = NULL;
    if (!check_spelling(entries, *arguments, &error) ||
        !g_option_context_parse_strv(context, arguments, &error) ||
        !check_values(options, &error) || !check_operands(command, syntax, *arguments, &error)) {
        options->status = console_error(BURGH_INVALID, "%s", error->message);
        return false;
    }
    if (!options->out)
        options->out = g_strdup("out");
    return true;
}

BurghHost *options_new_host(const Options *options)
{
    return burgh_host_new((const char *const *)options->plugin_path);
}

void options_apply(const Options *options, BurghRun *run)
{
    for (char **setting = options->settings; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        burgh_run_set(run, parts[0], parts[1]);
    }
    burgh_run_set_out(run, options->out);
    burgh_run_set_option(run, BURGH_OPTION_SEED, options->seed);
    burgh_run_set_option(run, BURGH_OPTION_JOBS, options->jobs);
    burgh_run_set_option(run, BURGH_OPTION_CACHE, !options->no_cache);
    burgh_run_set_option(run, BURGH_OPTION_ISOLATE, options->isolate);
    burgh_run_set_option(run, BURGH_OPTION_TIME_LIMIT, options->time_limit);
    burgh_run_set_option(run, BURGH_OPTION_MEMORY_LIMIT, options->memory_limit);
}
