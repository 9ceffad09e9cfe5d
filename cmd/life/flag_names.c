#include "cmd/life/flag_names.h"

#include <string.h>

#include "config/options.h"

enum option_id option_of_setting(enum life_setting setting)
{
    static const enum option_id options[] = {
        [LIFE_SETTING_NONE] = OPTION_COUNT,
        [LIFE_SETTING_RULE] = OPTION_RULE,
        [LIFE_SETTING_BIRTHS] = OPTION_NEWLIFE,
        [LIFE_SETTING_SURVIVALS] = OPTION_EXLIFE,
        [LIFE_SETTING_WORLD] = OPTION_WORLD,
        [LIFE_SETTING_ENGINE] = OPTION_ENGINE,
        [LIFE_SETTING_KERNEL] = OPTION_KERNEL,
        [LIFE_SETTING_MEMORY] = OPTION_MEMORY,
        [LIFE_SETTING_INPUT_FORMAT] = OPTION_INPUT_FORMAT,
        [LIFE_SETTING_FORMAT] = OPTION_FORMAT,
        [LIFE_SETTING_WINDOW] = OPTION_WINDOW,
        [LIFE_SETTING_SCALE] = OPTION_SCALE,
        [LIFE_SETTING_EVERY] = OPTION_EVERY,
        [LIFE_SETTING_CHECKPOINT] = OPTION_CHECKPOINT,
        [LIFE_SETTING_RANDOM] = OPTION_RANDOM,
        [LIFE_SETTING_DENSITY] = OPTION_DENSITY,
        [LIFE_SETTING_SYMMETRY] = OPTION_SYMMETRY,
        [LIFE_SETTING_CENSUS] = OPTION_CENSUS,
        [LIFE_SETTING_COLUMNS] = OPTION_COLUMNS,
    };
    return (size_t)setting < sizeof options / sizeof *options ? options[setting] : OPTION_COUNT;
}

void spell_flags(char *text)
{
    for (char *quote = strchr(text, '`'); quote != NULL; quote = strchr(quote + 1, '`')) {
        const size_t length = strcspn(quote + 1, "`");
        char *end = quote + 1 + length;
        for (enum option_id id = 0; *quote == '`' && *end == '`' && id < OPTION_COUNT; id++) {
            const char *name = option_table[id].name;
            if (strlen(name) == length && memcmp(name, quote + 1, length) == 0) {
                *quote = '-';
                memmove(end, end + 1, strlen(end));
            }
        }
    }
}
