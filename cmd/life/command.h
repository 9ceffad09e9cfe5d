/* From the arguments to a mode, and from its outcome to the exit status. */
#ifndef CMD_LIFE_COMMAND_H
#define CMD_LIFE_COMMAND_H

#include "cmd/life/input_names.h"

/*
 * The settings are checked, and `seed` is settled: given, restored from a checkpoint whose identity
 * has the line "seed: N", or drawn. The context's hooks are print_note() and stop_poll().
 */
struct command {
    const struct settings *settings;
    struct life_context *context;
    struct input_names inputs;
};

/*
 * A mode returns whether it worked, and command_main() tells the error and picks the exit status. A
 * mode that has told its failures itself leaves the message empty.
 */
typedef bool command_mode(const struct command *command, struct life_error *error);

/* It may also change the defaults, or refuse the settings by returning NULL. */
typedef command_mode *mode_chooser(struct settings *settings, struct life_error *error);

/* Returns the exit status. */
int command_main(int argc, char **argv, mode_chooser *choose);

#endif
