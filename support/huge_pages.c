#include "support/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_WORTHWHILE = 2 << 20 };

void *huge_pages_prefer(void *memory, size_t size)
{
    if (memory && size >= SMALLEST_WORTHWHILE) {
        size_t into_page = (uintptr_t)memory % (uintptr_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
    }
    return memory;
}
