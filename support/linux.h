/* Every call that only Linux has. The rest of burgh needs POSIX, GLib and ELF. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/types.h>

/* Faulting in a large array page by page can take longer than filling it. This asks for huge pages
 * behind a fresh allocation, and returns it. It does nothing for NULL or a small size. */
void *linux_prefer_huge_pages(void *memory, size_t size);

/* Starts to put a file's content on the disk, so that a later fsync() has less to wait for. */
void linux_start_writeback(int fd);

/* Frees the memory that caches the first `length` bytes of a file, where the disk has them. */
void linux_forget_written(int fd, int64_t length);

/* A descriptor of a new file that is only in memory, or -1. */
int linux_memory_file(const char *name);

/* A path by which this process can open a descriptor's file again. Free it with g_free(). */
char *linux_descriptor_path(int fd);

/* The file of the program or library that holds `address`, or NULL. */
const char *linux_library_of(const void *address);

/* Has this process killed when its parent ends. */
void linux_end_with_parent(void);

/* As _exit(), for a program that has replaced that. */
G_NORETURN void linux_exit(int status);

typedef struct {
    double seconds; /* of processor time, with that of the children that were waited for */
    int64_t resident_bytes;
} Usage;

/* Zero if the process has gone. */
Usage linux_usage_of_process(pid_t pid);

/* The sum over the other members of the group that `leader` leads. It looks at every process. */
Usage linux_usage_of_followers(pid_t leader);

/* A descriptor that is readable once a file in one of its folders has been saved or removed. */
int linux_watch_new(void);
void linux_watch_folder(int watch, const char *folder);
void linux_watch_clear(int watch);
