#include "cmd/life/modes/modes.h"

int main(int argc, char **argv)
{
    return command_main(argc, argv, mode_choose);
}
