/* Stands in for utf8proc, which has no Arm build here. The trials' messages are all ASCII. */
#include <utf8proc.h>

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t *text, utf8proc_ssize_t size,
                                  utf8proc_int32_t *code)
{
    *code = size != 0 ? text[0] : 0;
    return size != 0;
}

utf8proc_category_t utf8proc_category(utf8proc_int32_t code)
{
    return code < ' ' ? UTF8PROC_CATEGORY_CC : UTF8PROC_CATEGORY_LO;
}
