/* Asking for memory some steps before it is read. */
#pragma once

/* Without the empty asm, GCC deletes every call of a function that does nothing but prefetch. */
static inline void prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}
