package org.example.billing;

import org.example.units.Scale;

class Bill {
    int whole() { return Scale.round(1.5); }
    int cents() { return Scale.round(1.5, 2); }
}
