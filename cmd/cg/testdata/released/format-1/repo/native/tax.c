#include "tax.h"

int tax(int cents) { return cents / 5; }

int gross(int cents) { return cents + tax(cents); }
