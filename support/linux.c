#define _GNU_SOURCE

#include "support/linux.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SMALLEST_WORTHWHILE = 2 << 20 };

void *linux_prefer_huge_pages(void *memory, size_t size)
{
    if (memory && size >= SMALLEST_WORTHWHILE) {
        size_t into_page = (uintptr_t)memory % (uintptr_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
    }
    return memory;
}

void linux_start_writeback(int fd)
{
    sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void linux_forget_written(int fd, int64_t length)
{
    posix_fadvise(fd, 0, length, POSIX_FADV_DONTNEED);
}

int linux_memory_file(const char *name)
{
    return memfd_create(name, MFD_CLOEXEC);
}

char *linux_descriptor_path(int fd)
{
    return g_strdup_printf("/proc/self/fd/%d", fd);
}

const char *linux_library_of(const void *address)
{
    Dl_info found;
    return dladdr(address, &found) ? found.dli_fname : NULL;
}

void linux_end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void linux_exit(int status)
{
    for (;;)
        syscall(SYS_exit_group, status);
}

/* The fields of /proc/PID/stat, numbered as in proc(5). The first after the name is 3. */
enum { STATE = 3, USER_TICKS = 14, CHILD_SYSTEM_TICKS = 17, RESIDENT_PAGES = 24 };

static void add_process(Usage *usage, pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    char *at = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    if (!at || strlen(at) < sizeof ") S")
        return;
    at += strlen(") S");
    int64_t fields[RESIDENT_PAGES + 1] = {0};
    for (int field = STATE + 1; field <= RESIDENT_PAGES; field++)
        fields[field] = g_ascii_strtoll(at, &at, 10);
    for (int field = USER_TICKS; field <= CHILD_SYSTEM_TICKS; field++)
        usage->seconds += (double)fields[field] / (double)sysconf(_SC_CLK_TCK);
    usage->resident_bytes += fields[RESIDENT_PAGES] * sysconf(_SC_PAGESIZE);
}

Usage linux_usage_of_process(pid_t pid)
{
    Usage usage = {0};
    add_process(&usage, pid);
    return usage;
}

Usage linux_usage_of_followers(pid_t leader)
{
    Usage usage = {0};
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (pid > 0 && pid != leader && getpgid(pid) == leader)
            add_process(&usage, pid);
    }
    return usage;
}

int linux_watch_new(void)
{
    return inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
}

void linux_watch_folder(int watch, const char *folder)
{
    inotify_add_watch(watch, folder, IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
}

void linux_watch_clear(int watch)
{
    char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    while (read(watch, events, sizeof events) > 0)
        continue;
}
