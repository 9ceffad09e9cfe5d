#include "engine/hashlife/pace.h"

#include "base/bits.h"

#define FIRST_EXPONENT 4
/* In nanoseconds: a jump that nobody would wait for, and one that a progress line would. */
#define QUICK_JUMP 100000
#define SLOW_JUMP 250000000
/* Short strides take more than the first of these parts of the work, or less than the second. */
#define LARGE_SHARE 32
#define SMALL_SHARE 512

void pace_reset(struct pace *pace)
{
    pace->exponent = MIN(FIRST_EXPONENT, pace->max_exponent);
    pace->streak = 0;
}

uint64_t pace_next(const struct pace *pace, uint64_t wanted)
{
    return MIN(UINT64_C(1) << pace->exponent, wanted);
}

void pace_record(struct pace *pace, uint64_t ticks, struct effort effort)
{
    const uint64_t length = UINT64_C(1) << pace->exponent;
    pace->streak = ticks == length ? pace->streak + ticks : 0;
    /* Jumps begin at multiples of their length, so that a run of 2^n ticks ends with a whole one.
     */
    const bool may_double = ticks > length / 2 && pace->streak % (2 * length) == 0 &&
                            pace->exponent < pace->max_exponent;
    if (may_double &&
        (effort.spent < QUICK_JUMP || effort.spent_short > effort.spent / LARGE_SHARE)) {
        pace->exponent++;
    }
}

bool pace_is_stalled(uint64_t ticks, struct effort effort)
{
    return ticks > UINT64_C(1) << FIRST_EXPONENT && effort.spent > SLOW_JUMP &&
           effort.spent_short < effort.spent / SMALL_SHARE;
}

bool pace_shorten(struct pace *pace, uint64_t ticks)
{
    if (ticks == 1) {
        return false;
    }
    pace->exponent = highest_bit(ticks - 1);
    return true;
}
