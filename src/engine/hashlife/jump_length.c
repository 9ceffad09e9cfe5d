#include "engine/hashlife/jump_length.h"

#include "base/bits.h"

#define FIRST_EXPONENT 4
/* In nanoseconds: a jump that nobody would wait for, and one that a progress line would. */
#define QUICK_JUMP 100000
#define SLOW_JUMP 250000000
/* Short strides take more than the first of these parts of the work, or less than the second. */
#define LARGE_SHARE 32
#define SMALL_SHARE 512
/* Jumps grow by this many doublings at once if that would not even double their work. */
#define LEAP_DOUBLINGS 3

void pace_reset(struct pace *pace)
{
    pace->exponent = MIN(FIRST_EXPONENT, pace->max_exponent);
    pace->streak = 0;
}

/* Jumps end at multiples of their length, so that a run of 2^n ticks ends with a whole one. */
uint64_t pace_next(const struct pace *pace, uint64_t wanted)
{
    const uint64_t length = UINT64_C(1) << pace->exponent;
    return MIN(length - pace->streak % length, wanted);
}

static uint32_t doublings_after(const struct pace *pace, struct effort effort)
{
    const uint64_t on_whole_strides = effort.spent - effort.spent_short;
    if (effort.spent >= QUICK_JUMP && on_whole_strides < effort.spent >> LEAP_DOUBLINGS) {
        return LEAP_DOUBLINGS;
    }
    const bool is_aligned = pace->streak % (UINT64_C(2) << pace->exponent) == 0;
    return is_aligned &&
           (effort.spent < QUICK_JUMP || effort.spent_short > effort.spent / LARGE_SHARE);
}

void pace_record(struct pace *pace, uint64_t ticks, struct effort effort)
{
    pace->streak = ticks == pace_next(pace, UINT64_MAX) ? pace->streak + ticks : 0;
    if (ticks > (UINT64_C(1) << pace->exponent) / 2) {
        const uint32_t exponent = pace->exponent + doublings_after(pace, effort);
        pace->exponent = MIN(exponent, pace->max_exponent);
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
