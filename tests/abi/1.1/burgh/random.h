/* Random streams (SplitMix64). A stream is a plain value: one thread uses it at a time.
 * burgh_random() in plugin.h starts one. */
#ifndef BURGH_RANDOM_H
#define BURGH_RANDOM_H

#include <stdint.h>

typedef struct BurghRandom {
    uint64_t state;
} BurghRandom;

static inline uint64_t burgh_random_bits(BurghRandom *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Uniform in [0, 1). */
static inline double burgh_random_unit(BurghRandom *random)
{
    return (double)(burgh_random_bits(random) >> 11) / (double)(UINT64_C(1) << 53);
}

/* Uniform in [0, bound), for a bound above 0. */
static inline int32_t burgh_random_below(BurghRandom *random, int32_t bound)
{
    uint64_t bits = burgh_random_bits(random);
    uint64_t low = (bits & UINT32_MAX) * (uint64_t)bound;
    return (int32_t)(((bits >> 32) * (uint64_t)bound + (low >> 32)) >> 32);
}

/* An independent stream for each index: give one to each run, row or chunk of a parallel loop,
 * and the result does not depend on which thread took it. */
static inline BurghRandom burgh_random_split(BurghRandom parent, uint64_t index)
{
    BurghRandom child = {burgh_random_bits(&parent) ^ index};
    child.state = burgh_random_bits(&child);
    return child;
}

#endif
