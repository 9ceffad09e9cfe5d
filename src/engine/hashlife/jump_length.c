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

void jump_length_reset(struct jump_length *length)
{
    length->exponent = MIN(FIRST_EXPONENT, length->max_exponent);
    length->unbroken = 0;
}

/* Jumps end at multiples of their length, so that a run of 2^n ticks ends with a whole one. */
uint64_t jump_length_next(const struct jump_length *length, uint64_t wanted)
{
    const uint64_t ticks = UINT64_C(1) << length->exponent;
    return MIN(ticks - length->unbroken % ticks, wanted);
}

static uint32_t doublings_after(const struct jump_length *length, struct effort effort)
{
    const uint64_t on_whole_strides = effort.spent - effort.spent_short;
    if (effort.spent >= QUICK_JUMP && on_whole_strides < effort.spent >> LEAP_DOUBLINGS) {
        return LEAP_DOUBLINGS;
    }
    const bool is_aligned = length->unbroken % (UINT64_C(2) << length->exponent) == 0;
    return is_aligned &&
           (effort.spent < QUICK_JUMP || effort.spent_short > effort.spent / LARGE_SHARE);
}

void jump_length_record(struct jump_length *length, uint64_t ticks, struct effort effort)
{
    length->unbroken = ticks == jump_length_next(length, UINT64_MAX) ? length->unbroken + ticks : 0;
    if (ticks > (UINT64_C(1) << length->exponent) / 2) {
        const uint32_t exponent = length->exponent + doublings_after(length, effort);
        length->exponent = MIN(exponent, length->max_exponent);
    }
}

bool jump_length_is_stalled(uint64_t ticks, struct effort effort)
{
    return ticks > UINT64_C(1) << FIRST_EXPONENT && effort.spent > SLOW_JUMP &&
           effort.spent_short < effort.spent / SMALL_SHARE;
}

bool jump_length_shorten(struct jump_length *length, uint64_t ticks)
{
    if (ticks == 1) {
        return false;
    }
    length->exponent = highest_bit(ticks - 1);
    return true;
}
