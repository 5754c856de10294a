#include "core/plan/shipped.h"

#include "core/plugin/locations.h"
#include "support/error.h"
#include "support/file.h"
#include "support/near_miss.h"

GPtrArray *shipped_list(void)
{
    static const char *const subfolders[] = {"", "sweeps", "parts"};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(subfolders); i++) {
        g_autofree char *folder = g_build_filename(locations()->pipelines, subfolders[i], NULL);
        g_ptr_array_extend_and_steal(paths, file_list(folder, ".json"));
    }
    return paths;
}

char *shipped_name(const char *path)
{
    char *name = g_path_get_basename(path);
    if (g_str_has_suffix(name, ".json"))
        *strrchr(name, '.') = '\0';
    return name;
}

char *shipped_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) paths = shipped_list();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++) {
        g_ptr_array_add(names, shipped_name(paths->pdata[i]));
        if (g_str_equal(names->pdata[i], name))
            return g_strdup(paths->pdata[i]);
    }
    g_autofree char *hint = near_miss_among(name, (const char *const *)names->pdata, names->len);
    error_set(error, "there is no pipeline \"%s\"%s", name,
              *hint ? hint : "; burgh list shows the stages and the pipelines");
    return NULL;
}

char *shipped_or_file(const char *name, GError **error)
{
    bool is_file = strpbrk(name, "./") || g_file_test(name, G_FILE_TEST_IS_REGULAR);
    return is_file ? g_strdup(name) : shipped_find(name, error);
}
