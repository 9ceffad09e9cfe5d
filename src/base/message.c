#include "life/message.h"

#include "base/error.h"

bool life_fail(struct life_error *error, enum life_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, status, format, arguments);
    va_end(arguments);
    return false;
}

bool life_fail_list(struct life_error *error, enum life_status status, const char *format,
                    va_list arguments)
{
    error_set_list(error, status, format, arguments);
    return false;
}

bool life_fail_system(struct life_error *error, int number, const char *action, const char *file)
{
    return fail_system(error, number, action, file);
}

bool life_fail_at(struct life_error *error, const char *file, uint64_t line)
{
    return fail_at(error, file, line);
}

void life_make_printable(char *text)
{
    text_make_printable(text);
}
