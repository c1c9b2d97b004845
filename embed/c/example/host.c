// Any machine with a C library.
#include <stdio.h>

#include "board.h"

void print(const char *text) { (void)fputs(text, stdout); }
