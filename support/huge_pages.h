/* Faulting in a large array page by page can take longer than filling it. */
#pragma once

#include <stddef.h>

/* Asks for huge pages behind a fresh allocation that will be filled whole, and returns it. It is
 * only advice, and does nothing for NULL or a small size. */
void *huge_pages_prefer(void *memory, size_t size);
