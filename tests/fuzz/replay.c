/* Stands in for libFuzzer's main(): feeds a target every file in a folder, as one TAP test. */
#include "tests/fuzz/fuzz.h"

#include <glib.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    int replayed = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder)); replayed++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *content = NULL;
        size_t size = 0;
        if (!g_file_get_contents(path, &content, &size, NULL))
            return 1;
        fprintf(stderr, "%s\n", name);
        LLVMFuzzerTestOneInput((const uint8_t *)content, size);
    }
    printf("1..1\n%s 1 - %d inputs\n", replayed > 0 ? "ok" : "not ok", replayed);
    return 0;
}
