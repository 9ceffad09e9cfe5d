/* What stands above the runs of RLE: comments, the position and the header line. */
#ifndef FORMAT_RLE_HEADER_H
#define FORMAT_RLE_HEADER_H

#include "format/text/comments.h"

/* Starts as {.job = job}. The caller frees `remarks`. */
struct rle_top {
    const struct read_job *job;
    struct pattern_header header;
    enum rule_overlay overlay;
    struct remarks remarks;
    bool has_header_line;
    uint128 width;
    uint128 height;
    bool has_position;
    struct point position;
};

bool rle_recognises(struct span head);
/* Whether the line is a header or a position, and so starts a pattern. */
bool rle_begins_top(struct span line);
/* Takes all that comes before the first run. */
bool rle_read_top(struct rle_top *top, struct life_error *error);
/* Where the first run starts. */
struct point rle_top_left(const struct rle_top *top);

#endif
