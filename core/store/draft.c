#include "core/store/draft.h"

#include "support/linux.h"

#include <errno.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    PIECE_BYTES = 1 << 16,
    WRITEBACK_BYTES = 1 << 21,
    MOST_CACHED_BYTES = 1 << 27,
    LAG_BYTES = 1 << 25
};

Draft *draft_new(void)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){.held = g_string_new(NULL), .fd = -1};
    return draft;
}

Draft *draft_new_at(const char *path, const char *model)
{
    Draft *draft = draft_new();
    draft->path = g_strdup(path);
    draft->model = g_strdup(model);
    draft->hash = XXH3_createState();
    XXH3_128bits_reset(draft->hash);
    return draft;
}

void draft_free(Draft *draft)
{
    if (draft->fd >= 0)
        close(draft->fd);
    XXH3_freeState(draft->hash);
    g_string_free(draft->held, true);
    g_free(draft->path);
    g_free(draft->model);
    g_free(draft);
}

/* A file that replaces another is synced before the commit, so the disk may as well start. A huge
 * one also gives back the memory of what is on the disk, which the kernel then uses for the rest.
 */
static void write_back(const Draft *draft)
{
    bool is_huge = draft->size > MOST_CACHED_BYTES;
    if (is_huge || access(draft->model, F_OK) == 0)
        linux_start_writeback(draft->fd);
    if (is_huge)
        linux_forget_written(draft->fd, draft->size - LAG_BYTES);
}

static void write_piece(Draft *draft, const void *bytes, size_t length)
{
    if (draft->failure)
        return;
    if (draft->fd < 0)
        draft->fd = content_open(draft->path, draft->model);
    XXH3_128bits_update(draft->hash, bytes, length);
    if (draft->fd < 0 || !content_write(draft->fd, bytes, length))
        draft->failure = errno;
    else if (draft->size / WRITEBACK_BYTES > (draft->size - (int64_t)length) / WRITEBACK_BYTES)
        write_back(draft);
}

static void write_held(Draft *draft)
{
    write_piece(draft, draft->held->str, draft->held->len);
    g_string_truncate(draft->held, 0);
}

void draft_append(Draft *draft, const void *bytes, size_t length)
{
    draft->size += (int64_t)length;
    if (!draft->path || draft->held->len + length < PIECE_BYTES) {
        g_string_append_len(draft->held, bytes, (gssize)length);
        return;
    }
    write_held(draft);
    write_piece(draft, bytes, length);
}

bool draft_finish(Draft *draft, Version *version)
{
    write_held(draft);
    if (draft->fd >= 0 && close(draft->fd) != 0 && !draft->failure)
        draft->failure = errno;
    draft->fd = -1;
    *version = version_of_hashed(draft->hash);
    errno = draft->failure;
    return !draft->failure;
}
