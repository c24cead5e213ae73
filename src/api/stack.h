/* How much stack the calling thread has left. */
#pragma once

#include <stddef.h>

/* In bytes; SIZE_MAX if that cannot be told, as on a coroutine's stack. */
size_t gm_stack_left(void);
