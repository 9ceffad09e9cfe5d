/*
 * The text chunk that lets a picture of ours be read back, a key on each line:
 *
 *     version=1
 *     size=224,224
 *     origin=-2,-2
 *     scale=32
 *     rule=B3/S23
 *     world=0:9;0:9 torus
 *     generation=4
 */
#ifndef FORMAT_PICTURE_PNG_LABEL_H
#define FORMAT_PICTURE_PNG_LABEL_H

#include "render/picture.h"
#include "rule/parse.h"

#define PNG_LABEL_KEYWORD "life"
#define PNG_LABEL_SIZE 1024

struct png_label {
    struct point size; /* in pixels, to tell whether another program has cut or resized it */
    struct point origin;
    int64_t scale; /* pixels a cell */
    struct pattern_header header;
};

/* Returns the length of the text. */
size_t png_label_write(const struct picture *picture, const struct pattern *pattern,
                       char text[PNG_LABEL_SIZE]);
/* Fails for a shaded picture, which has no cells to read. */
bool png_label_read(struct rule_scope *rules, const char *text, struct png_label *label,
                    struct life_error *error);

#endif
