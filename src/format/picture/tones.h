/* What the pixels mean in a picture that another program made. */
#ifndef FORMAT_PICTURE_TONES_H
#define FORMAT_PICTURE_TONES_H

#include "format/picture/image.h"

enum ground {
    GROUND_LIGHT,
    GROUND_DARK,
    GROUND_CLEAR, /* every pixel that is not transparent is a cell */
};

struct tones {
    enum ground ground;
    uint32_t lightest_dark; /* on a scale of 0 to 255 */
    bool is_circuit;
};

/* Looks at all pixels to tell the cells from the ground that they are drawn on. */
bool tones_survey(const struct image *image, bool is_circuit, struct tones *key,
                  struct life_error *error);
uint8_t tones_state(const struct tones *key, struct pixel pixel);

#endif
