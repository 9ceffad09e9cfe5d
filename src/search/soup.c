#include "search/soup.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/objects/cell_list.h"
#include "analysis/period/snapshot.h"
#include "base/error.h"
#include "universe/universe.h"

#define MAP_COUNT 8

enum {
    SAME = 1 << 0,
    MIRROR_X = 1 << 1,
    MIRROR_Y = 1 << 2,
    HALF_TURN = 1 << 3,
    DIAGONAL = 1 << 4,
    QUARTER_TURNS = 1 << 5 | 1 << 6,
    OTHER_DIAGONAL = 1 << 7,

    C2 = SAME | HALF_TURN,
    C4 = C2 | QUARTER_TURNS,
    D4_PLUS = C2 | MIRROR_X | MIRROR_Y,
    D4_CROSS = C2 | DIAGONAL | OTHER_DIAGONAL,
    D8 = C4 | D4_PLUS | D4_CROSS,
    SWAPS = DIAGONAL | QUARTER_TURNS | OTHER_DIAGONAL,
};

/* The last digit counts the cells that touch the centre or the axis. */
static const struct symmetry symmetries[] = {
    {"C1", SAME, SIDE_SAME, SIDE_SAME},
    {"C2_1", C2, SIDE_ODD, SIDE_TWICE_ODD},
    {"C2_2", C2, SIDE_EVEN, SIDE_TWICE_ODD},
    {"C2_4", C2, SIDE_EVEN, SIDE_TWICE_EVEN},
    {"C4_1", C4, SIDE_TWICE_ODD, SIDE_TWICE_ODD},
    {"C4_4", C4, SIDE_TWICE_EVEN, SIDE_TWICE_EVEN},
    {"D2_+1", SAME | MIRROR_Y, SIDE_SAME, SIDE_TWICE_ODD},
    {"D2_+2", SAME | MIRROR_Y, SIDE_SAME, SIDE_TWICE_EVEN},
    {"D2_x", SAME | DIAGONAL, SIDE_SAME, SIDE_SAME},
    {"D4_+1", D4_PLUS, SIDE_TWICE_ODD, SIDE_TWICE_ODD},
    {"D4_+2", D4_PLUS, SIDE_TWICE_EVEN, SIDE_TWICE_ODD},
    {"D4_+4", D4_PLUS, SIDE_TWICE_EVEN, SIDE_TWICE_EVEN},
    {"D4_x1", D4_CROSS, SIDE_TWICE_ODD, SIDE_TWICE_ODD},
    {"D4_x4", D4_CROSS, SIDE_TWICE_EVEN, SIDE_TWICE_EVEN},
    {"D8_1", D8, SIDE_TWICE_ODD, SIDE_TWICE_ODD},
    {"D8_4", D8, SIDE_TWICE_EVEN, SIDE_TWICE_EVEN},
};

const char *life_symmetry_names(size_t index)
{
    return index < COUNT_OF(symmetries) ? symmetries[index].name : NULL;
}

const struct symmetry *symmetry_named(const char *name, struct life_error *error)
{
    for (size_t i = 0; i < COUNT_OF(symmetries); i++) {
        if (name == NULL || strcmp(name, symmetries[i].name) == 0) {
            return &symmetries[i];
        }
    }
    error_set(error, LIFE_ERROR_SETTING,
              "there is no symmetry '%s'; use one of Catagolue's, such as C1, C2_1, D4_+2 or D8_4",
              name);
    return NULL;
}

static uint128 side_length(enum side side, uint128 random)
{
    const uint128 lengths[] = {
        [SIDE_SAME] = random,
        [SIDE_ODD] = random | 1,
        [SIDE_EVEN] = random + random % 2,
        [SIDE_TWICE_ODD] = 2 * random - 1,
        [SIDE_TWICE_EVEN] = 2 * random,
    };
    return lengths[side];
}

/* Sets the end of a side that begins at 0, or where the world does. Returns whether it fits. */
static bool place_side(uint128 length, int64_t *min, int64_t *max)
{
    if (*min == INT64_MIN && *max >= 0 && length - 1 <= (uint64_t)*max) {
        *min = 0;
    }
    const bool fits = length - 1 <= coordinate_distance(*min, *max);
    *max = coordinate_add(*min, (uint64_t)(length - 1));
    return fits;
}

static bool place_soup(const struct life_world *world, const struct life_soups *soups,
                       const struct symmetry *symmetry, struct life_rect *area,
                       struct life_error *error)
{
    if (soups->width == 0 || soups->height == 0) {
        return fail(error, LIFE_ERROR_SETTING, "the soup has no cells; give it a size, as 16x16");
    }
    if ((symmetry->maps & SWAPS) != 0 && soups->width != soups->height) {
        return fail(error, LIFE_ERROR_SETTING,
                    "symmetry %s needs a square; give -random two equal sides", symmetry->name);
    }
    const uint128 width = side_length(symmetry->width, soups->width);
    const uint128 height = side_length(symmetry->height, soups->height);
    char width_text[LIFE_COUNT_TEXT_SIZE];
    char height_text[LIFE_COUNT_TEXT_SIZE];
    *area = world->bounds;
    return (place_side(width, &area->min_x, &area->max_x) &&
            place_side(height, &area->min_y, &area->max_y)) ||
           fail(error, LIFE_ERROR_SETTING,
                "a soup of %s by %s cells does not fit the world; widen -world or shrink -random",
                life_count_text(count_from(width), width_text),
                life_count_text(count_from(height), height_text));
}

static struct point image_of(struct point cell, const struct life_rect *area, uint32_t map)
{
    const uint64_t x = (map & 1) != 0 ? coordinate_distance(cell.x, area->max_x)
                                      : coordinate_distance(area->min_x, cell.x);
    const uint64_t y = (map & 2) != 0 ? coordinate_distance(cell.y, area->max_y)
                                      : coordinate_distance(area->min_y, cell.y);
    return (struct point){coordinate_add(area->min_x, (map & 4) != 0 ? y : x),
                          coordinate_add(area->min_y, (map & 4) != 0 ? x : y)};
}

struct mirrors {
    uint8_t maps;
    struct life_rect area;
    struct life_rect random;
};

/* Where several of a cell's images are in the random part, the first decides for all. */
static bool draw_images(const struct mirrors *mirrors, struct point cell, struct block_map *map,
                        struct life_error *error)
{
    struct point images[MAP_COUNT];
    size_t count = 0;
    for (uint32_t maps = mirrors->maps; maps != 0; maps &= maps - 1) {
        const struct point image = image_of(cell, &mirrors->area, lowest_bit(maps));
        if (life_rect_contains(&mirrors->random, image.x, image.y) &&
            (image.y < cell.y || (image.y == cell.y && image.x < cell.x))) {
            return true;
        }
        images[count++] = image;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = block_map_set(map, images[i].x, images[i].y, 1, error);
    }
    return ok;
}

static bool make_symmetric(struct life_universe *universe, const struct mirrors *mirrors,
                           struct life_error *error)
{
    struct live_list list = {.context = universe_context(universe)};
    struct block_map *map = block_map_new(list.context, life_rule(universe)->planes, error);
    bool ok = map != NULL && live_list_read(&list, universe, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        ok = draw_images(mirrors, list.cells[i].at, map, error);
    }
    ok = ok && snapshot_load(map, universe, 0, error);
    block_map_free(map);
    live_list_free(&list);
    return ok;
}

bool life_make_soup(struct life_universe *universe, const struct life_soups *soups, uint64_t number,
                    struct life_error *error)
{
    const struct symmetry *symmetry = symmetry_named(soups->symmetry, error);
    struct mirrors mirrors;
    if (symmetry == NULL ||
        !place_soup(life_world(universe), soups, symmetry, &mirrors.area, error)) {
        return false;
    }
    mirrors.maps = symmetry->maps;
    mirrors.random = mirrors.area;
    /* A corner and its images would cover only half of a square with two diagonal mirrors. */
    if (symmetry->maps != D4_CROSS) {
        mirrors.random.max_x = coordinate_add(mirrors.area.min_x, soups->width - 1);
        mirrors.random.max_y = coordinate_add(mirrors.area.min_y, soups->height - 1);
    }
    /* Censuses name soups by their number, so this is a promise to users. */
    const uint64_t seed =
        number == 0 ? soups->seed : mix64(mix64(soups->seed) + number * GOLDEN_RATIO_64);
    life_clear(universe);
    return life_randomize(universe, &mirrors.random, soups->density, seed, error) &&
           (symmetry->maps == SAME || make_symmetric(universe, &mirrors, error));
}
