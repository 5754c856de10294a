/* Finds cities from a program of your own: embed TIES.csv [K]
 * Build it with: cc embed.c $(pkg-config --cflags --libs burgh) */
#include <burgh/burgh.h>
#include <stdio.h>

static void follow(const BurghEvent *event, void *log)
{
    if (event->type == BURGH_EVENT_FINISHED || event->type == BURGH_EVENT_CACHED)
        fprintf(log, "%s is done\n", event->stage);
}

int main(int argc, char **argv)
{
    BurghHost *host = burgh_host_new(NULL);
    BurghRun *run = burgh_run_new(host, "cities");
    burgh_run_set(run, "graph", argc > 1 ? argv[1] : NULL);
    burgh_run_set(run, "k", argc > 2 ? argv[2] : NULL);
    burgh_run_set_out(run, NULL); /* write no files */
    burgh_run_keep(run, "cities");
    burgh_run_watch(run, follow, stderr);

    BurghStatus status = burgh_run_execute(run);
    if (status == BURGH_DONE) {
        BurghPartition cities = burgh_partition(burgh_run_result(run, "cities"));
        for (int32_t i = 0; i < cities.count; i++)
            printf("%s lives in city %s\n", burgh_string(cities.ids, i),
                   burgh_string(cities.labels, cities.groups[i]));
    } else {
        fprintf(stderr, "%s\n", burgh_run_error(run));
    }
    burgh_run_free(run);
    burgh_host_free(host);
    return status;
}
