/* How much stack a thread needs, and how much it has left. */
#pragma once

#include <stddef.h>

/* What we ask for: twice the most that the library needs, which leaves room for a callback. */
enum { GM_THREAD_STACK_BYTES = 4 << 20 };

/* In bytes; SIZE_MAX if that cannot be told, as on a coroutine's stack. */
size_t gm_stack_left(void);
