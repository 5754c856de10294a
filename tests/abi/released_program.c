/* A program as built against 1.0, which calls every function of libburgh. */
#include <burgh/burgh.h>
#include <stdio.h>
#include <stdlib.h>

static void print_messages(const BurghEvent *event, void *stream)
{
    if (event->type == BURGH_EVENT_NOTE || event->type == BURGH_EVENT_REPORT)
        fprintf(stream, "%s\n", event->text);
}

int main(int argc, char **argv)
{
    BurghHost *host = burgh_host_new((const char *[]){argc > 1 ? argv[1] : ".", NULL});
    char *text = NULL;
    printf("version %c, describe %d", burgh_version()[0],
           burgh_host_describe(host, "world", &text));
    free(text);
    printf(", check %d\n", burgh_plugin_check("absent.so", &text));
    free(text);

    BurghRun *run = burgh_run_new(host, "p.json");
    burgh_run_set(run, "old.from", "ties.csv");
    burgh_run_set_option(run, BURGH_OPTION_SEED, 7);
    burgh_run_set_out(run, "made");
    burgh_run_keep(run, "old.partition");
    burgh_run_watch(run, print_messages, stdout);
    bool is_valid =
        burgh_run_check(run) == BURGH_DONE && burgh_run_dot(run) && burgh_run_fingerprint(run);
    BurghStatus status = burgh_run_execute(run);
    if (is_valid && status == BURGH_DONE)
        printf("%d groups\n", burgh_partition(burgh_run_result(run, "old.partition")).group_count);
    fputs(burgh_run_error(run), stderr);
    burgh_run_cancel(run);
    burgh_run_free(run);
    burgh_host_free(host);
    return status;
}
