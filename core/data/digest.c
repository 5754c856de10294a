#include "core/data/digest.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

void digest_add(Digest *digest, const void *bytes, size_t length)
{
    XXH128_hash_t piece = XXH3_128bits(bytes, length);
    uint64_t chain[] = {digest->low, digest->high, piece.low64, piece.high64};
    XXH128_hash_t folded = XXH3_128bits(chain, sizeof chain);
    *digest = (Digest){folded.low64, folded.high64};
}

void digest_add_bytes(Digest *digest, GBytes *bytes)
{
    digest_add_integer(digest, bytes != NULL);
    if (bytes)
        digest_add(digest, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void digest_add_text(Digest *digest, const char *text)
{
    digest_add(digest, text, text ? strlen(text) + 1 : 0);
}

void digest_add_integer(Digest *digest, int64_t value)
{
    digest_add(digest, &value, sizeof value);
}

char *digest_to_text(Digest digest)
{
    return g_strdup_printf("%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}
