/* How much stack a thread needs, and how much it has left. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What we ask for: twice the most that the library needs, which leaves room for a callback. */
enum { GM_THREAD_STACK_BYTES = 4 << 20 };

/* In bytes; SIZE_MAX if that cannot be told, as on a coroutine's stack. */
size_t gm_stack_left(void);

/* Whether this is the main thread, and so many bytes lie within the stack that Linux maps for a new
 * program. Unlike gm_stack_left this makes no system call, which takes a third as long as an easy
 * puzzle. */
bool gm_is_stack_mapped(size_t bytes);
