#include "support/threads.h"

#include <glib.h>
#include <pthread.h>

void threads_run(int count, void *(*function)(void *data), void *data)
{
    g_autofree pthread_t *threads = g_new(pthread_t, count);
    int started = 0;
    while (started < count - 1 && pthread_create(&threads[started], NULL, function, data) == 0)
        started++;
    function(data);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
