#include "format/picture/tones.h"

#define LEVELS 256
#define MIDDLE 127
/* Lightnesses closer than this are one tone, and channels closer than this a grey. */
#define LEAST_CONTRAST 48

/* Opaque pixels by lightness. A circuit's coloured ones are left out: they are never ground. */
struct survey {
    const struct image *image;
    bool is_circuit;
    bool has_clear;
    uint64_t everywhere[LEVELS];
    uint64_t on_border[LEVELS];
};

static bool is_clear(struct pixel pixel)
{
    return pixel.alpha <= MIDDLE;
}

static uint32_t chroma(struct colour colour)
{
    return (uint32_t)(MAX(colour.red, MAX(colour.green, colour.blue)) -
                      MIN(colour.red, MIN(colour.green, colour.blue)));
}

static bool survey_line(void *user, const struct pixel_line *line, struct life_error *error)
{
    (void)error;
    struct survey *survey = user;
    const bool is_edge_row = line->y == 0 || line->y == survey->image->height - 1;
    for (uint32_t i = 0; i < line->count; i++) {
        const struct pixel pixel = line->pixels[i];
        const uint32_t x = line->first + i * line->stride;
        if (is_clear(pixel)) {
            survey->has_clear = true;
        } else if (!survey->is_circuit || chroma(pixel.colour) < LEAST_CONTRAST) {
            survey->everywhere[colour_lightness(pixel.colour)]++;
            survey->on_border[colour_lightness(pixel.colour)] +=
                is_edge_row || x == 0 || x == survey->image->width - 1;
        }
    }
    return true;
}

/* Whether one tone has three quarters of the pixels, and which. */
static bool prevails(const uint64_t counts[LEVELS], uint32_t lightest_dark, enum ground *ground)
{
    uint64_t dark = 0;
    uint64_t light = 0;
    for (uint32_t level = 0; level < LEVELS; level++) {
        *(level <= lightest_dark ? &dark : &light) += counts[level];
    }
    *ground = dark > light ? GROUND_DARK : GROUND_LIGHT;
    return dark != light && MAX(dark, light) >= 3 * MIN(dark, light);
}

bool tones_survey(const struct image *image, bool is_circuit, struct tones *key,
                  struct life_error *error)
{
    struct survey survey = {.image = image, .is_circuit = is_circuit};
    if (!image->decoder->scan(image, survey_line, &survey, error)) {
        return false;
    }
    uint32_t darkest = LEVELS;
    uint32_t lightest = 0;
    for (uint32_t level = 0; level < LEVELS; level++) {
        if (survey.everywhere[level] != 0) {
            darkest = MIN(darkest, level);
            lightest = level;
        }
    }
    *key = (struct tones){.lightest_dark = MIDDLE, .is_circuit = is_circuit};
    if (lightest < darkest + LEAST_CONTRAST) {
        key->ground = survey.has_clear ? GROUND_CLEAR : GROUND_DARK;
        key->lightest_dark = survey.has_clear ? MIDDLE : LEVELS;
        return true;
    }
    key->lightest_dark = (darkest + lightest) / 2;
    if (!prevails(survey.on_border, key->lightest_dark, &key->ground) &&
        !prevails(survey.everywhere, key->lightest_dark, &key->ground)) {
        /* Cells are usually ink on paper, and circuits light on black. */
        key->ground = is_circuit ? GROUND_DARK : GROUND_LIGHT;
    }
    return true;
}

/* Heads are blue everywhere. Tails are red and wires yellow, or in Golly white and orange. */
static uint8_t circuit_state(const struct tones *key, struct colour colour)
{
    if (chroma(colour) < LEAST_CONTRAST) {
        const bool is_white = colour_lightness(colour) > MAX(key->lightest_dark, 3 * LEVELS / 4);
        return is_white && key->ground != GROUND_LIGHT ? WIREWORLD_TAIL : WIREWORLD_EMPTY;
    }
    if (colour.blue > colour.red) {
        return WIREWORLD_HEAD;
    }
    const bool is_red = 3 * (colour.green - colour.blue) < colour.red - colour.blue;
    return is_red ? WIREWORLD_TAIL : WIREWORLD_WIRE;
}

uint8_t tones_state(const struct tones *key, struct pixel pixel)
{
    if (is_clear(pixel)) {
        return 0;
    }
    if (key->is_circuit) {
        return circuit_state(key, pixel.colour);
    }
    const bool is_dark = colour_lightness(pixel.colour) <= key->lightest_dark;
    return key->ground == GROUND_CLEAR || is_dark == (key->ground == GROUND_LIGHT) ? 1 : 0;
}
