/* The commands that start something in a new folder, init and plugin new; and plugin check. */
#include "core/cli/catalog.h"
#include "core/cli/console.h"
#include "core/cli/options.h"
#include "support/error.h"
#include "support/file.h"

/* The name that the plugin template goes by until it is given its own. */
#define PLACEHOLDER "acme"

typedef struct {
    const char *template;
    const char *const *samples; /* files of the sample world to put beside it */
    const char *name;           /* replaces the placeholder, or NULL */
} Kit;

static GPtrArray *list_kit(const Document *catalog, Kit kit)
{
    g_autofree char *template = catalog_path(catalog, "templates", kit.template);
    g_autofree char *sample = catalog_path(catalog, "pipelines", "sample");
    GPtrArray *files = file_list(template, "");
    for (const char *const *name = kit.samples; *name; name++)
        g_ptr_array_add(files, g_build_filename(sample, *name, NULL));
    return files;
}

static char *path_in(const char *folder, const char *source)
{
    g_autofree char *name = g_path_get_basename(source);
    return g_build_filename(folder, name, NULL);
}

static bool copy_file(const char *source, const char *target, const char *name, GError **error)
{
    g_autoptr(GBytes) content = file_read(source, error);
    if (!content)
        return false;
    GString *text =
        g_string_new_len(g_bytes_get_data(content, NULL), (gssize)g_bytes_get_size(content));
    if (name)
        g_string_replace(text, PLACEHOLDER, name, 0);
    g_autoptr(GBytes) changed = g_string_free_to_bytes(text);
    return file_write(target, changed, error);
}

static bool copy_kit(const Document *catalog, Kit kit, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = list_kit(catalog, kit);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *target = path_in(folder, files->pdata[i]);
        if (g_file_test(target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return error_set(
                error, "%s exists already, so nothing was written; choose a new folder", target);
    }
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *target = path_in(folder, files->pdata[i]);
        if (!copy_file(files->pdata[i], target, kit.name, error))
            return false;
    }
    return true;
}

/* Returns the catalog, or NULL after saying what went wrong. */
static Document *start(Kit kit, const char *folder)
{
    g_autoptr(BurghHost) host = burgh_host_new(NULL);
    g_autoptr(Document) catalog = catalog_open(host, NULL);
    g_autoptr(GError) error = NULL;
    if (catalog && copy_kit(catalog, kit, folder, &error))
        return g_steal_pointer(&catalog);
    if (error)
        console_error(BURGH_FAILED, "%s", error->message);
    return NULL;
}

/* A word as a shell would need it. */
static char *quote(const char *word)
{
    bool is_plain = !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./")];
    return is_plain ? g_strdup(word) : g_shell_quote(word);
}

BurghStatus command_init(const Command *command, char ***arguments)
{
    static const char *const samples[] = {"ties.csv",    "npcs.csv",       "quests.csv",
                                          "design.json", "monomyth.rules", NULL};
    g_auto(Options) options = {0};
    if (!options_parse(&options, command, (Syntax){OPTIONS_NONE, NULL, 1, 1}, arguments))
        return BURGH_INVALID;
    g_autoptr(Document) catalog = start((Kit){"project", samples, NULL}, (*arguments)[1]);
    if (!catalog)
        return BURGH_FAILED;
    g_autofree char *folder = quote((*arguments)[1]);
    printf("Started a project in %s; its README.md says what to edit. To make the world:\n\n"
           "  cd %s\n  burgh run pipeline.json\n",
           folder, folder);
    return BURGH_DONE;
}

static BurghStatus new_plugin(const char *path)
{
    static const char *const samples[] = {"ties.csv", "homes.csv", NULL};
    g_autofree char *real = file_resolve(path);
    g_autofree char *name = g_path_get_basename(real);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
    g_autoptr(Document) catalog = start((Kit){"plugin", samples, name}, path);
    if (!catalog)
        return BURGH_FAILED;

    g_autofree char *folder = quote(path);
    g_autofree char *packages = catalog_path(catalog, "pkgconfig", NULL);
    g_autofree char *quoted_packages = quote(packages);
    printf("Started the stage %s.cities in %s. To build, test and compare it:\n\n"
           "  cd %s\n  meson setup build --pkg-config-path %s\n  meson test -C build\n"
           "  burgh run compare.json --plugin-path build\n",
           name, folder, folder, quoted_packages);
    return BURGH_DONE;
}

static BurghStatus check_plugin(const char *file)
{
    g_autofree char *report = NULL;
    BurghStatus status = burgh_plugin_check(file, &report);
    console_print(stdout, report);
    return status;
}

BurghStatus command_plugin(const Command *command, char ***arguments)
{
    g_auto(Options) options = {0};
    if (!options_parse(&options, command, (Syntax){OPTIONS_NONE, NULL, 2, 2}, arguments))
        return BURGH_INVALID;
    if (g_str_equal((*arguments)[1], "new"))
        return new_plugin((*arguments)[2]);
    if (g_str_equal((*arguments)[1], "check"))
        return check_plugin((*arguments)[2]);
    return console_error(BURGH_INVALID, "usage: burgh plugin %s", command->operands);
}
