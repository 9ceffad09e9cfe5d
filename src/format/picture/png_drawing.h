/* What the pixels mean in a picture that another program made. */
#ifndef FORMAT_PICTURE_PNG_DRAWING_H
#define FORMAT_PICTURE_PNG_DRAWING_H

#include "format/picture/png_decoder.h"

enum ground {
    GROUND_LIGHT,
    GROUND_DARK,
    GROUND_CLEAR, /* every pixel that is not transparent is a cell */
};

struct drawing_key {
    enum ground ground;
    uint32_t lightest_dark; /* on a scale of 0 to 255 */
    bool is_circuit;
};

/* Looks at all pixels to tell the cells from the ground that they are drawn on. */
bool drawing_survey(const struct png_file *file, bool is_circuit, struct drawing_key *key,
                    struct life_error *error);
uint8_t drawing_state(const struct drawing_key *key, struct pixel pixel);

#endif
